// Reads the waypoint graph from a table.
#include "base/number.h"
#include "base/suggest.h"
#include "engine/navigation/on_level.h"
#include "engine/navigation/waypoints.h"
#include "io/table/fields.h"

#include <stdlib.h>

enum { ID, X, Y, RADIUS, ATTRACTIVENESS, KIND, NEIGHBOURS, LEVEL, FIELD_COUNT };

static const Field FIELDS[FIELD_COUNT] = {
    [ID] = {"id", .is_words = true},
    [X] = {"x", .is_required = true, .low = -INFINITY, .high = INFINITY},
    [Y] = {"y", .is_required = true, .low = -INFINITY, .high = INFINITY},
    [RADIUS] = {"radius", .low = 0, .high = 1000},
    [ATTRACTIVENESS] = {"attractiveness", .low = 0, .high = 1e9},
    [KIND] = {"kind", .is_words = true},
    [NEIGHBOURS] = {"neighbours", .alias = "neighbors", .is_words = true},
    [LEVEL] = LEVEL_FIELD,
};

static const double DEFAULT_RADIUS = 2;

typedef struct {
    Waypoints *waypoints;
    const Table *table;
    FieldValues fields[FIELD_COUNT];
    double *numeric_ids; // NAN for an id that is a word
    Text *notes;
    Error *error;
} WaypointsReader;

static bool fail_at(const WaypointsReader *reader, size_t row, int field)
{
    return table_fail_at(reader->table, row, reader->fields[field].column, reader->error);
}

// Ids that are numbers match by value, since a spreadsheet may turn 3 into 3.0.
static bool find_id(const WaypointsReader *reader, const char *id, uint32_t *index)
{
    double number = NAN;
    const bool is_number = number_parse(id, &number);
    for (*index = 0; *index < reader->waypoints->list.count; ++*index) {
        if (is_number ? reader->numeric_ids[*index] == number
                      : text_same_name(reader->waypoints->list.items[*index].id, id))
            return true;
    }
    return false;
}

static bool read_id(WaypointsReader *reader, size_t row, Waypoint *waypoint)
{
    Text id = {0};
    if (reader->fields[ID].column == NO_COLUMN)
        text_print(&id, "%zu", row);
    else
        text_print(&id, "%s", field_words(&reader->fields[ID], row));
    waypoint->id = pool_adopt(&reader->waypoints->pool, id.bytes);
    if (!number_parse(waypoint->id, &reader->numeric_ids[row]))
        reader->numeric_ids[row] = NAN;
    uint32_t earlier = 0;
    if (id.length == 0)
        error_set(reader->error, FAULT_DATA, "the id is blank");
    else if (find_id(reader, waypoint->id, &earlier))
        error_set(reader->error, FAULT_DATA, "the id '%.60s' is also on line %u", waypoint->id,
                  reader->table->lines.items[earlier]);
    else
        return true;
    return fail_at(reader, row, ID);
}

static bool read_waypoint(WaypointsReader *reader, size_t row, PathSearch *search, Point origin)
{
    const FieldValues *fields = reader->fields;
    const Point centre = {fields[X].numbers[row], fields[Y].numbers[row]};
    const char *kind = field_words(&fields[KIND], row);
    Waypoint waypoint = {.centre = point_to_local(centre, origin),
                         .radius = (float)field_number_or(&fields[RADIUS], row, DEFAULT_RADIUS),
                         .attractiveness = field_number_or(&fields[ATTRACTIVENESS], row, 1),
                         .is_stop = text_same_name(kind, "stop")};
    if (!read_id(reader, row, &waypoint))
        return false;
    if (!waypoint.is_stop && !table_is_missing(kind) && !text_same_name(kind, "normal")) {
        error_set(reader->error, FAULT_DATA, "'%.60s' is neither stop nor normal", kind);
        return fail_at(reader, row, KIND);
    }
    const LevelGiven level = {field_words(&fields[LEVEL], row), reader->table->name, reader->notes};
    if (!point_onto_level(search->map->sheets, level, &waypoint.centre, reader->error))
        return FAIL_AT(reader->error, "%s:%u: waypoint '%.60s'", reader->table->name,
                       reader->table->lines.items[row], waypoint.id);
    const char *problem = NULL;
    if (!roadmap_step_inside(search->map, &waypoint.centre))
        problem = roadmap_where_off_floor(search->map, waypoint.centre);
    else if (!roadmap_make_room(search->map, &waypoint.centre))
        problem = "is in a gap too narrow for this radius";
    else if (row > 0 && !search_can_reach(search, reader->waypoints->list.items[row - 1].centre,
                                          waypoint.centre))
        problem = "is unreachable from the waypoints above it, for this radius";
    if (problem != NULL)
        return FAIL(reader->error, FAULT_DATA, "%s:%u: waypoint '%.60s' at (%.12g, %.12g) %s",
                    reader->table->name, reader->table->lines.items[row], waypoint.id, centre.x,
                    centre.y, problem);
    LIST_PUSH(reader->waypoints->list, waypoint);
    return true;
}

