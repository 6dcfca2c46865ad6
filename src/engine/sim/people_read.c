// Reads the table of people.
#include "engine/sim/people.h"

#include "base/number.h"
#include "base/order.h"
#include "engine/navigation/on_level.h"
#include "engine/sim/appearance_columns.h"
#include "engine/sim/keys.h"
#include "engine/sim/spatial_hash.h"
#include "io/table/fields.h"

#include <stdlib.h>

enum {
    ID,
    X,
    Y,
    GOAL_X,
    GOAL_Y,
    SPEED,
    START_TIME,
    FIRST_TRAIT,
    RADIUS = FIRST_TRAIT + TRAIT_COUNT, // the first edition reads no further
    ROUTE,
    REACTION_TIME,
    POPULATION,
    SEX,
    AGE,
    HEIGHT,
    CHARACTER,
    LEVEL, // a flat plan reads no further
    GOAL_LEVEL,
    FIELD_COUNT
};

static const Field FIELDS[FIELD_COUNT] = {
    [ID] = {"id", .is_words = true},
    [X] = {"x", .low = -INFINITY, .high = INFINITY},
    [Y] = {"y", .low = -INFINITY, .high = INFINITY},
    [GOAL_X] = {"goal_x", "goal x", .low = -INFINITY, .high = INFINITY},
    [GOAL_Y] = {"goal_y", "goal y", .low = -INFINITY, .high = INFINITY},
    [SPEED] = {"speed", .low = 0, .high = 20},
    [START_TIME] = {"start_time", "start time", .low = 0, .high = 1e6},
    [FIRST_TRAIT + TRAIT_O] = {"O", "openness", .low = -INFINITY, .high = INFINITY},
    [FIRST_TRAIT + TRAIT_C] = {"C", "conscientiousness", .low = -INFINITY, .high = INFINITY},
    [FIRST_TRAIT + TRAIT_E] = {"E", "extraversion", .low = -INFINITY, .high = INFINITY},
    [FIRST_TRAIT + TRAIT_A] = {"A", "agreeableness", .low = -INFINITY, .high = INFINITY},
    [FIRST_TRAIT + TRAIT_N] = {"N", "neuroticism", .low = -INFINITY, .high = INFINITY},
    [RADIUS] = {"radius", .low = 0.05, .high = 2},
    [ROUTE] = {"route", .is_words = true},
    [REACTION_TIME] = {"reaction_time", "reaction time", .low = 0, .high = 1e6},
    [POPULATION] = {"population", .is_words = true},
    [SEX] = {"sex", .is_words = true},
    [AGE] = {"age", .is_words = true},
    [HEIGHT] = {"height", .is_words = true},
    [CHARACTER] = {"character", .is_words = true},
    [LEVEL] = LEVEL_FIELD,
    [GOAL_LEVEL] = {"goal_level", "goal level", .is_words = true},
};

typedef struct {
    People *people;
    const Table *table;
    PeopleFloor floor;
    FieldValues fields[FIELD_COUNT];
    Pool *pool;
    Pool scratch;
    Text *notes;
    Error *error;
} PeopleReader;

static bool check_ids_differ(PeopleReader *reader)
{
    const People *people = reader->people;
    uint32_t rising = 1;
    while (rising < people->count && people->id[rising - 1] < people->id[rising])
        rising++;
    if (rising == people->count)
        return true;
    uint64_t *keys = POOL_NEW(&reader->scratch, uint64_t, people->count);
    for (uint32_t i = 0; i < people->count; i++)
        keys[i] = (uint64_t)people->id[i] << 32 | i;
    qsort(keys, people->count, sizeof *keys, order_u64);
    for (uint32_t i = 1; i < people->count; i++) {
        if (keys[i] >> 32 == keys[i - 1] >> 32) {
            error_set(reader->error, FAULT_DATA,
                      "this id is also on line %u; give each person their own",
                      people->line[keys[i - 1] & UINT32_MAX]);
            return people_fail_at(people, (uint32_t)keys[i], reader->error);
        }
    }
    return true;
}

// Traces need whole numbers, so people with labels such as P01 keep their row numbers.
static bool read_ids(PeopleReader *reader)
{
    const FieldValues *ids = &reader->fields[ID];
    People *people = reader->people;
    double id = 0;
    uint32_t labels = 0;
    while (labels < people->count && !number_parse(field_words(ids, labels), &id))
        labels++;
    if (labels == people->count) {
        if (ids->column != NO_COLUMN)
            text_print(reader->notes,
                       "%s: the ids are not numbers, so people are numbered by row from 0\n",
                       people->file);
        return true;
    }
    for (uint32_t row = 0; row < people->count; row++) {
        if (!number_parse(field_words(ids, row), &id) || id < 0 || id > INT32_MAX ||
            id != floor(id)) {
            error_set(reader->error, FAULT_DATA, "'%.60s' is not a whole number from 0 to %d",
                      field_words(ids, row), INT32_MAX);
            return table_fail_at(reader->table, row, ids->column, reader->error);
        }
        people->id[row] = (int32_t)id;
    }
    return check_ids_differ(reader);
}

