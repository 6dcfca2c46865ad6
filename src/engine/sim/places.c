#include "engine/sim/places.h"

#include "engine/sim/area_rows.h"

enum { NAME, WKT, WAIT, SERVERS, SPEED_FACTOR, LEVEL, FIELD_COUNT };

static const Field FIELDS[FIELD_COUNT] = {
    [NAME] = {"name", .is_words = true, .is_required = true},
    [WKT] = AREA_WKT_FIELD,
    [WAIT] = {"wait", .low = 0, .high = 1e6},
    [SERVERS] = {"servers", .low = 0, .high = MAX_SERVERS},
    [SPEED_FACTOR] = {"speed_factor", "speed factor", .low = 0.01, .high = 4},
    [LEVEL] = LEVEL_FIELD,
};

static bool read_area(const Table *table, const FieldValues *fields, size_t row, PlacesFloor floor,
                      Pool *pool, Text *notes, Place *place, Error *error)
{
    const FieldValues *cells = &fields[WKT];
    Shape *shape = area_rows_shape(table, cells, &fields[LEVEL], row, floor.sheets, notes, error);
    if (shape == NULL)
        return false;
    place->drawn = (Target){place->name, .area = shape_outline(shape, floor.origin, pool)};
    target_prepare(&place->drawn, NULL, pool);
    const bool ok = shape_exit_area(shape, floor.shape, floor.clearance, floor.origin, pool,
                                    &place->standing_area, error);
    shape_free(shape);
    if (ok)
        return true;
    error_set(error, FAULT_DATA,
              "the place '%s' is unreachable: it, or a part of it, is outside the walkable area or "
              "too narrow for crowd.radius; move or widen it",
              place->name);
    return table_fail_at(table, row, cells->column, error);
}

static bool read_numbers(const Table *table, const FieldValues *fields, size_t row, Place *place,
                         Error *error)
{
    const double servers = field_number_or(&fields[SERVERS], row, 0);
    place->servers = (uint32_t)servers;
    place->wait = field_number_or(&fields[WAIT], row, 0);
    place->speed_factor = (float)field_number_or(&fields[SPEED_FACTOR], row, 1);
    if (servers != place->servers)
        error_set(error, FAULT_DATA, "'%s' has %g servers; give a whole number", place->name,
                  servers);
    else if (servers > 0 && place->wait == 0)
        error_set(error, FAULT_DATA,
                  "'%s' has servers but no wait; put the seconds that serving one person takes in "
                  "the column 'wait'",
                  place->name);
    else
        return true;
    return table_fail_at(table, row, fields[SERVERS].column, error);
}

bool places_read(Places *places, const Table *table, PlacesFloor floor, Pool *pool, Text *notes,
                 Error *error)
{
    FieldValues fields[FIELD_COUNT] = {0};
    const char **names = NULL;
    if (!fields_read(table, FIELDS, floor.sheets != NULL ? FIELD_COUNT : LEVEL, fields, pool, notes,
                     error) ||
        !area_rows_check_count(table, MAX_PLACES, "places", error) ||
        !area_rows_names(table, &fields[NAME], false, pool, &names, error))
        return false;
    const uint32_t count = (uint32_t)table_rows(table);
    *places = (Places){POOL_NEW(pool, Place, count), count, POOL_NEW(pool, const Target *, count),
                       POOL_NEW(pool, float, count), 0};
    for (uint32_t row = 0; row < count; row++) {
        Place *place = &places->items[row];
        *place = (Place){names[row], .line = table->lines.items[row]};
        if (!read_area(table, fields, row, floor, pool, notes, place, error) ||
            !read_numbers(table, fields, row, place, error))
            return false;
        if (place->speed_factor != 1) {
            places->speed_areas[places->speed_area_count] = &place->drawn;
            places->speed_factors[places->speed_area_count++] = place->speed_factor;
        }
    }
    return true;
}
