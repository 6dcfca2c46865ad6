// A raster of heights, resampled into the plan's coordinates.
#include "site/sources/files.h"

#include <cpl_conv.h>
#include <cpl_string.h>
#include <gdal_utils.h>

// A grid of this many cells fits the limit on a scenario's terrain.
static const double MOST_CELLS = 1e6;

// m. Beyond these a value marks a void, whatever the file says.
static const double LOWEST = -1000, HIGHEST = 9000;

enum { MARGIN_CELLS = 2 };

static Point pixel_corner(const double *placing, double column, double row)
{
    return (Point){placing[0] + column * placing[1] + row * placing[2],
                   placing[3] + column * placing[4] + row * placing[5]};
}

bool raster_open(SiteSources *sources, const char *path, bool *is_known, Error *error)
{
    GDALDatasetH raster = GDALOpenEx(path, GDAL_OF_RASTER, RASTER_DRIVERS, NULL, NULL);
    const char *failure = gdal_take_failure(&sources->work->pool);
    *is_known = raster != NULL;
    if (raster == NULL)
        return failure == NULL ||
               FAIL(error, FAULT_DATA, "%s: it is damaged or incomplete. GDAL says: %s", path,
                    failure);
    if (sources->raster != NULL) {
        GDALClose(raster);
        return FAIL(
            error, FAULT_USAGE,
            "%s and %s are both rasters; join them into one, as `gdalwarp A B joined.tif` does",
            sources->terrain.path, path);
    }
    sources->raster = raster;
    double placing[6];
    const int bands = GDALGetRasterCount(raster);
    if (bands == 0 || GDALGetRasterColorInterpretation(GDALGetRasterBand(raster, 1)) == GCI_RedBand)
        return FAIL(error, FAULT_DATA,
                    "%s: it is not a terrain model, whose first band holds heights", path);
    if (GDALGetGeoTransform(raster, placing) != CE_None)
        return FAIL(
            error, FAULT_DATA,
            "%s: its projection and the size of its cells are unknown; georeference it in a GIS",
            path);
    const double columns = GDALGetRasterXSize(raster);
    const double rows = GDALGetRasterYSize(raster);
    sources->terrain = (SourceLayer){
        path, SOURCE_GIS,
        .bounds = box_joined(
            box_between(pixel_corner(placing, 0, 0), pixel_corner(placing, columns, rows)),
            box_between(pixel_corner(placing, columns, 0), pixel_corner(placing, 0, rows))),
        .crs = crs_copy(GDALGetSpatialRef(raster)), .scale = 1};
    if (sources->terrain.crs == NULL && sources->request->crs == NULL && fabs(placing[1]) < 0.01 &&
        box_could_be_degrees(sources->terrain.bounds))
        return FAIL(error, FAULT_DATA,
                    "%s: its projection is unknown, and cells of %g cannot be metres. If they are "
                    "degrees, give --crs EPSG:4326",
                    path, fabs(placing[1]));
    return true;
}

const char *sources_terrain_path(const SiteSources *sources)
{
    return sources->terrain.path;
}

Box sources_terrain_bounds(const SiteSources *sources)
{
    GeometryStore *store = sources->work->store;
    return geometry_bounds(store,
                           layer_project_box(store, &sources->terrain, sources->terrain.bounds));
}

// On the raster's own cells where that is possible, so that its heights stay as they are.
static HeightGrid lay_out(const SiteSources *sources, Box box)
{
    double placing[6];
    GDALGetGeoTransform(sources->raster, placing);
    const int column = GDALGetRasterXSize(sources->raster) / 2;
    const int row = GDALGetRasterYSize(sources->raster) / 2;
    Point pixel[] = {pixel_corner(placing, column, row), pixel_corner(placing, column + 1, row),
                     pixel_corner(placing, column, row + 1)};
    const double own =
        layer_project(&sources->terrain, pixel, COUNT_OF(pixel))
            ? lesser(point_distance(pixel[0], pixel[1]), point_distance(pixel[0], pixel[2]))
            : 1;
    const bool is_aligned = sources->terrain.to_plan == NULL && placing[2] == 0 &&
                            placing[4] == 0 && fabs(fabs(placing[5] / placing[1]) - 1) < 1e-6;
    const double finest = sqrt((box.high.x - box.low.x) * (box.high.y - box.low.y) / MOST_CELLS);
    HeightGrid grid = {.is_resampled = !is_aligned || own < finest};
    grid.cell = grid.is_resampled ? ceil(greater(own, finest) * 100) / 100 : fabs(placing[1]);
    const Point anchor = grid.is_resampled ? (Point){0, 0} : sources->terrain.bounds.low;
    grid.corner =
        (Point){anchor.x + (floor((box.low.x - anchor.x) / grid.cell) - MARGIN_CELLS) * grid.cell,
                anchor.y + (floor((box.low.y - anchor.y) / grid.cell) - MARGIN_CELLS) * grid.cell};
    grid.columns = (size_t)ceil((box.high.x - grid.corner.x) / grid.cell) + MARGIN_CELLS;
    grid.rows = (size_t)ceil((box.high.y - grid.corner.y) / grid.cell) + MARGIN_CELLS;
    return grid;
}

