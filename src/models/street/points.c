// Points on the floor: those of a table, and the two ends of a plan.
#include "io/table/fields.h"
#include "models/street/layout.h"

#include <stdlib.h>

enum { FLOOR_SAMPLES = 500, MOST_CELLS = 1000000 };

static bool read_rows(Scenario *scenario, const Table *table, FloorPoints *points, Error *error)
{
    enum { X, Y, ID, LEVEL, FIELD_COUNT };
    static const Field FIELDS[FIELD_COUNT] = {
        [X] = {"x", .is_required = true, .low = -INFINITY, .high = INFINITY},
        [Y] = {"y", .is_required = true, .low = -INFINITY, .high = INFINITY},
        [ID] = {"id", .is_words = true},
        [LEVEL] = LEVEL_FIELD};
    const Roadmap *map = &scenario->world.roadmap;
    Pool *pool = &scenario->pool;
    const size_t count = table_rows(table);
    if (count > MAX_SPAWN_POINTS)
        return FAIL(error, FAULT_DATA, "%s: %zu points are over the limit of %d", table->name,
                    count, MAX_SPAWN_POINTS);
    FieldValues values[FIELD_COUNT] = {0};
    if (!fields_read(table, FIELDS, map->sheets != NULL ? FIELD_COUNT : LEVEL, values, pool,
                     &scenario->notes, error))
        return false;
    *points = (FloorPoints){POOL_NEW(pool, Vec2, count), POOL_NEW(pool, uint32_t, count),
                            (uint32_t)count};
    for (size_t row = 0; row < count; row++) {
        const Point point = {values[X].numbers[row], values[Y].numbers[row]};
        points->at[row] = point_to_local(point, scenario->world.origin);
        points->line[row] = table->lines.items[row];
        const LevelGiven level = {field_words(&values[LEVEL], row), table->name, &scenario->notes};
        if (!point_onto_level(map->sheets, level, &points->at[row], error))
            return FAIL_AT(error, "%s:%u", table->name, points->line[row]);
        const bool is_on_floor = roadmap_step_inside(map, &points->at[row]);
        if (!is_on_floor || !roadmap_make_room(map, &points->at[row]))
            return FAIL(error, FAULT_DATA, "%s:%u: the point (%.12g, %.12g) %s; move it",
                        table->name, points->line[row], point.x, point.y,
                        is_on_floor ? "is in too narrow a gap for a body"
                                    : roadmap_where_off_floor(map, points->at[row]));
    }
    return true;
}

bool points_read(Scenario *scenario, const char *key, const char *path, FloorPoints *points,
                 Error *error)
{
    Table table;
    const bool ok = scenario_table(scenario, key, path, &table, error) &&
                    read_rows(scenario, &table, points, error);
    table_free(&table);
    return ok;
}

// An even grid over the floor. An odd number of rows and columns puts one on each middle line.
static FloorPoints sample_floor(const World *world, float *spacing, Pool *pool)
{
    const Vec2 size = vec_sub(world->floor.high, world->floor.low);
    *spacing =
        sqrtf(max_float((float)world->floor.area / FLOOR_SAMPLES, size.x * size.y / MOST_CELLS));
    const uint32_t columns = (uint32_t)(size.x / *spacing) | 1;
    const uint32_t rows = (uint32_t)(size.y / *spacing) | 1;
    LIST(Vec2) samples = {0};
    for (uint32_t column = 0; column < columns; column++) {
        for (uint32_t row = 0; row < rows; row++) {
            Vec2 at =
                vec_add(world->floor.low, (Vec2){size.x * ((float)column + 0.5F) / (float)columns,
                                                 size.y * ((float)row + 0.5F) / (float)rows});
            if (edge_grid_contains(&world->roadmap.walls, at) &&
                roadmap_make_room(&world->roadmap, &at) &&
                sheets_flight_at(world->sheets, at) == NO_FLIGHT)
                LIST_PUSH(samples, at);
        }
    }
    return (FloorPoints){.at = pool_adopt(pool, samples.items), .count = (uint32_t)samples.count};
}

// The samples within `depth` of being the farthest make an end. Its middle keeps the way off the
// diagonal. Of several such ends it takes the farthest sample's.
static Vec2 far_end(PathSearch *search, FloorPoints samples, Vec2 from, float depth)
{
    float *length = NEW(float, samples.count);
    uint32_t farthest = 0;
    for (uint32_t i = 0; i < samples.count; i++) {
        length[i] = search_to_point(search, from, samples.at[i]) ? search->length : -INFINITY;
        farthest = length[i] > length[farthest] ? i : farthest;
    }
    LIST(Vec2) end = {0};
    Vec2 sum = {0, 0};
    for (uint32_t i = 0; i < samples.count; i++) {
        if (length[i] > length[farthest] - depth &&
            vec_distance(samples.at[i], samples.at[farthest]) < length[farthest] / 2 &&
            roadmap_is_clear(search->map, samples.at[i], samples.at[farthest])) {
            LIST_PUSH(end, samples.at[i]);
            sum = vec_add(sum, samples.at[i]);
        }
    }
    Vec2 best = samples.at[farthest];
    for (size_t i = 0; i < end.count; i++) {
        const Vec2 middle = vec_scale(sum, 1 / (float)end.count);
        if (vec_distance_sq(end.items[i], middle) < vec_distance_sq(best, middle))
            best = end.items[i];
    }
    free(end.items);
    free(length);
    return best;
}

// Starting from here keeps the way in the main part of a floor that has several.
static Vec2 roomiest(const World *world, FloorPoints samples)
{
    const float plenty = 10; // m
    uint32_t best = 0;
    float most = 0;
    for (uint32_t i = 0; i < samples.count; i++) {
        const float room = edge_grid_clearance(&world->roadmap.walls, samples.at[i], plenty, NULL);
        best = room > most ? i : best;
        most = max_float(room, most);
    }
    return samples.at[best];
}

bool points_find_ends(Scenario *scenario, PathSearch *search, FloorPoints *ends, Error *error)
{
    float spacing = 0;
    const FloorPoints samples = sample_floor(&scenario->world, &spacing, &scenario->pool);
    if (samples.count < 2)
        return FAIL(error, FAULT_DATA,
                    "%s: no start and end were found on it for the observer; give them in "
                    "street.way",
                    scenario->world.file);
    const float depth = 1.5F * spacing;
    const Vec2 first_try = far_end(search, samples, roomiest(&scenario->world, samples), depth);
    const Vec2 one = far_end(search, samples, first_try, depth);
    const Vec2 other = far_end(search, samples, one, depth);
    const Vec2 span = vec_sub(other, one);
    const bool is_rising = (fabsf(span.x) >= fabsf(span.y) ? span.x : span.y) > 0;
    *ends = (FloorPoints){.at = POOL_NEW(&scenario->pool, Vec2, 2), .count = 2};
    ends->at[0] = is_rising ? one : other;
    ends->at[1] = is_rising ? other : one;
    return true;
}
