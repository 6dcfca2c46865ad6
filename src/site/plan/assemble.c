#include "site/plan/assemble.h"

#include "base/number.h"
#include "site/plan/drawn.h"
#include "site/plan/heights.h"
#include "site/plan/osm_ground.h"
#include "site/plan/osm_levels.h"
#include "site/plan/reach.h"
#include "site/plan/stops.h"

// m. A drawing whose longer side is outside these is probably in another unit.
static const double SMALLEST_DRAWING = 3, LARGEST_DRAWING = 1000;

// m. Open ground reaches this far beyond the buildings that stand on it.
static const double SURROUNDINGS = 10;

// m. A larger map is of a town, whose few mapped interiors would only mislead.
static const double LARGEST_STATION = 800;

static const double LARGEST_VILLAGE = 1000; // m

// m. The depth of the exit along the edge of a map.
static const double EDGE_DEPTH = 2;

typedef struct {
    PlanInputs inputs;
    FeatureRoles roles;
    SiteWork *work;
    SitePlan *plan;
    const Geometry *extent; // NULL for no limit
    bool has_levels;
} PlanAssembly;

static NumberText metres(double length)
{
    return length < 1000 ? number_significant(length, 3) : number_rounded(round(length));
}

static bool check_unit(const PlanAssembly *assembly, Error *error)
{
    const SiteFeatures *features = assembly->inputs.features;
    const SiteFeature *drawn = NULL;
    Box box = EMPTY_BOX;
    for (LayerRole role = LAYER_WALKABLE; role <= LAYER_OBSTACLE && drawn == NULL; role++) {
        for (size_t i = 0; i < assembly->roles.of[role].count; i++) {
            const SiteFeature *feature = assembly->roles.of[role].items[i];
            if (feature->source != SOURCE_CAD)
                continue;
            drawn = feature;
            box = box_joined(box, geometry_bounds(assembly->work->store, feature->geometry));
        }
    }
    if (drawn == NULL ||
        (assembly->roles.osm.count > 0 && assembly->roles.of[LAYER_WALKABLE].count == 0))
        return true;
    const double side = box_longer_side(box);
    const bool is_told = assembly->inputs.request->unit > 0;
    const char *reading =
        pool_print(&assembly->work->pool, "%s: the drawing is %s m by %s m if its unit is %g m, %s",
                   drawn->file, metres(box.high.x - box.low.x).text,
                   metres(box.high.y - box.low.y).text, features->drawing_unit,
                   is_told                    ? "as --unit says"
                   : features->is_unit_stated ? "as it states"
                                              : "which it does not state");
    if (is_told ? side >= 1 && side <= MAX_PLAN_METRES
                : side >= SMALLEST_DRAWING && side <= LARGEST_DRAWING) {
        if (!is_told || side < SMALLEST_DRAWING || side > LARGEST_DRAWING)
            text_print(&assembly->work->notes, "%s; if that is wrong, give another --unit\n",
                       reading);
        return true;
    }
    error_set(error, FAULT_DATA, "%s. Is that unit right? Its length is", reading);
    for (DrawingUnit unit = 0; unit < DRAWING_UNIT_COUNT; unit++)
        error_append(error, "%s %s m with --unit %s", unit > 0 ? "," : "",
                     metres(side / features->drawing_unit * DRAWING_UNIT_METRES[unit]).text,
                     DRAWING_UNIT_NAMES[unit]);
    return false;
}

static bool check_size(Box box, const SiteRequest *request, Error *error)
{
    return !(box_longer_side(box) > MAX_PLAN_METRES) ||
           FAIL(error, FAULT_DATA,
                "%s: the site is %.1f km across, over the limit of %d km; choose a part of it with "
                "--clip W,S,E,N",
                request->files.items[0], box_longer_side(box) / 1000, MAX_PLAN_METRES / 1000);
}

static const Geometry *in_extent(const PlanAssembly *assembly, const Geometry *area)
{
    return assembly->extent != NULL ? geometry_within(assembly->work->store, area, assembly->extent)
                                    : area;
}