static char **add_crs(char **arguments, const char *option, OGRSpatialReferenceH crs)
{
    char *wkt = NULL;
    OSRExportToWktEx(crs, &wkt, (const char *const[]){"FORMAT=WKT2_2018", NULL});
    arguments = CSLAddString(CSLAddString(arguments, option), wkt);
    CPLFree(wkt);
    return arguments;
}

static GDALDatasetH warp(const SiteSources *sources, const HeightGrid *grid)
{
    char **arguments = CSLTokenizeString(pool_print(
        &sources->work->pool,
        "-of MEM -ot Float32 -dstnodata nan -et 0 -r %s -te %.17g %.17g %.17g %.17g -ts %zu %zu",
        grid->is_resampled ? "bilinear" : "near", grid->corner.x, grid->corner.y,
        grid->corner.x + (double)grid->columns * grid->cell,
        grid->corner.y + (double)grid->rows * grid->cell, grid->columns, grid->rows));
    if (sources->terrain.to_plan != NULL)
        arguments =
            add_crs(add_crs(arguments, "-s_srs", sources->terrain.crs), "-t_srs", sources->crs);
    GDALWarpAppOptions *options = GDALWarpAppOptionsNew(arguments, NULL);
    GDALDatasetH source = sources->raster;
    GDALDatasetH warped = options != NULL ? GDALWarp("", NULL, 1, &source, options, NULL) : NULL;
    GDALWarpAppOptionsFree(options);
    CSLDestroy(arguments);
    return warped;
}

static void convert_to_metres(const SiteSources *sources, HeightGrid *grid)
{
    GDALRasterBandH band = GDALGetRasterBand(sources->raster, 1);
    const char *unit = GDALGetRasterUnitType(band);
    const bool is_feet = strcasestr(unit, "ft") != NULL || strcasestr(unit, "foot") != NULL ||
                         strcasestr(unit, "feet") != NULL;
    const double scale = GDALGetRasterScale(band, NULL);
    const double offset = GDALGetRasterOffset(band, NULL);
    for (size_t i = 0; i < grid->columns * grid->rows; i++) {
        const double metres = (grid->heights[i] * scale + offset) * (is_feet ? 0.3048 : 1);
        grid->heights[i] = metres > LOWEST && metres < HIGHEST ? (float)metres : NAN;
    }
    OGRSpatialReferenceH crs = sources->terrain.crs;
    if (*unit == '\0' && crs != NULL && OSRIsProjected(crs) && OSRGetLinearUnits(crs, NULL) != 1)
        text_print(&sources->work->notes,
                   "warning: %s is not laid out in metres, but its heights have no unit and are "
                   "taken as metres\n",
                   sources->terrain.path);
}

bool sources_terrain(const SiteSources *sources, Box box, HeightGrid *grid, Error *error)
{
    Pool *pool = &sources->work->pool;
    *grid = lay_out(sources, box);
    grid->heights = POOL_NEW(pool, float, grid->columns * grid->rows);
    gdal_take_failure(pool);
    GDALDatasetH warped = warp(sources, grid);
    const int columns = (int)grid->columns;
    const int rows = (int)grid->rows;
    bool ok = warped != NULL;
    for (int row = 0; ok && row < rows; row++)
        ok = GDALRasterIO(GDALGetRasterBand(warped, 1), GF_Read, 0, rows - 1 - row, columns, 1,
                          grid->heights + (size_t)row * grid->columns, columns, 1, GDT_Float32, 0,
                          0) == CE_None;
    if (warped != NULL)
        GDALClose(warped);
    const char *failure = gdal_take_failure(pool);
    if (!ok)
        return FAIL(error, FAULT_DATA, "%s: its heights cannot be read. GDAL says: %s",
                    sources->terrain.path, failure != NULL ? failure : "nothing");
    convert_to_metres(sources, grid);
    return true;
}
