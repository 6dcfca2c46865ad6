#include "io/building/objects.h"

#include "base/suggest.h"
#include "io/table/area_table.h"

#include <stdlib.h>

enum { WKT, KIND, HEIGHT, LEVEL, FIELD_COUNT };
enum { MOST_KINDS_NOTED = 8 };

static const Field FIELDS[FIELD_COUNT] = {
    [WKT] = AREA_WKT_FIELD,
    [KIND] = {"kind", .is_words = true, .is_required = true},
    [HEIGHT] = {"height", .low = 0, .high = 1000},
    [LEVEL] = {"level", .is_words = true},
};

// The heights, in metres, are assumed.
static const struct {
    const char *names[5];
    float height;
} KINDS[OBJECT_KIND_COUNT] = {
    [OBJECT_BUILDING] = {{"building", "house"}, 9},
    [OBJECT_WALL] = {{"wall"}, 2},
    [OBJECT_FENCE] = {{"fence", "railing", "barrier"}, 1.1F},
    [OBJECT_HEDGE] = {{"hedge", "bush"}, 1.2F},
    [OBJECT_PILLAR] = {{"pillar", "column"}, 3},
    [OBJECT_WATER] = {{"water", "pond", "pool", "river"}, 0},
    [OBJECT_GRASS] = {{"grass", "park", "lawn"}, 0},
    [OBJECT_ROAD] = {{"road"}, 0},
    [OBJECT_TREE] = {{"tree"}, 8},
    [OBJECT_LAMP] = {{"lamp"}, 3.6F},
    [OBJECT_PLANTER] = {{"planter", "plant"}, 1},
    [OBJECT_FOUNTAIN] = {{"fountain"}, 0.5F},
    [OBJECT_BENCH] = {{"bench", "pew"}, 0.45F},
    [OBJECT_CHAIR] = {{"chair", "seat"}, 0.45F},
    [OBJECT_SOFA] = {{"sofa", "couch"}, 0.42F},
    [OBJECT_BED] = {{"bed"}, 0.5F},
    [OBJECT_TABLE] = {{"table", "desk"}, 0.74F},
    [OBJECT_COUNTER] = {{"counter", "bar", "kiosk", "cabinet", "shelf"}, 1},
    [OBJECT_SCREEN] = {{"screen", "board"}, 1.9F},
    [OBJECT_PLATFORM] = {{"platform", "stage"}, 0.4F},
    [OBJECT_BLOCK] = {{"block", "obstacle"}, 1},
};

typedef struct {
    const Table *table;
    const Building *building;
    FieldValues fields[FIELD_COUNT];
    const char *noted[MOST_KINDS_NOTED];
    size_t noted_count;
    Text *notes;
} ObjectRows;

const char *object_kind_name(ObjectKind kind)
{
    return KINDS[kind].names[0];
}

static void note_unknown(ObjectRows *rows, size_t row, const char *word)
{
    for (size_t i = 0; i < rows->noted_count; i++) {
        if (text_same_name(rows->noted[i], word))
            return;
    }
    if (rows->noted_count == MOST_KINDS_NOTED)
        return;
    rows->noted[rows->noted_count++] = word;
    Suggestion suggestion = {.typed = word};
    for (ObjectKind kind = 0; kind < OBJECT_KIND_COUNT; kind++)
        suggestion_offer(&suggestion, object_kind_name(kind));
    text_print(rows->notes, "%s:%u: the kind '%.60s' is unknown, and is drawn as a plain block; ",
               rows->table->name, rows->table->lines.items[row], word);
    if (suggestion.best != NULL)
        text_print(rows->notes, "did you mean '%s'?\n", suggestion.best);
    else
        text_print(rows->notes, "throng-scenario(5) lists the kinds\n");
}