static bool read_open_country(PlanAssembly *assembly, const Geometry **ground, Error *error)
{
    const SiteSources *sources = assembly->inputs.sources;
    GeometryStore *store = assembly->work->store;
    const Box box = geometry_bounds(
        store, in_extent(assembly, geometry_box(store, sources_terrain_bounds(sources))));
    if (box.low.x > box.high.x)
        return true;
    HeightGrid *grid = &assembly->plan->terrain;
    if (!check_size(box, assembly->inputs.request, error) ||
        !sources_terrain(sources, box, grid, error))
        return false;
    *ground = heights_data_area(grid, store);
    assembly->plan->is_open_country = true;
    text_print(&assembly->work->notes, "the walkable area is wherever %s has data%s\n",
               sources_terrain_path(sources),
               box_longer_side(box) > LARGEST_VILLAGE
                   ? "; villagers seldom meet on so much ground, so choose a part with --clip"
                   : "");
    return true;
}

// For files that give obstacles or heights, and no floor.
static bool infer_ground(PlanAssembly *assembly, const Geometry *obstacles, const Geometry **ground,
                         Error *error)
{
    GeometryStore *store = assembly->work->store;
    const FeatureList *drawn = &assembly->roles.of[LAYER_OBSTACLE];
    bool is_indoors = drawn->count > 0;
    for (size_t i = 0; i < drawn->count; i++)
        is_indoors =
            is_indoors && !feature_is_called(drawn->items[i], "building water") &&
            (drawn->items[i]->source == SOURCE_CAD || drawn->items[i]->kind == GEOMETRY_LINES);
    if (is_indoors) {
        *ground = drawn_enclosure(obstacles, assembly->plan, store);
        text_print(&assembly->work->notes,
                   "no layer is walkable, so the floor is what the walls enclose\n");
    } else if (sources_terrain_path(assembly->inputs.sources) != NULL &&
               assembly->roles.osm.count == 0) {
        return read_open_country(assembly, ground, error);
    } else if (obstacles != NULL) {
        Box box = geometry_bounds(store, obstacles);
        for (size_t i = 0; i < assembly->plan->exits.count; i++)
            box = box_joined(box, geometry_bounds(store, assembly->plan->exits.items[i].area));
        *ground = assembly->inputs.request->has_clip
                      ? assembly->extent
                      : geometry_box(store, box_with_margin(box, SURROUNDINGS));
        text_print(&assembly->work->notes,
                   "nothing is marked as walkable, so all the ground round the obstacles is\n");
    }
    return true;
}

static bool takes_levels(const PlanAssembly *assembly, const Geometry *mapped)
{
    GeometryStore *store = assembly->work->store;
    const LevelChoice choice = assembly->inputs.request->levels;
    if (choice == LEVELS_GROUND || !osm_has_levels(&assembly->roles.osm, assembly->extent, store))
        return false;
    if (choice == LEVELS_ALL ||
        (box_longer_side(geometry_bounds(store, mapped)) <= LARGEST_STATION &&
         sources_terrain_path(assembly->inputs.sources) == NULL))
        return true;
    text_print(&assembly->work->notes,
               "the map has other levels; give --levels all to have them\n");
    return false;
}

static bool read_map(PlanAssembly *assembly, OsmGround *map, Error *error)
{
    GeometryStore *store = assembly->work->store;
    const Geometry *mapped = assembly->inputs.features->mapped;
    if (mapped == NULL)
        mapped = geometry_box(store, osm_bounds(&assembly->roles.osm, store));
    assembly->extent = in_extent(assembly, mapped);
    assembly->plan->is_from_osm = true;
    if (!check_size(geometry_bounds(store, assembly->extent), assembly->inputs.request, error))
        return false;
    assembly->has_levels = takes_levels(assembly, mapped);
    *map = osm_ground(&assembly->roles.osm, assembly->extent, assembly->has_levels, assembly->work,
                      assembly->plan);
    return true;
}

