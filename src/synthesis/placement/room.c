#include "synthesis/placement/room.h"

#include "io/table/fields.h"

enum { NAME, WKT, HEIGHT, SUPPORTS, HEADING, FIELD_COUNT };

static const Field FIELDS[] = {
    [NAME] = {"name", .is_words = true, .is_required = true},
    [WKT] = {"wkt", "geometry", .is_words = true, .is_required = true},
    [HEIGHT] = {"height", .low = -100, .high = 9000},
    [SUPPORTS] = {"supports", .is_words = true, .is_required = true},
    [HEADING] = {"heading", .low = -720, .high = 720},
};

// Furniture above this is no place to sit or lie, and suggests centimetres.
static const double HIGHEST_SEAT = 10;

typedef struct {
    Table table;
    FieldValues values[FIELD_COUNT];
    Pool *pool;
} RoomReader;

static bool find_floor(const RoomReader *reading, size_t *floor_row, Error *error)
{
    const Table *table = &reading->table;
    *floor_row = SIZE_MAX;
    for (size_t row = 0; row < table_rows(table); row++) {
        if (!text_same_name(field_words(&reading->values[NAME], row), "floor"))
            continue;
        if (*floor_row != SIZE_MAX) {
            error_set(error, FAULT_DATA, "this is a second 'floor'; join them as a MULTIPOLYGON");
            return table_fail_at(table, row, reading->values[NAME].column, error);
        }
        *floor_row = row;
    }
    return *floor_row != SIZE_MAX ||
           FAIL(error, FAULT_DATA, "%s: no row is named 'floor'; add one with the room's outline",
                table->name);
}

static bool parse_supports(const char *cell, Furniture *piece, Pool *pool, Error *error)
{
    static const char SEPARATORS[] = " \t\n,;|/+";
    if (table_is_missing(cell) || text_same_name(cell, "none") || text_same_name(cell, "-"))
        return true;
    char *rest = NULL;
    for (const char *word = strtok_r(pool_copy(pool, cell), SEPARATORS, &rest); word != NULL;
         word = strtok_r(NULL, SEPARATORS, &rest)) {
        Posture posture;
        if (!posture_parse(word, &posture, error))
            return false;
        piece->supports[posture] = true;
    }
    return true;
}

static bool read_footprint(const RoomReader *reading, size_t row, Room *room, Furniture *piece,
                           Error *error)
{
    Shape *shape = shape_parse(piece->name, field_words(&reading->values[WKT], row), error);
    if (shape == NULL)
        return false;
    if (piece == room_floor(room)) {
        room->origin = shape_origin(shape);
        room->floor_wkt = shape_wkt(shape, reading->pool);
    }
    piece->footprint = footprint_of(shape, room->origin, reading->pool);
    shape_free(shape);
    return boxes_meet(piece->footprint.box, room_floor(room)->footprint.box) ||
           FAIL(error, FAULT_DATA, "'%.60s' lies outside the floor", piece->name);
}

static bool check_height(const Room *room, const Furniture *piece, Error *error)
{
    const double above = piece->height - room_floor(room)->height;
    if (isnan(above))
        return FAIL(error, FAULT_DATA, "'%.60s' needs a height, in metres", piece->name);
    return above <= HIGHEST_SEAT ||
           !(piece->supports[POSTURE_SIT] || piece->supports[POSTURE_LIE]) ||
           FAIL(error, FAULT_DATA,
                "'%.60s' is %g m above the floor, over the limit of %g m for a "
                "seat or bed; is that in metres?",
                piece->name, above, HIGHEST_SEAT);
}

static bool read_piece(const RoomReader *reading, size_t row, Room *room, Furniture *piece,
                       Error *error)
{
    const FieldValues *values = reading->values;
    const Table *table = &reading->table;
    piece->name = pool_copy(reading->pool, field_words(&values[NAME], row));
    piece->height = field_number_or(&values[HEIGHT], row, piece == room_floor(room) ? 0 : NAN);
    piece->kind = piece_kind(piece->name);
    piece->is_solid = piece_is_named_obstacle(piece->name);
    piece->has_heading = !isnan(field_number_or(&values[HEADING], row, NAN));
    piece->heading = degrees_wrapped(field_number_or(&values[HEADING], row, 0));
    if (!parse_supports(field_words(&values[SUPPORTS], row), piece, reading->pool, error))
        return table_fail_at(table, row, values[SUPPORTS].column, error);
    if (!read_footprint(reading, row, room, piece, error))
        return table_fail_at(table, row, values[WKT].column, error);
    return check_height(room, piece, error) ||
           FAIL_AT(error, "%s:%u", table->name, table->lines.items[row]);
}

static bool read_pieces(const RoomReader *reading, Room *room, Error *error)
{
    size_t floor_row;
    if (!find_floor(reading, &floor_row, error))
        return false;
    Furniture *pieces = POOL_NEW(reading->pool, Furniture, table_rows(&reading->table));
    room->pieces = pieces;
    if (!read_piece(reading, floor_row, room, &pieces[room->count++], error))
        return false;
    pieces[0].supports[POSTURE_STAND] = true;
    for (size_t row = 0; row < table_rows(&reading->table); row++) {
        if (row != floor_row && !read_piece(reading, row, room, &pieces[room->count++], error))
            return false;
    }
    Box *boxes = POOL_NEW(reading->pool, Box, room->count);
    for (size_t i = 0; i < room->count; i++)
        boxes[i] = pieces[i].footprint.box;
    room->box_index = box_index_of(boxes, room->count, reading->pool);
    return true;
}

// Another table's `heading` may be a title or a compass point, and was unread in version 0.2.0.
static bool read_fields(RoomReader *reading, Text *notes, Error *error)
{
    const Table *table = &reading->table;
    Error of_heading;
    if (fields_read(table, FIELDS, FIELD_COUNT, reading->values, reading->pool, notes, &of_heading))
        return true;
    reading->values[HEADING] = (FieldValues){.column = NO_COLUMN};
    if (!fields_read(table, FIELDS, HEADING, reading->values, reading->pool, notes, error))
        return false;
    text_print(notes, "%s; headings are used only if all are in degrees\n", of_heading.message);
    return true;
}

bool room_parse(Room *room, const char *name, const char *text, Pool *pool, Text *notes,
                Error *error)
{
    RoomReader reading = {.pool = pool};
    *room = (Room){.name = pool_copy(pool, name)};
    const bool ok = table_parse(&reading.table, name, text, (TableOptions){0}, error) &&
                    read_fields(&reading, notes, error) && read_pieces(&reading, room, error);
    table_free(&reading.table);
    return ok;
}

const Furniture *room_top(const Room *room, Point point)
{
    const Furniture *top = room_floor(room);
    if (!footprint_contains(&top->footprint, point))
        return NULL;
    for (const NearbyBox *near = box_index_near(&room->box_index, point); near->gap < 0; near++) {
        const Furniture *piece = &room->pieces[near->index];
        if (near->index > 0 && (top == room_floor(room) || piece->height >= top->height) &&
            footprint_contains(&piece->footprint, point))
            top = piece;
    }
    return top;
}