static const char *find_problem(const Roadmap *map, Vec2 *point, bool is_goal)
{
    if (!roadmap_step_inside(map, point))
        return roadmap_where_off_floor(map, *point);
    Vec2 roomy = *point;
    if (!roadmap_make_room(map, &roomy))
        return "is unreachable for this radius: it is in too narrow a gap";
    if (is_goal)
        *point = roomy;
    return NULL;
}

// A goal with no level of its own is on the person's level, if that has floor there.
static bool move_onto_level(const PeopleReader *reader, uint32_t row, bool is_goal, Vec2 *point)
{
    const Sheets *sheets = reader->floor.map->sheets;
    const LevelGiven own = {field_words(&reader->fields[LEVEL], row), reader->people->file,
                            reader->notes};
    const LevelGiven goal = {field_words(&reader->fields[GOAL_LEVEL], row), own.file, own.notes};
    if (!is_goal)
        return point_onto_level(sheets, own, point, reader->error);
    return (table_is_missing(goal.name) && point_onto_level(sheets, own, point, reader->error)) ||
           point_onto_level(sheets, goal, point, reader->error) ||
           FAIL_AT(reader->error, "the goal");
}

// Someone with a level and no start begins anywhere on that level.
static bool read_levels(const PeopleReader *reader)
{
    People *people = reader->people;
    const FieldValues *cells = &reader->fields[LEVEL];
    if (cells->words == NULL)
        return true;
    people->level = POOL_NEW(reader->pool, uint32_t, people->count);
    for (uint32_t row = 0; row < people->count; row++) {
        people->level[row] = NO_LEVEL;
        if (!is_given(people->start, row) && !table_is_missing(cells->words[row]) &&
            !building_find_level(&reader->floor.map->sheets->building, cells->words[row],
                                 &people->level[row], reader->error))
            return table_fail_at(reader->table, row, cells->column, reader->error);
    }
    people->level_count = people->count;
    return true;
}

static bool read_points(PeopleReader *reader, int x_field, Vec2 **points)
{
    const FieldValues *x = &reader->fields[x_field];
    const FieldValues *y = x + 1;
    const People *people = reader->people;
    if (x->column == NO_COLUMN && y->column == NO_COLUMN)
        return true;
    size_t ignored = 0;
    if (x->column == NO_COLUMN || y->column == NO_COLUMN)
        return table_require(reader->table, FIELDS[x_field + (y->column == NO_COLUMN)].name,
                             &ignored, reader->error);
    *points = POOL_NEW(reader->pool, Vec2, people->count);
    for (uint32_t row = 0; row < people->count; row++) {
        const Point point = {x->numbers[row], y->numbers[row]};
        if (isnan(point.x) != isnan(point.y)) {
            error_set(reader->error, FAULT_DATA,
                      "the value is missing; give both coordinates or neither");
            return table_fail_at(reader->table, row, isnan(point.x) ? x->column : y->column,
                                 reader->error);
        }
        (*points)[row] =
            isnan(point.x) ? (Vec2){NAN, NAN} : point_to_local(point, reader->floor.origin);
        if (!isnan(point.x) && !move_onto_level(reader, row, x_field == GOAL_X, &(*points)[row]))
            return people_fail_at(people, row, reader->error);
        const char *problem =
            isnan(point.x) ? NULL
                           : find_problem(reader->floor.map, &(*points)[row], x_field == GOAL_X);
        if (problem != NULL) {
            error_set(reader->error, FAULT_DATA, "the %s (%.12g, %.12g) %s",
                      x_field == GOAL_X ? "goal" : "start", point.x, point.y, problem);
            return people_fail_at(people, row, reader->error);
        }
    }
    return true;
}

// Measured crowds do stand closer than two radii, so only a shared spot is refused. Latecomers
// may share one, since each waits until it is free.
static bool check_starts_differ(PeopleReader *reader)
{
    const People *people = reader->people;
    const float radius = reader->floor.map->radius;
    SpatialHash taken =
        spatial_hash_create(people->start, people->count, 2 * radius, &reader->scratch);
    uint32_t overlapping = 0;
    for (uint32_t row = 0; row < people->count; row++) {
        if (!is_given(people->start, row) || is_latecomer(people, row))
            continue;
        const uint32_t other = spatial_hash_nearest(&taken, people->start[row]);
        if (other != VACANT &&
            vec_distance(people->start[row], people->start[other]) < radius / 4) {
            error_set(reader->error, FAULT_DATA,
                      "starts on the same spot as person %d on line %u; move one of them",
                      people->id[other], people->line[other]);
            return people_fail_at(people, row, reader->error);
        }
        overlapping += other != VACANT &&
                       vec_distance(people->start[row], people->start[other]) < 1.99F * radius;
        spatial_hash_add(&taken, row);
    }
    if (overlapping > 0)
        text_print(reader->notes,
                   "%s: %u of the starts overlap an earlier one; those people first step apart\n",
                   people->file, overlapping);
    return true;
}

