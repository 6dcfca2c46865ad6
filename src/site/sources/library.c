// Starting GDAL, and hearing its complaints.
#include "site/sources/files.h"

#include <cpl_conv.h>
#include <cpl_http.h>
#include <stdio.h>

enum { COMPLAINT_SIZE = 400 };
static char failure[COMPLAINT_SIZE], warning[COMPLAINT_SIZE];

static void CPL_STDCALL note_complaint(CPLErr level, CPLErrorNum number, const char *message)
{
    (void)number;
    // These are about one malformed area, which is mended or dropped later.
    const bool is_about_a_ring = strstr(message, "Exception") != NULL ||
                                 strstr(message, "closed ring") != NULL ||
                                 strstr(message, "organizePolygons") != NULL;
    char *first = level >= CE_Failure ? failure : warning;
    if (level >= CE_Warning && !is_about_a_ring && *first == '\0')
        snprintf(first, COMPLAINT_SIZE, "%.*s", (int)strcspn(message, "\n"), message);
}

const char *const VECTOR_DRIVERS[] = {"DXF",        "OSM",         "GeoJSON",
                                      "GeoJSONSeq", "GPKG",        "ESRI Shapefile",
                                      "FlatGeobuf", "OpenFileGDB", NULL};
const char *const RASTER_DRIVERS[] = {
    "GTiff", "AAIGrid", "GPKG", "HFA",  "SRTMHGT", "DTED",  "USGSDEM",        "XYZ", "EHdr",
    "ENVI",  "AIG",     "SAGA", "GSAG", "GSBG",    "GS7BG", "GRASSASCIIGrid", NULL};

static CPLHTTPResult *refuse_fetch(const char *url, CSLConstList options, GDALProgressFunc progress,
                                   void *progress_context, CPLHTTPFetchWriteFunc write,
                                   void *write_context, void *context)
{
    (void)url, (void)options, (void)progress, (void)progress_context, (void)write,
        (void)write_context, (void)context;
    CPLHTTPResult *result = CPLCalloc(1, sizeof *result);
    result->nStatus = 1;
    result->pszErrBuf = CPLStrdup("only local files are read");
    return result;
}

// A file can name a server: GeoJSON for its projection, and a raster for its parts or overviews.
static void keep_to_local_files(void)
{
    for (int i = GDALGetDriverCount(); i-- > 0;) {
        GDALDriverH driver = GDALGetDriver(i);
        const char *name = GDALGetDriverShortName(driver);
        bool is_wanted = strcmp(name, "MEM") == 0;
        for (size_t k = 0; VECTOR_DRIVERS[k] != NULL; k++)
            is_wanted = is_wanted || strcmp(name, VECTOR_DRIVERS[k]) == 0;
        for (size_t k = 0; RASTER_DRIVERS[k] != NULL; k++)
            is_wanted = is_wanted || strcmp(name, RASTER_DRIVERS[k]) == 0;
        if (!is_wanted) {
            GDALDeregisterDriver(driver);
            GDALDestroyDriver(driver);
        }
    }
    CPLHTTPSetFetchCallback(refuse_fetch, NULL);
    // Every network file system then refuses all other names.
    CPLSetConfigOption("CPL_VSIL_CURL_ALLOWED_FILENAME", "none");
    OSRSetPROJEnableNetwork(FALSE);
}

void gdal_start(void)
{
    CPLSetErrorHandler(note_complaint);
    // Each entity of a block then keeps its own layer.
    CPLSetConfigOption("DXF_MERGE_BLOCK_GEOMETRIES", "FALSE");
    CPLSetConfigOption("OGR_ARC_STEPSIZE", "6");
    // The faster index needs rising, positive ids, which files from editors lack.
    CPLSetConfigOption("OSM_USE_CUSTOM_INDEXING", "NO");
    GDALAllRegister();
    keep_to_local_files();
}

void gdal_finish(void)
{
    GDALDestroyDriverManager();
}

static const char *take(char *complaint, Pool *pool)
{
    const char *copy = *complaint != '\0' ? pool_copy(pool, complaint) : NULL;
    *complaint = '\0';
    return copy;
}

bool gdal_has_failed(void)
{
    return *failure != '\0';
}

const char *gdal_take_failure(Pool *pool)
{
    return take(failure, pool);
}

const char *gdal_take_warning(Pool *pool)
{
    return take(warning, pool);
}

OGRSpatialReferenceH crs_copy(OGRSpatialReferenceH crs)
{
    if (crs == NULL || !(OSRIsGeographic(crs) || OSRIsProjected(crs)))
        return NULL;
    // A GeoPackage has a stand-in for a projection that was never set.
    const char *name = OSRGetName(crs);
    if (name != NULL && strcasestr(name, "undefined") != NULL)
        return NULL;
    OGRSpatialReferenceH copy = OSRClone(crs);
    if (OSRIsCompound(copy))
        OSRDemoteTo2D(copy, NULL);
    OSRSetAxisMappingStrategy(copy, OAMS_TRADITIONAL_GIS_ORDER);
    return copy;
}
