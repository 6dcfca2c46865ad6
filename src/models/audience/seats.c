#include "models/audience/seats.h"

#include "engine/sim/spatial_hash.h"
#include "io/table/fields.h"

static bool refuse(const Scenario *scenario, const char *key, const char *why, Error *error)
{
    error_set(error, FAULT_DATA, "%s", why);
    return scenario_fail_at(scenario, "audience", key, error);
}

bool seats_check(const Scenario *scenario, Error *error)
{
    const AudienceSettings *settings = scenario->model_settings;
    if (isnan(settings->speaker_x) != isnan(settings->speaker_y))
        return refuse(scenario, isnan(settings->speaker_x) ? "speaker_y" : "speaker_x",
                      "give both speaker_x and speaker_y, or neither", error);
    if (settings->seats != NULL && scenario->crowd.people != NULL)
        return refuse(scenario, "seats", "crowd.people also lists the members; leave one out",
                      error);
    if ((uint64_t)settings->rows * settings->columns > MAX_AGENTS) {
        error_set(error, FAULT_DATA, "%u rows of %u are over the limit of %d members",
                  settings->rows, settings->columns, MAX_AGENTS);
        return scenario_fail_at(scenario, "audience", "rows", error);
    }
    return true;
}

static bool check_whole(const Table *table, const FieldValues *field, Error *error)
{
    for (size_t row = 0; field->numbers != NULL && row < table_rows(table); row++) {
        if (field->numbers[row] != floor(field->numbers[row])) {
            error_set(error, FAULT_DATA,
                      "give every seat a whole number here, or leave the column out");
            return table_fail_at(table, row, field->column, error);
        }
    }
    return true;
}

enum { X, Y, ID, ROW, COLUMN, Z, FIELD_COUNT };
enum { HIGHEST_SEAT = 200 }; // m

// The people reader checks the ids and the points. Its notes are about walkers, and are dropped.
static bool read_rows(Scenario *scenario, const Table *table, FieldValues *values, Error *error)
{
    static const Field FIELDS[FIELD_COUNT] = {
        [X] = {"x", .is_required = true, .low = -INFINITY, .high = INFINITY},
        [Y] = {"y", .is_required = true, .low = -INFINITY, .high = INFINITY},
        [ID] = {"id", .is_words = true},
        [ROW] = {"row", .low = 0, .high = MAX_AGENTS},
        [COLUMN] = {"column", "seat", .low = 0, .high = MAX_AGENTS},
        [Z] = {"z", .low = 0, .high = HIGHEST_SEAT}};
    // Runs of the first edition left a column z unread.
    const size_t fields = scenario->run.edition >= EDITION_0_3 ? FIELD_COUNT : Z;
    const PeopleFloor floor = {&scenario->world.roadmap, scenario->world.origin,
                               .max_speed = INFINITY};
    People people;
    Text dropped = {0};
    const bool ok =
        fields_read(table, FIELDS, fields, values, &scenario->pool, &scenario->notes, error) &&
        check_whole(table, &values[ROW], error) && check_whole(table, &values[COLUMN], error) &&
        people_read(&people, table, floor, &scenario->pool, &dropped, error);
    text_free(&dropped);
    if (ok) {
        scenario_size_crowd(scenario, people.count);
        scenario->people = people;
        scenario->people.start_time = NULL;
    }
    return ok;
}

static bool read_seats(Scenario *scenario, const char *path, FieldValues *values, Error *error)
{
    Table table;
    const bool ok = scenario_table(scenario, "audience.seats", path, &table, error) &&
                    read_rows(scenario, &table, values, error);
    table_free(&table);
    return ok;
}

// Nobody can step aside, so bodies that overlap would do so for the whole run.
static bool check_given(const Scenario *scenario, Pool *scratch, Error *error)
{
    const People *people = &scenario->people;
    const float reach = 2 * scenario->world.roadmap.radius - OVERLAP_DEPTH;
    SpatialHash taken = spatial_hash_create(people->start, people->count, reach, scratch);
    for (uint32_t member = 0; member < people->count; member++) {
        if (!is_given(people->start, member)) {
            error_set(error, FAULT_DATA,
                      "has no seat; give x and y for everyone, or leave both columns out");
            return people_fail_at(people, member, error);
        }
        const uint32_t other = spatial_hash_nearest(&taken, people->start[member]);
        if (other != VACANT) {
            error_set(error, FAULT_DATA,
                      "overlaps person %d on line %u; move one of them, or lower crowd.radius",
                      people->id[other], people->line[other]);
            return people_fail_at(people, member, error);
        }
        spatial_hash_add(&taken, member);
    }
    return true;
}

