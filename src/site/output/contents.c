#include "site/output/contents.h"

#include "base/input.h"
#include "base/number.h"

#include <stdlib.h>

#define OSM_LICENCE "under the Open Database License (https://www.openstreetmap.org/copyright)"

typedef struct {
    const SitePlan *plan;
    const SiteFeatures *features;
    GeometryStore *store;
    Pool *pool;
    SiteFiles files;
} SiteWriter;

// The pointer lasts until the next file is added.
static Text *add_file(SiteWriter *writer, const char *name)
{
    LIST_PUSH(writer->files, (SiteFile){.name = name});
    return &writer->files.items[writer->files.count - 1].text;
}

static void add_wkt(SiteWriter *writer, const char *name, const Geometry *area)
{
    Text *out = add_file(writer, name);
    geometry_print(writer->store, area, out);
    text_print(out, "\n");
}

static void print_cell(const SiteWriter *writer, const Geometry *geometry, Text *out)
{
    text_print(out, "\"");
    geometry_print(writer->store, geometry, out);
    text_print(out, "\"");
}

static NumberText to_centimetres(double metres)
{
    return number_significant(round(metres * 100) / 100, 14);
}

static bool has_exits(const SitePlan *plan)
{
    return plan->exits.count > 0 || plan->edge != NULL;
}

static void add_exits(SiteWriter *writer)
{
    const SitePlan *plan = writer->plan;
    const PlanExit edge = {"edge", plan->edge, NULL};
    const PlanExit *exits = plan->exits.count > 0 ? plan->exits.items : &edge;
    Text *out = add_file(writer, "exits.csv");
    text_print(out, "name,wkt%s\n", plan->levels.count > 0 ? ",level" : "");
    for (size_t i = 0; i < max_size(plan->exits.count, 1); i++) {
        text_print(out, "%s,",
                   *exits[i].name != '\0' ? exits[i].name : pool_print(writer->pool, "%zu", i + 1));
        print_cell(writer, exits[i].area, out);
        text_print(out, "%s\n", plan->levels.count > 0 ? ",0" : "");
    }
}

static void add_objects(SiteWriter *writer)
{
    Text *out = add_file(writer, "objects.csv");
    text_print(out, "wkt,kind,height\n");
    for (size_t i = 0; i < writer->plan->objects.count; i++) {
        const PlanObject object = writer->plan->objects.items[i];
        const bool is_area = geometry_kind(writer->store, object.geometry) == GEOMETRY_AREAS;
        const Geometry *geometry =
            is_area ? geometry_rounded(writer->store, object.geometry) : object.geometry;
        if (geometry == NULL)
            continue;
        print_cell(writer, geometry, out);
        text_print(out, ",%s,%s\n", object_kind_name(object.kind),
                   isnan(object.height) ? "" : to_centimetres(object.height).text);
    }
}

static void add_waypoints(SiteWriter *writer)
{
    Text *out = add_file(writer, "waypoints.csv");
    text_print(out, "id,x,y,radius,attractiveness,kind\n");
    for (size_t i = 0; i < writer->plan->waypoints.count; i++) {
        const PlanWaypoint waypoint = writer->plan->waypoints.items[i];
        // A stop that draws more people needs more room for them.
        const double radius = waypoint.is_stop ? lesser(3 + sqrt(waypoint.attractiveness), 12) : 3;
        text_print(out, "%zu,%s,%s,%s,%s,%s\n", i, to_centimetres(waypoint.at.x).text,
                   to_centimetres(waypoint.at.y).text, to_centimetres(radius).text,
                   number_significant(waypoint.attractiveness, 6).text,
                   waypoint.is_stop ? "stop" : "normal");
    }
}

static void add_terrain(SiteWriter *writer)
{
    const HeightGrid *grid = &writer->plan->terrain;
    Text *out = add_file(writer, "terrain.asc");
    text_print(
        out, "ncols %zu\nnrows %zu\nxllcorner %s\nyllcorner %s\ncellsize %s\nNODATA_value -9999\n",
        grid->columns, grid->rows, number_exact(grid->corner.x).text,
        number_exact(grid->corner.y).text, number_exact(grid->cell).text);
    for (size_t row = grid->rows; row-- > 0;) {
        for (size_t column = 0; column < grid->columns; column++) {
            const float height = grid->heights[row * grid->columns + column];
            number_add_float(out, isnan(height) ? -9999 : roundf(height * 1000) / 1000,
                             column + 1 < grid->columns ? ' ' : '\n');
        }
    }
}