static bool join_named(WaypointsReader *reader, uint32_t row, const char *id)
{
    uint32_t other = 0;
    if (find_id(reader, id, &other)) {
        waypoints_join(reader->waypoints, row, other);
        return true;
    }
    Suggestion suggestion = {.typed = id};
    for (size_t i = 0; i < reader->waypoints->list.count; i++)
        suggestion_offer(&suggestion, reader->waypoints->list.items[i].id);
    error_set(reader->error, FAULT_DATA, "no waypoint has the id '%.60s'", id);
    suggestion_append(&suggestion, reader->error);
    return fail_at(reader, row, NEIGHBOURS);
}

// Spaces part the ids too, unless the whole of a piece is itself an id.
static bool read_neighbours(WaypointsReader *reader, uint32_t row)
{
    const char *cell = field_words(&reader->fields[NEIGHBOURS], row);
    char *rest = pool_copy(&reader->waypoints->pool, table_is_missing(cell) ? "" : cell);
    while (rest != NULL) {
        char *piece = text_trim_in_place(strsep(&rest, ";|,\n"));
        uint32_t ignored = 0;
        const char *separators = find_id(reader, piece, &ignored) ? "" : " \t";
        while (piece != NULL) {
            const char *id = strsep(&piece, separators);
            if (*id != '\0' && !join_named(reader, row, id))
                return false;
        }
    }
    return true;
}

static bool check_graph(const WaypointsReader *reader, const Roadmap *map, Text *notes)
{
    Waypoints *waypoints = reader->waypoints;

    size_t lonely = 0;
    size_t last_lonely = 0;
    for (size_t i = 0; i < waypoints->list.count; i++) {
        if (waypoints->list.items[i].neighbours.count == 0) {
            lonely++;
            last_lonely = i;
        }
    }
    if (lonely == waypoints->list.count) {
        text_print(notes, "%s: no neighbours are given, so nearby waypoints are joined\n",
                   reader->table->name);
        waypoints_join_nearby(waypoints, map);
    } else if (lonely > 0) {
        error_set(reader->error, FAULT_DATA,
                  "waypoint '%.60s' has no neighbour, so nobody could leave it; name one",
                  waypoints->list.items[last_lonely].id);
        return fail_at(reader, last_lonely, NEIGHBOURS);
    }
    const uint32_t apart = waypoints_first_apart(waypoints);
    if (apart != 0)
        text_print(notes,
                   "%s: no chain of neighbours leads from '%.60s' to '%.60s', so only the random "
                   "strategy crosses between them; is a link missing?\n",
                   reader->table->name, waypoints->list.items[0].id,
                   waypoints->list.items[apart].id);
    return true;
}

bool waypoints_read(Waypoints *waypoints, const Table *table, const Roadmap *map, Point origin,
                    Text *notes, Error *error)
{
    const size_t rows = table_rows(table);
    if (rows > MAX_WAYPOINTS)
        return FAIL(error, FAULT_DATA, "%s: %zu waypoints are over the limit of %d", table->name,
                    rows, MAX_WAYPOINTS);
    Pool scratch = {0};
    WaypointsReader reader = {waypoints, table, .numeric_ids = POOL_NEW(&scratch, double, rows),
                              .notes = notes, .error = error};
    waypoints->sheets = map->sheets;
    PathSearch search = {.map = map};
    bool ok = fields_read(table, FIELDS, map->sheets != NULL ? FIELD_COUNT : LEVEL, reader.fields,
                          &scratch, notes, error);
    for (size_t row = 0; ok && row < rows; row++)
        ok = read_waypoint(&reader, row, &search, origin);
    for (uint32_t row = 0; ok && row < rows; row++)
        ok = read_neighbours(&reader, row);
    ok = ok && check_graph(&reader, map, notes);
    search_free(&search);
    pool_free(&scratch);
    return ok;
}
