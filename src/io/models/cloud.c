#include "io/models/cloud.h"

#include "base/input.h"
#include "io/models/cloud_formats.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

// Scanners write the largest float, or the like, where their beam did not return.
static const double FARTHEST = 1e11;

#define KEEP_EVERY_OTHER(list)                                                                     \
    do {                                                                                           \
        (list).count /= 2;                                                                         \
        for (size_t i = 0; i < (list).count; i++)                                                  \
            (list).items[i] = (list).items[2 * i];                                                 \
    } while (0)

static void halve(Cloud *cloud)
{
    KEEP_EVERY_OTHER(cloud->points);
    KEEP_EVERY_OTHER(cloud->normals);
    KEEP_EVERY_OTHER(cloud->colours);
    KEEP_EVERY_OTHER(cloud->objects);
    cloud->triangles.count = 0;
    cloud->halvings++;
}

void cloud_add(Cloud *cloud, CloudPoint point, const Vec3 *normal, const CloudColour *colour,
               const uint32_t *object)
{
    if (cloud->offered++ % (UINT64_C(1) << cloud->halvings) != 0)
        return;
    if (cloud->points.count == MOST_CLOUD_POINTS)
        halve(cloud);
    if (!(fabs(point.x) + fabs(point.y) + fabs(point.z) < FARTHEST))
        point = (CloudPoint){NAN, NAN, NAN};
    LIST_PUSH(cloud->points, point);
    if (normal != NULL)
        LIST_PUSH(cloud->normals, *normal);
    if (colour != NULL)
        LIST_PUSH(cloud->colours, *colour);
    if (object != NULL)
        LIST_PUSH(cloud->objects, *object);
}

uint8_t cloud_colour_byte(double value)
{
    return value >= 255 ? 255 : value > 0 ? (uint8_t)lrint(value) : 0;
}

void cloud_free(Cloud *cloud)
{
    for (size_t i = 0; i < cloud->names.count; i++)
        free(cloud->names.items[i]);
    free((void *)cloud->names.items);
    free(cloud->points.items);
    free(cloud->normals.items);
    free(cloud->colours.items);
    free(cloud->objects.items);
    free(cloud->triangles.items);
    *cloud = (Cloud){0};
}

static bool read_model(const char *path, Cloud *cloud, Error *error)
{
    Asset asset;
    Text about_textures = {0};
    const bool ok = asset_read(path, ASSET_Z_UP, &asset, &about_textures, error);
    text_free(&about_textures);
    if (ok) {
        cloud_take_asset(&asset, cloud);
        asset_free(&asset);
    }
    return ok;
}

bool cloud_read(const char *path, Progress progress, Cloud *cloud, Text *notes, Error *error)
{
    *cloud = (Cloud){0};
    struct stat file;
    if (stat(path, &file) != 0)
        return FAIL(error, FAULT_MISSING, "%s: %s", path, strerror(errno));
    if (!S_ISREG(file.st_mode) || !asset_has_extension(path))
        return FAIL(error, FAULT_DATA,
                    "%s is not a scan that Throng reads; export it as .glb, .obj or .ply", path);
    if (file.st_size == 0)
        return FAIL(error, FAULT_DATA, "%s is empty, so it has no floor; export the scan again",
                    path);
    const bool is_ply = path_has_ending(path, ".ply");
    if (!is_ply && !path_has_ending(path, ".obj"))
        return read_model(path, cloud, error);

    ByteStream stream;
    if (!byte_stream_open(&stream, path, (uint64_t)file.st_size, progress))
        return FAIL(error, FAULT_MISSING, "%s: %s", path, strerror(errno));
    bool has_more = false;
    bool ok = is_ply ? cloud_read_ply(&stream, cloud, &has_more, error)
                     : cloud_read_obj(&stream, cloud, error);
    ok = byte_stream_close(&stream, error) && ok;
    if (!ok) {
        cloud_free(cloud);
        return FAIL_AT(error, "%s", path);
    }
    if (has_more)
        text_print(notes,
                   "warning: %s holds more data than its header announces, and the rest is left "
                   "out; if part of the room is missing, export it again\n",
                   path);
    return true;
}
