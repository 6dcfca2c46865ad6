#include "site/model/model.h"

#include "site/model/faces.h"
#include "site/model/main_floor.h"
#include "site/plan/heights.h"
#include "site/plan/reach.h"

#include <stdlib.h>

static const double FINEST_CELL = 0.05, COARSEST_CELL = 0.5, TERRAIN_CELL = 0.2; // m
static const double MOST_CELLS = 4e6, MOST_FILLED_CELLS = 1e8;
static const double FARTHEST = 1e5;    // m from the model's 0, where a float still holds 1 cm
static const float FLAT_WITHIN = 0.1F; // m of 0

static Box bounds_of(const ModelFace *face)
{
    const Vec3 *at = face->corners;
    return box_joined(box_between((Point){at[0].x, at[0].y}, (Point){at[1].x, at[1].y}),
                      box_between((Point){at[0].x, at[0].y}, (Point){at[2].x, at[2].y}));
}

static Box box_within(Box a, Box b)
{
    return (Box){{greater(a.low.x, b.low.x), greater(a.low.y, b.low.y)},
                 {lesser(a.high.x, b.high.x), lesser(a.high.y, b.high.y)}};
}

// Of all that might be floor, in the model's coordinates.
static bool find_bounds(const ModelFaces *faces, const SiteRequest *request, Point origin, Box *box,
                        Error *error)
{
    *box = EMPTY_BOX;
    for (const ModelFace *face = faces->items; face < faces->items + faces->count; face++) {
        const Vec3 normal = face_normal(face);
        if (face->use == FACE_FLOOR && normal.z > 0 && normal_is_gentle(normal))
            *box = box_joined(*box, bounds_of(face));
    }
    if (box->low.x > box->high.x)
        return FAIL(error, FAULT_DATA,
                    "nothing in it faces up and is level enough to walk on. Export it with y up, "
                    "and with the floor's normals upward");
    const Box clip = {{request->clip.low.x - origin.x, request->clip.low.y - origin.y},
                      {request->clip.high.x - origin.x, request->clip.high.y - origin.y}};
    if (request->has_clip && !boxes_meet(*box, clip))
        return FAIL(error, FAULT_DATA,
                    "--clip lies outside it. The order is west, south, east, north, and its floors "
                    "cover %.9g,%.9g,%.9g,%.9g",
                    box->low.x + origin.x, box->low.y + origin.y, box->high.x + origin.x,
                    box->high.y + origin.y);
    *box = request->has_clip ? box_within(*box, clip) : *box;
    return true;
}

static bool choose_cell(const ModelFaces *faces, Box box, double *cell, Error *error)
{
    const Point size = {box.high.x - box.low.x, box.high.y - box.low.y};
    const double step = FINEST_CELL / 2;
    *cell =
        greater(step * ceil(sqrt((size.x + 1) * (size.y + 1) / MOST_CELLS) / step), FINEST_CELL);
    if (*cell > COARSEST_CELL)
        return FAIL(
            error, FAULT_DATA,
            "it is %.0f m by %.0f m, and a model may cover 1 km2. Choose a part with --clip "
            "W,S,E,N, or give --unit if it is not in metres",
            size.x, size.y);
    if (greater(greater(-box.low.x, box.high.x), greater(-box.low.y, box.high.y)) > FARTHEST)
        return FAIL(error, FAULT_DATA,
                    "it is over 100 km from its 0, where its numbers are too coarse. Move it near "
                    "0, and state the shift as \"origin\": [x, y] in its scene's extras");
    double filled = 0;
    for (const ModelFace *face = faces->items; face < faces->items + faces->count; face++) {
        const Box part = box_within(bounds_of(face), box);
        const Point sides = {(part.high.x - part.low.x) / *cell,
                             (part.high.y - part.low.y) / *cell};
        if (sides.x >= 0 && sides.y >= 0)
            filled += sides.x + sides.y +
                      lesser(fabsf(face_normal(face).z) / (2 * *cell * *cell), sides.x * sides.y);
    }
    return filled <= MOST_FILLED_CELLS ||
           FAIL(error, FAULT_DATA,
                "too many of its surfaces lie over one another: they fill %.0f million cells, and "
                "the limit is %.0f million. Leave the upper floors out with --layers ignore=NAME",
                filled / 1e6, MOST_FILLED_CELLS / 1e6);
}

// A wall is somewhere within the cells that it blocks, so the floor gets nearly half of each back.
static const Geometry *outline_of(const HeightGrid *heights, GeometryStore *store)
{
    const Geometry *cells = reach_largest(store, heights_cells(heights, store));
    const Geometry *grown = geometry_grown(store, cells, 0.45 * heights->cell);
    return reach_largest(store, geometry_simplified(store, grown, 0.95 * heights->cell));
}

// Of the fine cells from `first` up to `end`, which may lie off the grid. NAN if none has a height.
static float mean_height(const HeightGrid *fine, const long first[2], const long end[2])
{
    double sum = 0;
    size_t count = 0;
    for (long row = first[1] > 0 ? first[1] : 0; row < end[1] && row < (long)fine->rows; row++) {
        for (long i = first[0] > 0 ? first[0] : 0; i < end[0] && i < (long)fine->columns; i++) {
            const float height = fine->heights[(size_t)row * fine->columns + (size_t)i];
            sum += isnan(height) ? 0 : height;
            count += isnan(height) ? 0 : 1;
        }
    }
    return count > 0 ? (float)(sum / (double)count) : NAN;
}