static void tidy_map(PlanAssembly *assembly)
{
    GeometryStore *store = assembly->work->store;
    SitePlan *plan = assembly->plan;
    const Geometry *whole = plan->floor;
    plan->floor = reach_opened(store, whole, true);
    const double lost = geometry_area(store, whole) - geometry_area(store, plan->floor);
    if (lost >= 1)
        text_print(&assembly->work->notes,
                   "%s%.0f m2 of ground (%.1f%%) were dropped as too narrow, or as cut off from "
                   "the largest network "
                   "of streets, as courtyards are\n",
                   lost > 0.25 * geometry_area(store, whole) ? "warning: " : "", lost,
                   100 * lost / geometry_area(store, whole));
    if (assembly->has_levels && plan->floor != NULL)
        osm_add_levels(&assembly->roles.osm, assembly->extent, assembly->work, plan);
    const Geometry *rim = geometry_without(store, assembly->extent,
                                           geometry_grown(store, assembly->extent, -EDGE_DEPTH));
    const Geometry *edge = reach_opened(store, geometry_within(store, plan->floor, rim), false);
    plan->edge = geometry_rounded(store, edge);
}

static bool make_floor(PlanAssembly *assembly, Error *error)
{
    SiteWork *work = assembly->work;
    GeometryStore *store = work->store;
    SitePlan *plan = assembly->plan;
    OsmGround map = {0};
    if (assembly->roles.osm.count > 0 && !read_map(assembly, &map, error))
        return false;
    progress_report(assembly->inputs.progress, 0.5);
    const Geometry *ground = geometry_union(store, map.ground, drawn_floor(&assembly->roles, work));
    plan->floor = ground;
    drawn_places(&assembly->roles, work, plan);
    const Geometry *obstacles =
        geometry_union(store, map.obstacles, drawn_obstacles(&assembly->roles, work, plan));
    if (ground == NULL && !infer_ground(assembly, obstacles, &ground, error))
        return false;
    ground = in_extent(assembly, ground);
    if (!check_size(geometry_bounds(store, ground), assembly->inputs.request, error))
        return false;
    plan->floor = geometry_without(store, ground, obstacles);
    if (plan->is_from_osm)
        tidy_map(assembly);
    else
        reach_drop_sealed(plan, ground, work);
    plan->floor = geometry_rounded(store, plan->floor);
    drawn_trim_doorways(plan, store);
    if (plan->levels.count > 0)
        plan->levels.items[0].area = plan->floor;
    return plan->floor != NULL || FAIL(error, FAULT_DATA, "%s: no walkable area is left%s: %s",
                                       assembly->inputs.request->files.items[0],
                                       assembly->inputs.request->has_clip ? " within --clip" : "",
                                       ground == NULL ? "there is no street, no closed outline on "
                                                        "a walkable layer and no cell with a height"
                                                      : "obstacles cover it, or it is too narrow "
                                                        "for a body; check --layers and --unit");
}

static bool add_terrain(const PlanAssembly *assembly, Error *error)
{
    const SiteSources *sources = assembly->inputs.sources;
    GeometryStore *store = assembly->work->store;
    SitePlan *plan = assembly->plan;
    const char *path = sources_terrain_path(sources);
    if (path == NULL)
        return true;
    if (!plan->is_open_country &&
        (!sources_terrain(sources, geometry_bounds(store, plan->floor), &plan->terrain, error) ||
         !heights_check_cover(&plan->terrain, plan->floor, path, store, error)))
        return false;
    heights_trim(&plan->terrain);
    if (plan->terrain.is_resampled)
        text_print(&assembly->work->notes, "%s was resampled to cells of %g m\n", path,
                   plan->terrain.cell);
    return true;
}

bool plan_assemble(SitePlan *plan, PlanInputs inputs, SiteWork *work, Error *error)
{
    PlanAssembly assembly = {inputs, .work = work, .plan = plan, .extent = inputs.features->clip};
    const bool has_raster = sources_terrain_path(inputs.sources) != NULL;
    bool ok =
        roles_assign(&assembly.roles, inputs.request, inputs.features, has_raster, work, error) &&
        check_unit(&assembly, error) && make_floor(&assembly, error) &&
        (reach_settle_exits(plan, work, error) ||
         FAIL_AT(error, "%s", inputs.request->files.items[0])) &&
        add_terrain(&assembly, error);
    progress_report(inputs.progress, 0.9);
    if (ok && plan->levels.count == 0)
        stops_place(plan, work);
    roles_free(&assembly.roles);
    const char *failure = geometry_store_failure(work->store);
    if (failure != NULL)
        ok = FAIL(error, FAULT_DATA,
                  "%s: its shapes cannot be joined; mend them in a GIS, or try another --clip. "
                  "GEOS says: %s",
                  inputs.request->files.items[0], failure);
    return ok;
}