static void read_speeds(PeopleReader *reader)
{
    People *people = reader->people;
    const double *speeds = reader->fields[SPEED].numbers;
    if (speeds == NULL)
        return;
    people->speed = POOL_NEW(reader->pool, float, people->count);
    uint32_t too_fast = 0;
    for (uint32_t row = 0; row < people->count; row++) {
        people->speed[row] = (float)speeds[row];
        too_fast += speeds[row] > reader->floor.max_speed;
    }
    if (too_fast > 0)
        text_print(reader->notes, "%s: motion.max_speed holds %u of the speeds to %g m/s\n",
                   people->file, too_fast, reader->floor.max_speed);
}

static double *keep_numbers(const PeopleReader *reader, int field)
{
    const double *values = reader->fields[field].numbers;
    const uint32_t count = reader->people->count;
    return values != NULL
               ? memcpy(POOL_NEW(reader->pool, double, count), values, count * sizeof *values)
               : NULL;
}

static void read_radii(const PeopleReader *reader)
{
    People *people = reader->people;
    if (!reader->floor.allows_own_radii) {
        if (reader->fields[RADIUS].numbers != NULL)
            text_print(reader->notes, "%s: the column 'radius' is not used in this motion.style\n",
                       people->file);
        return;
    }
    people->radius = keep_numbers(reader, RADIUS);
}

static void read_names(PeopleReader *reader)
{
    People *people = reader->people;
    Pool *pool = reader->pool;
    const NameList routes = name_list_gather(reader->fields[ROUTE].words, people->count, pool);
    people->itinerary = routes.of_row;
    people->itinerary_count = routes.count;
    people->itineraries = routes.count > 0 ? POOL_NEW(pool, Itinerary, routes.count) : NULL;
    for (uint32_t i = 0; i < routes.count; i++)
        people->itineraries[i] = itinerary_from_cell(
            routes.names[i],
            pool_print(pool, "%s:%u", people->file, people->line[routes.first_row[i]]), pool);
    people->populations = name_list_gather(reader->fields[POPULATION].words, people->count, pool);
    people->characters = name_list_gather(reader->fields[CHARACTER].words, people->count, pool);
}

static bool read_traits(PeopleReader *reader)
{
    People *people = reader->people;
    for (int trait = 0; trait < TRAIT_COUNT; trait++) {
        double *scores = people->traits[trait] = keep_numbers(reader, FIRST_TRAIT + trait);
        for (uint32_t row = 0; scores != NULL && row < people->count; row++) {
            if (!trait_rescale(reader->floor.trait_scale, &scores[row], reader->error))
                return table_fail_at(reader->table, row, reader->fields[FIRST_TRAIT + trait].column,
                                     reader->error);
        }
    }
    return true;
}

bool people_read(People *people, const Table *table, PeopleFloor floor, Pool *pool, Text *notes,
                 Error *error)
{
    const size_t rows = table_rows(table);
    if (rows > MAX_AGENTS)
        return FAIL(error, FAULT_DATA, "%s: %zu people are over the limit of %d", table->name, rows,
                    MAX_AGENTS);
    *people = people_anonymous((uint32_t)rows, pool);
    people->file = pool_copy(pool, table->name);
    people->line =
        memcpy(POOL_NEW(pool, uint32_t, rows), table->lines.items, rows * sizeof(uint32_t));
    PeopleReader reader = {people, table, floor, .pool = pool, .notes = notes, .error = error};
    const size_t known = floor.map->sheets != NULL ? FIELD_COUNT
                         : floor.has_later_columns ? LEVEL
                                                   : RADIUS + (size_t)floor.allows_own_radii;
    bool ok = fields_read(table, FIELDS, known, reader.fields, &reader.scratch, notes, error) &&
              read_ids(&reader) && read_points(&reader, X, &people->start) &&
              read_points(&reader, GOAL_X, &people->goal) && read_levels(&reader);
    if (ok) {
        read_speeds(&reader);
        read_radii(&reader);
        read_names(&reader);
        if (floor.has_later_columns) {
            people->sex = appearance_read_sexes(table, &reader.fields[SEX], pool, notes);
            people->age = appearance_read_ages(table, &reader.fields[AGE], pool, notes);
            people->height = appearance_read_heights(table, &reader.fields[HEIGHT], pool, notes);
        }
        people->reaction_time = keep_numbers(&reader, REACTION_TIME);
        people->start_time = keep_numbers(&reader, START_TIME);
        ok = read_traits(&reader) && check_starts_differ(&reader);
    }
    pool_free(&reader.scratch);
    return ok;
}