// Cells beside the floor have heights too, since the outline reaches a little way into them.
static HeightGrid terrain_of(const HeightGrid *fine, Pool *pool)
{
    const long span = lround(greater(TERRAIN_CELL / fine->cell, 1));
    HeightGrid grid = {NULL, fine->columns / (size_t)span + 1, fine->rows / (size_t)span + 1,
                       fine->corner, .cell = fine->cell * (double)span};
    grid.heights = POOL_NEW(pool, float, grid.columns *grid.rows);
    for (size_t i = 0; i < grid.columns * grid.rows; i++) {
        const long x = (long)(i % grid.columns) * span;
        const long y = (long)(i / grid.columns) * span;
        grid.heights[i] = mean_height(fine, (long[]){x, y}, (long[]){x + span, y + span});
        if (isnan(grid.heights[i]))
            grid.heights[i] =
                mean_height(fine, (long[]){x - 2, y - 2}, (long[]){x + span + 2, y + span + 2});
    }
    heights_trim(&grid);
    return grid;
}

static bool is_flat(const HeightGrid *grid)
{
    for (size_t i = 0; i < grid->columns * grid->rows; i++) {
        if (fabsf(grid->heights[i]) > FLAT_WITHIN)
            return false;
    }
    return true;
}

static void note_floor(const char *path, const MainFloor *floor, Text *notes)
{
    text_print(notes, "%s was sampled every %g m%s\n", path, floor->heights.cell,
               floor->heights.cell > 0.15 ? ", so narrow ways may be lost; --clip makes it finer"
                                          : "");
    if (floor->apart >= 1)
        text_print(
            notes,
            "%.0f m2 of its surfaces, such as roofs and closed rooms, cannot be reached from "
            "the main floor, and were dropped. If the wrong part was kept, choose with --clip or "
            "--layers walkable=NAME\n",
            floor->apart);
    if (floor->higher >= 1)
        text_print(notes,
                   "warning: %.0f m2 of its floor lie over other floor, and were dropped; a plan "
                   "has one level\n",
                   floor->higher);
}

static bool find_floor(const ModelFaces *faces, const SiteRequest *request, Point origin,
                       Progress progress, MainFloor *floor, Error *error)
{
    Box box;
    double cell = 0;
    if (!find_bounds(faces, request, origin, &box, error) || !choose_cell(faces, box, &cell, error))
        return false;
    ColumnGrid grid = columns_create(box, cell);
    for (size_t i = 0; i < faces->count; i++) {
        columns_add(&grid, &faces->items[i]);
        if (i % 256 == 0)
            progress_report(progress, 0.7 * (double)i / (double)faces->count);
    }
    *floor = main_floor_find(&grid);
    floor->heights.corner = (Point){grid.corner.x + origin.x, grid.corner.y + origin.y};
    columns_free(&grid);
    return true;
}

static bool find_model(const SiteRequest *request, const char **path, Error *error)
{
    for (size_t i = 0; i < request->files.count; i++) {
        if (!asset_has_extension(request->files.items[i]))
            continue;
        if (*path != NULL)
            return FAIL(error, FAULT_USAGE, "%s and %s are both models; export the site as one",
                        *path, request->files.items[i]);
        *path = request->files.items[i];
    }
    return true;
}

// With other files, --unit is theirs.
static float scale_of(const SiteRequest *request, Text *notes)
{
    if (request->files.count > 1 || request->unit == 0 || request->unit == 1)
        return 1;
    text_print(notes, "crowdview --scene takes a model in metres, so scale this one for that\n");
    return (float)request->unit;
}

bool model_read_floor(SiteRequest *request, SiteWork *work, Progress progress,
                      SiteFeatures *features, SitePlan *plan, Error *error)
{
    const char *path = NULL;
    if (!find_model(request, &path, error))
        return false;
    if (path == NULL)
        return true;
    Asset asset;
    Text textures = {0}; // a plan needs none, so their notes are dropped
    const bool is_read = asset_read(path, ASSET_Y_UP, &asset, &textures, error);
    text_free(&textures);
    if (!is_read)
        return false;
    const Point origin = {asset.origin[0], asset.origin[1]};
    const ModelFaces faces =
        model_faces(&asset, request, scale_of(request, &work->notes), &work->notes);
    asset_free(&asset);
    MainFloor floor;
    const bool ok = find_floor(&faces, request, origin, progress, &floor, error);
    free(faces.items);
    if (!ok)
        return FAIL_AT(error, "%s", path);
    note_floor(path, &floor, &work->notes);
    const Geometry *area = outline_of(&floor.heights, work->store);
    if (request->has_clip)
        area = geometry_within(work->store, area, geometry_box(work->store, request->clip));
    plan->is_from_model = true;
    if (!is_flat(&floor.heights))
        plan->terrain = terrain_of(&floor.heights, &work->pool);
    free(floor.heights.heights);
    if (geometry_area(work->store, area) < 1)
        return FAIL(error, FAULT_DATA,
                    "%s: it has no floor of 1 m2 with %g m of head room. Export it in metres, with "
                    "y up",
                    path, SITE_HEAD_ROOM);
    LIST_PUSH(features->list, (SiteFeature){area, GEOMETRY_AREAS, SOURCE_GIS, path,
                                            .layer = LAYER_ROLE_NAMES[LAYER_WALKABLE]});
    return true;
}
