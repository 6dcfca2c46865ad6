// The tables and areas that a trace keeps among its inputs.
#include "base/choice.h"
#include "engine/navigation/on_level.h"
#include "engine/sim/scenario.h"
#include "io/table/area_table.h"
#include "view/scenery/scene_builder.h"

static const float SHORTEST_STRETCH = 0.01F;              // m of a line
static const float FARTHEST_OBJECT = 2 * MAX_PLAN_METRES; // from the middle of the plan

// Objects and levels are stored with their numbers as the user typed them.
bool scene_builder_read_options(SceneBuilder *builder, Error *error)
{
    const char *text = trace_input(&builder->replay->info.header, SETTINGS_INPUT);
    if (text == NULL)
        return true;
    Settings settings = {0};
    bool ok = settings_read_text(&settings, SETTINGS_INPUT, text, error);
    const Setting *setting = ok ? settings_find(&settings, "run", "decimal_mark") : NULL;
    unsigned mark = DECIMAL_AUTO;
    ok = ok && (setting == NULL || choice_parse(setting->value, DECIMAL_NAMES, &mark, error));
    builder->table_options.decimal = mark;
    settings_free(&settings);
    return ok;
}

bool scene_builder_read_table(SceneBuilder *builder, const char *name, const Field *fields,
                              size_t count, FieldValues *values, size_t *rows, Error *error)
{
    const char *text = trace_input(&builder->replay->info.header, name);
    *rows = 0;
    if (text == NULL)
        return true;
    Table table;
    Text notes = {0};
    const bool ok = table_parse(&table, name, text, (TableOptions){0}, error) &&
                    fields_read(&table, fields, count, values, &builder->pool, &notes, error);
    *rows = ok ? table_rows(&table) : 0;
    for (size_t i = 0; ok && i < count; i++) {
        for (size_t row = 0; values[i].words != NULL && row < *rows; row++)
            values[i].words[row] = pool_copy(&builder->pool, values[i].words[row]);
    }
    text_free(&notes);
    table_free(&table);
    return ok;
}

bool scene_builder_read_area(SceneBuilder *builder, const char *name, NamedArea *zone, Error *error)
{
    const char *wkt = name != NULL ? trace_input(&builder->replay->info.header, name) : NULL;
    if (wkt == NULL)
        return true;
    if (!areas_as_wkt(name, wkt, &builder->pool, &wkt, error))
        return false;
    Shape *shape = shape_parse(name, wkt, error);
    if (shape == NULL)
        return false;
    zone->outline = shape_outline(shape, builder->replay->origin, &builder->pool);
    shape_free(shape);
    if (zone->outline.count > 0)
        zone->grid = edge_grid_build(&zone->outline, 1, 4, &builder->pool);
    return true;
}

// Each polygon goes on the level that is named, or else on the one that it touches.
static bool add_polygons(SceneBuilder *builder, const char *name, const char *wkt,
                         const char *level_name, NamedAreas *areas, Error *error)
{
    const SceneMesh *scene = builder->scene;
    uint32_t level = NO_LEVEL;
    if (!table_is_missing(level_name) &&
        !building_find_level(&scene->building, level_name, &level, error))
        return FAIL_AT(error, "%s", name);
    Shape *shape = shape_parse(name, wkt, error);
    if (shape == NULL)
        return false;
    for (size_t i = 0; i < shape_part_count(shape); i++) {
        const Outline outline = shape_part_outline(shape, i, scene->origin, &builder->pool);
        if (outline.count > 0)
            LIST_PUSH(*areas,
                      (NamedArea){outline, edge_grid_build(&outline, 1, 4, &builder->pool),
                                  level != NO_LEVEL ? level : levels_choose(scene, &outline)});
    }
    shape_free(shape);
    return true;
}