static const char *level_name(const SiteWriter *writer, size_t level)
{
    return pool_copy(writer->pool,
                     number_significant(writer->plan->levels.items[level].number, 6).text);
}

static void add_flights(SiteWriter *writer)
{
    static const char *const KINDS[] = {
        [FLIGHT_STAIRS] = "stairs", [FLIGHT_RAMP] = "ramp", [FLIGHT_ESCALATOR] = "escalator"};
    Text *out = add_file(writer, "stairs.csv");
    text_print(out, "name,from,to,bottom,top,kind\n");
    for (size_t i = 0; i < writer->plan->flights.count; i++) {
        const PlanFlight *flight = &writer->plan->flights.items[i];
        text_print(out, "%s_%zu,%s,%s,", KINDS[flight->kind], i + 1,
                   level_name(writer, flight->levels[flight->entry]),
                   level_name(writer, flight->levels[1 - flight->entry]));
        for (FlightEndName end = FLIGHT_BOTTOM; end <= FLIGHT_TOP; end++) {
            const Point edge[] = {plan_flight_point(flight, end, flight->width / 2, 0),
                                  plan_flight_point(flight, end, -flight->width / 2, 0)};
            print_cell(writer, geometry_line(writer->store, edge, COUNT_OF(edge)), out);
            text_print(out, ",");
        }
        text_print(out, "%s\n", KINDS[flight->kind]);
    }
}

// Enough to see the site in use, and few enough to fit.
static double crowd_for(const SiteWriter *writer, const Geometry *start)
{
    const double area = geometry_area(writer->store, start);
    const double usual = writer->plan->is_from_osm ? lesser(greater(area / 200, 100), 1000) : 100;
    return greater(floor(lesser(usual, area / 2)), 1);
}

static void add_levels(SiteWriter *writer)
{
    const SitePlan *plan = writer->plan;
    Text levels = {0};
    Text people = {0};
    text_print(&levels, "level,elevation,geometry\n0,0,plan.wkt\n");
    text_print(&people, "name,share,level\n");
    double whole = 0;
    for (size_t i = 1; i < plan->levels.count; i++)
        whole += geometry_area(writer->store, plan->levels.items[i].area);
    for (size_t i = 1; i < plan->levels.count; i++) {
        const PlanLevel level = plan->levels.items[i];
        const char *name = level_name(writer, i);
        const char *file = pool_print(writer->pool, "level_%s.wkt", name);
        add_wkt(writer, file, level.area);
        text_print(&levels, "%s,%s,%s\n", name, to_centimetres(level.elevation).text, file);
        text_print(&people, "%s_%zu,%s,%s\n", level.number < 0 ? "below" : "above", i,
                   number_significant(geometry_area(writer->store, level.area) / whole, 12).text,
                   name);
    }
    *add_file(writer, "levels.csv") = levels;
    *add_file(writer, "populations.csv") = people;
    add_flights(writer);
}

static void print_provenance(const SiteWriter *writer, const char *mark, Text *out)
{
    const SiteFeatures *features = writer->features;
    if (features->projection != NULL)
        text_print(out, "%sProjection: %s (%s), in metres; plan.prj defines it.\n", mark,
                   features->projection, features->projection_name);
    else
        text_print(out, "%sProjection: none; the coordinates are the files' own, in metres.\n",
                   mark);
    if (writer->plan->is_from_osm)
        text_print(out,
                   "%s" OSM_CREDIT ", " OSM_LICENCE
                   ".\n%sGive this credit with any picture or data that you publish.\n",
                   mark, mark);
}

// Under another model its keys would only earn a note, so they are then comments.
static void print_walk(const SitePlan *plan, bool evacuates, Text *out)
{
    if (has_exits(plan) || plan->spawn != NULL)
        text_print(out, "\n[walk]\n%s", evacuates ? "" : "; For run.model = walk:\n");
    if (has_exits(plan))
        text_print(out, "%sexit = exits.csv\n", evacuates ? "" : "; ");
    if (plan->spawn != NULL)
        text_print(out, "%sspawn = spawn.wkt\n", evacuates ? "" : "; ");
}