static bool take_given(Scenario *scenario, const FieldValues *values, Seating *seating,
                       Error *error)
{
    const AudienceSettings *settings = scenario->model_settings;
    const People *people = &scenario->people;
    Pool scratch = {0};
    const bool ok = check_given(scenario, &scratch, error);
    pool_free(&scratch);
    if (!ok || !room_place_speaker(scenario, people->start, &seating->speaker, error))
        return false;
    if (settings->rows > 0 || settings->columns > 0)
        text_print(&scenario->notes,
                   "%s gives the seats, so audience.rows and columns are not used\n", people->file);
    seating->seats = POOL_NEW(&scenario->pool, Seat, people->count);
    for (uint32_t member = 0; member < people->count; member++)
        seating->seats[member] =
            (Seat){people->start[member], field_number_or(&values[ROW], member, 0),
                   field_number_or(&values[COLUMN], member, 0)};
    rows_number(scenario, seating, values[ROW].numbers != NULL, values[COLUMN].numbers != NULL);
    return true;
}

static bool lay_out(Scenario *scenario, Seating *seating, Error *error)
{
    const AudienceSettings *settings = scenario->model_settings;
    const uint32_t block = settings->rows * settings->columns;
    if (fmin(settings->seat_spacing, settings->row_spacing) < 2 * scenario->crowd.radius)
        return refuse(scenario,
                      settings->seat_spacing <= settings->row_spacing ? "seat_spacing"
                                                                      : "row_spacing",
                      "the bodies would overlap; make it at least twice crowd.radius", error);
    if (block > 0 && scenario->crowd.people == NULL)
        scenario_size_crowd(scenario, block);
    else if (block > 0 && block != scenario->people.count)
        return refuse(
            scenario, "rows",
            "rows times columns is not the number in crowd.people; leave one of the two out",
            error);
    if (settings->rows > scenario->people.count)
        return refuse(scenario, "rows",
                      "there are more rows than members; lower it, or set audience.columns too",
                      error);
    seating->seats = POOL_NEW(&scenario->pool, Seat, scenario->people.count);
    return room_place_speaker(scenario, NULL, &seating->speaker, error) &&
           rows_lay_out(scenario, seating, error);
}

// A seat's own z overrules the rise of its row.
static bool rake(Scenario *scenario, const Seating *seating, const FieldValues *z, Error *error)
{
    const AudienceSettings *settings = scenario->model_settings;
    const uint32_t count = scenario->people.count;
    const double rise = isnan(settings->row_rise) ? 0 : settings->row_rise;
    double front = INFINITY;
    for (uint32_t member = 0; member < count; member++)
        front = fmin(front, seating->seats[member].row);
    float *heights = POOL_NEW(&scenario->pool, float, count);
    uint32_t given = 0;
    for (uint32_t member = 0; member < count; member++) {
        const double row = seating->seats[member].row;
        heights[member] = (float)field_number_or(z, member, rise * (row - front));
        given += isnan(field_number_or(z, member, NAN)) ? 0U : 1U;
        if (heights[member] > HIGHEST_SEAT) {
            error_set(error, FAULT_DATA,
                      "row %g would be %g m up, over the limit of %d m; lower the rise", row,
                      heights[member], HIGHEST_SEAT);
            return scenario_fail_at(scenario, "audience", "row_rise", error);
        }
        if (heights[member] > 0)
            scenario->seat_heights = heights;
    }
    if (rise > 0 && given == count)
        text_print(&scenario->notes, "%s gives every seat's z, so audience.row_rise is not used\n",
                   scenario->people.file);
    return true;
}

bool seats_prepare(Scenario *scenario, Seating *seating, Error *error)
{
    const AudienceSettings *settings = scenario->model_settings;
    FieldValues values[FIELD_COUNT] = {0};
    if (settings->seats != NULL && !read_seats(scenario, settings->seats, values, error))
        return false;
    if (scenario->people.start_time != NULL)
        text_print(&scenario->notes,
                   "%s: an audience sits from the start, so start_time is not used\n",
                   scenario->people.file);
    scenario->people.start_time = NULL;
    if (!(scenario->people.start != NULL ? take_given(scenario, values, seating, error)
                                         : lay_out(scenario, seating, error)) ||
        !rake(scenario, seating, &values[Z], error))
        return false;
    const Point speaker = point_from_local(seating->speaker, scenario->world.origin);
    LIST_PUSH(scenario->inputs,
              (TraceInput){"speaker",
                           pool_print(&scenario->pool, "x,y\n%.3f,%.3f\n", speaker.x, speaker.y)});
    return true;
}
