// The tables and areas that a trace keeps among its inputs.
#include "io/table/area_table.h"
#include "view/scenery/scene_builder.h"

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