static void add_scenario(SiteWriter *writer)
{
    const SitePlan *plan = writer->plan;
    const bool has_levels = plan->levels.count > 0;
    const bool evacuates = plan->exits.count > 0 || (has_levels && has_exits(plan));
    Text *out = add_file(writer, SITE_SCENARIO);
    text_print(out, "; Made by `crowdrun site`; sources.txt says from what. The size of the crowd "
                    "is only a start.\n");
    print_provenance(writer, "; ", out);
    text_print(out, "\n[run]\nmodel = %s\n",
               evacuates               ? "walk"
               : plan->is_open_country ? "village"
                                       : "personality");
    // Time enough to cross the site twice at a slow walk.
    const double crossing = 2 * box_longer_side(geometry_bounds(writer->store, plan->floor)) / 0.5;
    text_print(out, "duration = %.0f\n", evacuates ? 600 * ceil(crossing / 600) : 300);
    text_print(out, "\n[world]\n%s\n",
               has_levels ? "levels = levels.csv\nstairs = stairs.csv" : "geometry = plan.wkt");
    text_print(out, "%s%s%s", plan->terrain.heights != NULL ? "terrain = terrain.asc\n" : "",
               plan->objects.count > 0 ? "objects = objects.csv\n" : "",
               plan->waypoints.count > 0 ? "waypoints = waypoints.csv\n" : "");
    if (plan->is_from_osm)
        text_print(out, "credit = " OSM_CREDIT "\n");
    if (plan->terrain.heights != NULL && plan->is_from_model)
        text_print(out, "steepest_slope = 80   ; the plan already leaves out what is too steep, "
                        "and keeps steps\n");
    // Taking out an embankment or a flight of steps would cut the stops off from each other.
    else if (plan->terrain.heights != NULL && (plan->is_from_osm || plan->waypoints.count > 0))
        text_print(
            out, "steepest_slope = 80   ; mapped ways are walkable however steep the raster is\n");
    const Geometry *start = has_levels                         ? plan->levels.items[1].area
                            : evacuates && plan->spawn != NULL ? plan->spawn
                                                               : plan->floor;
    text_print(out, "\n[crowd]\nagents = %.0f\n%s", crowd_for(writer, start),
               has_levels ? "populations = populations.csv\n" : "");
    print_walk(plan, evacuates, out);
    if (plan->is_from_osm || plan->is_open_country)
        text_print(out, "\n[trace]\nfps = 5\n");
}

static void add_sources(SiteWriter *writer, const SiteRequest *request, const Text *notes)
{
    Text *out = add_file(writer, "sources.txt");
    text_print(out, "Made by `crowdrun site` from:\n");
    for (size_t i = 0; i < request->files.count; i++)
        text_print(out, "  %s\n", path_name(request->files.items[i]));
    if (request->terrain != NULL)
        text_print(out, "  %s\n", path_name(request->terrain));
    print_provenance(writer, "", out);
    if (notes->length > 0)
        text_print(out, "\nNotes:\n%s", notes->bytes);
}

SiteFiles site_files_make(const SitePlan *plan, const SiteRequest *request,
                          const SiteFeatures *features, SiteWork *work)
{
    SiteWriter writer = {plan, features, work->store, .pool = &work->pool};
    add_wkt(&writer, "plan.wkt", plan->floor);
    if (features->projection != NULL)
        text_print(add_file(&writer, "plan.prj"), "%s\n", features->projection_wkt);
    if (plan->spawn != NULL)
        add_wkt(&writer, "spawn.wkt", plan->spawn);
    if (has_exits(plan))
        add_exits(&writer);
    if (plan->objects.count > 0)
        add_objects(&writer);
    if (plan->waypoints.count > 0)
        add_waypoints(&writer);
    if (plan->terrain.heights != NULL)
        add_terrain(&writer);
    if (plan->levels.count > 0)
        add_levels(&writer);
    add_sources(&writer, request, &work->notes);
    add_scenario(&writer);
    return writer.files;
}

void site_files_free(SiteFiles *files)
{
    for (size_t i = 0; i < files->count; i++)
        text_free(&files->items[i].text);
    free(files->items);
}