bool scene_builder_read_marks(SceneBuilder *builder, const char *name, NamedAreas *areas,
                              Error *error)
{
    static const Field FIELDS[] = {AREA_WKT_FIELD, LEVEL_FIELD};
    const char *text = name != NULL ? trace_input(&builder->replay->info.header, name) : NULL;
    if (text == NULL)
        return true;
    if (!scene_has_levels(builder->scene)) {
        LIST_PUSH(*areas, (NamedArea){.level = 0});
        return scene_builder_read_area(builder, name, &areas->items[areas->count - 1], error);
    }
    if (!is_area_table(text))
        return add_polygons(builder, name, text, "", areas, error);
    FieldValues values[COUNT_OF(FIELDS)];
    size_t rows;
    bool ok =
        scene_builder_read_table(builder, name, FIELDS, COUNT_OF(FIELDS), values, &rows, error);
    for (size_t row = 0; ok && row < rows; row++)
        ok = add_polygons(builder, name, field_words(&values[0], row), field_words(&values[1], row),
                          areas, error);
    return ok;
}

bool scene_builder_read_terrain(SceneBuilder *builder, Error *error)
{
    SceneMesh *scene = builder->scene;
    const char *text = trace_input(&builder->replay->info.header, TERRAIN_INPUT);
    if (text == NULL || scene_has_levels(scene))
        return true;
    Terrain terrain;
    Pool scratch = {0};
    const bool ok = terrain_parse(&terrain, TERRAIN_INPUT, text, &scratch, error);
    if (ok) {
        scene->relief = relief_of(&terrain, scene->origin, &scene->floor, &scene->pool);
        scene->ground = scene->relief.lowest;
    }
    pool_free(&scratch);
    return ok;
}

// A line's edges are in its own order, and a point is one edge of no length.
static Outline shape_of_part(const Drawing *drawing, size_t index, Point origin, Pool *pool)
{
    const DrawnPart *part = &drawing->parts.items[index];
    if (part->kind == DRAWN_SHELL)
        return drawing_outline(drawing, index, origin, pool);
    const Point *points = drawing->points.items + part->first;
    Vec2 last = point_to_local(points[0], origin);
    Outline shape = {POOL_NEW(pool, Edge, part->count), .low = last, .high = last};
    if (part->kind == DRAWN_POINT)
        shape.edges[shape.count++] = (Edge){last, last};
    for (size_t i = 1; i < part->count; i++) {
        const Vec2 next = point_to_local(points[i], origin);
        if (vec_distance(last, next) < SHORTEST_STRETCH)
            continue;
        shape.edges[shape.count++] = (Edge){last, next};
        shape.low = vec_min(shape.low, next);
        shape.high = vec_max(shape.high, next);
        last = next;
    }
    return shape;
}

static bool is_within_sight(const Outline *shape)
{
    const Vec2 farthest = vec_max(vec_scale(shape->low, -1), shape->high);
    return max_float(farthest.x, farthest.y) < FARTHEST_OBJECT;
}

static void take_parts(SceneBuilder *builder, const SiteObject *object, const Drawing *drawing)
{
    for (size_t i = object->first; i < object->end; i++) {
        const DrawnPartKind form = drawing->parts.items[i].kind;
        if (form == DRAWN_HOLE)
            continue;
        const Outline shape = shape_of_part(drawing, i, builder->scene->origin, &builder->pool);
        if (shape.count == 0 || (form == DRAWN_SHELL && !(shape.area > 0)) ||
            !is_within_sight(&shape))
            continue;
        const uint32_t level =
            object->level != NO_LEVEL ? object->level : levels_choose(builder->scene, &shape);
        LIST_PUSH(builder->objects,
                  (SceneObject){object->kind, form, object->height, level, shape});
    }
}

bool scene_builder_read_objects(SceneBuilder *builder, Error *error)
{
    const SceneMesh *scene = builder->scene;
    const char *text = trace_input(&builder->replay->info.header, OBJECTS_INPUT);
    if (text == NULL)
        return true;
    const Box plan = {point_from_local(scene->floor.low, scene->origin),
                      point_from_local(scene->floor.high, scene->origin)};
    Table table;
    SiteObjects objects = {0};
    Text notes = {0};
    const bool ok = table_parse(&table, OBJECTS_INPUT, text, builder->table_options, error) &&
                    objects_read(&objects, &table, &scene->building, plan, &notes, error);
    for (size_t i = 0; ok && i < objects.count; i++)
        take_parts(builder, &objects.items[i], &objects.drawing);
    text_free(&notes);
    objects_free(&objects);
    table_free(&table);
    return ok;
}