static ObjectKind kind_in(ObjectRows *rows, size_t row)
{
    const char *word = field_words(&rows->fields[KIND], row);
    for (ObjectKind kind = 0; kind < OBJECT_KIND_COUNT; kind++) {
        const char *const *names = KINDS[kind].names;
        for (size_t i = 0; i < COUNT_OF(KINDS[kind].names) && names[i] != NULL; i++) {
            if (text_same_name(names[i], word))
                return kind;
        }
    }
    note_unknown(rows, row, word);
    return OBJECT_BLOCK;
}

static bool read_level(const ObjectRows *rows, size_t row, uint32_t *level, Error *error)
{
    const char *name = field_words(&rows->fields[LEVEL], row);
    *level = NO_LEVEL;
    return *name == '\0' || rows->building->level_count == 0 ||
           building_find_level(rows->building, name, level, error) ||
           table_fail_at(rows->table, row, rows->fields[LEVEL].column, error);
}

static bool read_row(ObjectRows *rows, size_t row, SiteObjects *objects, Error *error)
{
    const FieldValues *fields = rows->fields;
    Drawing *drawing = &objects->drawing;
    if (*field_words(&fields[KIND], row) == '\0') {
        error_set(error, FAULT_DATA, "the kind is blank; give one, such as building or tree");
        return table_fail_at(rows->table, row, fields[KIND].column, error);
    }
    SiteObject *object = &objects->items[objects->count++];
    *object = (SiteObject){kind_in(rows, row), .first = drawing->parts.count};
    object->height = (float)field_number_or(&fields[HEIGHT], row, KINDS[object->kind].height);
    if (!drawing_add_wkt(drawing, field_words(&fields[WKT], row), error))
        return table_fail_at(rows->table, row, fields[WKT].column, error);
    object->end = drawing->parts.count;
    if (drawing->points.count <= MAX_OBJECT_VERTICES)
        return read_level(rows, row, &object->level, error);
    error_set(error, FAULT_DATA, "over the limit of %d vertices; simplify the objects",
              MAX_OBJECT_VERTICES);
    return table_fail_at(rows->table, row, fields[WKT].column, error);
}

// Objects in degrees, or in another projection, would otherwise just not be seen.
static void note_if_far(const ObjectRows *rows, const Drawing *drawing, Box plan)
{
    const double near = 1000;
    Box all = EMPTY_BOX;
    for (size_t i = 0; i < drawing->points.count; i++)
        all = box_joined(all, (Box){drawing->points.items[i], drawing->points.items[i]});
    const Box around = {{plan.low.x - near, plan.low.y - near},
                        {plan.high.x + near, plan.high.y + near}};
    if (drawing->points.count > 0 && !boxes_meet(all, around))
        text_print(rows->notes,
                   "%s: every object is over %g m from the walkable area; are both in the same "
                   "coordinates?\n",
                   rows->table->name, near);
}

bool objects_read(SiteObjects *objects, const Table *table, const Building *building, Box plan,
                  Text *notes, Error *error)
{
    *objects = (SiteObjects){0};
    if (table_rows(table) > MAX_OBJECTS)
        return FAIL(error, FAULT_DATA, "%s: it lists %zu objects, over the limit of %d",
                    table->name, table_rows(table), MAX_OBJECTS);
    objects->items = NEW(SiteObject, table_rows(table));
    ObjectRows rows = {table, building, .notes = notes};
    Pool pool = {0};
    bool ok = fields_read(table, FIELDS, FIELD_COUNT, rows.fields, &pool, notes, error);
    for (size_t row = 0; ok && row < table_rows(table); row++)
        ok = read_row(&rows, row, objects, error);
    if (ok && rows.fields[LEVEL].words != NULL && building->level_count == 0)
        text_print(notes, "%s: the column 'level' has no effect without world.levels\n",
                   table->name);
    if (ok)
        note_if_far(&rows, &objects->drawing, plan);
    pool_free(&pool);
    return ok;
}

void objects_free(SiteObjects *objects)
{
    free(objects->items);
    drawing_free(&objects->drawing);
    *objects = (SiteObjects){0};
}
