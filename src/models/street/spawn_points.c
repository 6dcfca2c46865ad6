// The spawn points: read from a table, or made on both sides of the way.
#include "io/table/output_table.h"
#include "models/street/layout.h"

// Between the body of a character on a made point and that of an observer on the way, in turn.
static const float USUAL_GAPS[] = {0.5F, 1.1F, 0.8F, 1.4F, 0.65F};
static const float ELBOW_ROOM = 0.3F; // m between the bodies on two made points
static const float TRY_STEP = 0.1F;   // m
enum { OUTWARD_TRIES = 200 };

// The first spot whose centre is within `distance`, or else their count.
static uint32_t first_within(const SpawnPoints *spawn_points, Vec2 point, float distance)
{
    uint32_t i = 0;
    while (i < spawn_points->count &&
           vec_distance_sq(spawn_points->items[i].at, point) >= distance * distance)
        i++;
    return i;
}

static bool try_spot(const Roadmap *map, const ObserverPath *way, Vec2 base, Vec2 at,
                     SpawnPoints *spawn_points)
{
    const float spacing = 2 * map->radius + ELBOW_ROOM;
    if (!roadmap_fits(map, at) || !roadmap_is_clear(map, base, at) ||
        vec_distance(at, way->bends[0].at) < spacing ||
        first_within(spawn_points, at, spacing) < spawn_points->count)
        return false;
    spawn_points->items[spawn_points->count++] = way_locate(way, at);
    return true;
}

// Tries the usual offset on its own side and the other, then farther out, and last nearer in.
static void add_spot(const Roadmap *map, const ObserverPath *way, float station, uint32_t index,
                     SpawnPoints *spawn_points)
{
    Vec2 direction;
    const Vec2 base = way_point(way, station, &direction);
    const Vec2 side = index % 2 == 0 ? vec_left(direction) : vec_right(direction);
    const float usual = 2 * map->radius + USUAL_GAPS[index % COUNT_OF(USUAL_GAPS)];
    const uint32_t tries = OUTWARD_TRIES + (uint32_t)(usual / TRY_STEP);
    for (uint32_t i = 0; i < tries; i++) {
        const float offset = i < OUTWARD_TRIES ? usual + TRY_STEP * (float)i
                                               : usual - TRY_STEP * (float)(i + 1 - OUTWARD_TRIES);
        if (try_spot(map, way, base, vec_step(base, side, offset), spawn_points) ||
            try_spot(map, way, base, vec_step(base, side, -offset), spawn_points))
            return;
    }
}

static void make_spawn_points(Scenario *scenario, const ObserverPath *way,
                              SpawnPoints *spawn_points)
{
    const StreetSettings *settings = scenario->model_settings;
    const Roadmap *map = &scenario->world.roadmap;
    const uint32_t wanted = settings->spawn_count;
    // Where the way is long enough, the observer starts and ends outside every zone.
    const float margin =
        min_float((float)settings->zone_radius[ZONE_SOCIAL] + 2 * map->radius, way_length(way) / 8);
    const float step = (way_length(way) - 2 * margin) / (float)wanted;
    *spawn_points = (SpawnPoints){POOL_NEW(&scenario->pool, SpawnPoint, wanted), 0};
    for (uint32_t i = 0; i < wanted; i++)
        add_spot(map, way, margin + step * ((float)i + 0.5F), i, spawn_points);
    if (spawn_points->count < wanted)
        text_print(&scenario->notes,
                   "only %u of the %u spawn points fit along the observer's way\n",
                   spawn_points->count, wanted);
}

static bool read_spawn_points(Scenario *scenario, PathSearch *search, const ObserverPath *way,
                              SpawnPoints *spawn_points, Error *error)
{
    const StreetSettings *settings = scenario->model_settings;
    const char *file = settings->spawn_points;
    const float touching = 2 * search->map->radius - search->map->slack;
    const Vec2 start = way->bends[0].at;
    FloorPoints points;
    if (!points_read(scenario, "street.spawn_points", file, &points, error))
        return false;
    *spawn_points = (SpawnPoints){POOL_NEW(&scenario->pool, SpawnPoint, points.count), 0};
    for (uint32_t row = 0; row < points.count; row++) {
        const Vec2 at = points.at[row];
        const uint32_t other = first_within(spawn_points, at, touching);
        if (other < row)
            error_set(error, FAULT_DATA,
                      "a body here would overlap one on the point of line %u; move one of them",
                      points.line[other]);
        else if (vec_distance(at, start) < touching)
            error_set(error, FAULT_DATA,
                      "a body here would overlap the observer at its start; move it");
        else if (settings->visit && !search_to_point(search, start, at))
            error_set(error, FAULT_DATA,
                      "the observer cannot reach this point; move it, or turn street.visit off");
        else {
            spawn_points->items[spawn_points->count++] = way_locate(way, at);
            continue;
        }
        return FAIL_AT(error, "%s:%u", file, points.line[row]);
    }
    return true;
}

static void keep_as_input(Scenario *scenario, const SpawnPoints *spawn_points)
{
    Text text = {0};
    const Sheets *sheets = scenario->world.sheets;
    OutputTable table = sheets != NULL ? OUTPUT_TABLE_WITH_HEADER("id", "x", "y", "level")
                                       : OUTPUT_TABLE_WITH_HEADER("id", "x", "y");
    for (uint32_t i = 0; i < spawn_points->count; i++) {
        const Point at = world_plan_point(&scenario->world, spawn_points->items[i].at);
        output_table_add_number(&table, i);
        output_table_add_number(&table, round(at.x * 1000) / 1000);
        output_table_add_number(&table, round(at.y * 1000) / 1000);
        if (sheets != NULL)
            output_table_add_words(&table, sheet_name_at(sheets, spawn_points->items[i].at));
    }
    output_table_print(&table, FORMAT_CSV, &text);
    output_table_free(&table);
    LIST_PUSH(scenario->inputs,
              (TraceInput){"spawn_points", pool_adopt(&scenario->pool, text.bytes)});
}

bool spawn_points_prepare(Scenario *scenario, PathSearch *search, const ObserverPath *way,
                          uint32_t needed, SpawnPoints *spawn_points, Error *error)
{
    const StreetSettings *settings = scenario->model_settings;
    if (settings->spawn_points == NULL)
        make_spawn_points(scenario, way, spawn_points);
    else if (!read_spawn_points(scenario, search, way, spawn_points, error))
        return false;
    if (spawn_points->count >= needed) {
        keep_as_input(scenario, spawn_points);
        return true;
    }
    error_set(error, FAULT_DATA,
              "the scene has %u characters, but there are only %u spawn points; use fewer "
              "characters, or ",
              needed, spawn_points->count);
    if (settings->spawn_points != NULL)
        error_append(error, "add rows to %s", settings->spawn_points);
    else if (spawn_points->count == settings->spawn_count)
        error_append(error, "raise street.spawn_count");
    else
        error_append(error, "give a longer street.way, since no more fit along this one");
    return scenario_fail_at(scenario, "street", settings->scene != NULL ? "scene" : "characters",
                            error);
}
