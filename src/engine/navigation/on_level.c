#include "engine/navigation/on_level.h"

#include "engine/navigation/sheets_layout.h"
#include "math/geometry/moved_wkt.h"

// m. Levels that are no farther than this beyond the nearest are as near.
static const double AS_NEAR = 0.02;

static bool is_named(LevelGiven level)
{
    return level.name != NULL && !table_is_missing(level.name);
}

static bool find_named(const Sheets *sheets, const char *name, uint32_t *sheet, Error *error)
{
    if (building_find_level(&sheets->building, name, sheet, error))
        return true;
    for (uint32_t flight = 0; flight < sheets->building.flight_count; flight++) {
        *sheet = sheets->level_count + flight;
        if (sheets->building.flights[flight].has_name &&
            text_same_name(sheets->building.flights[flight].name, name))
            return true;
    }
    return false;
}

static void note_guess(LevelGiven level, const char *chosen)
{
    if (level.notes == NULL)
        return;
    Text note = {0};
    text_print(
        &note,
        "%s: something in it lies on several levels and names none, so it is put on level '%.60s', "
        "whose elevation is nearest to 0; to choose, use a table with a column `level`\n",
        level.file, chosen);
    if (strstr(text_string(level.notes), note.bytes) == NULL)
        text_add(level.notes, note.bytes, note.length);
    text_free(&note);
}

static uint32_t nearest_sheet(const Sheets *sheets, LevelGiven level, const double *distances)
{
    const Level *levels = sheets->building.levels;
    uint32_t nearest = 0;
    for (uint32_t sheet = 1; sheet < sheets_count(sheets); sheet++)
        nearest = distances[sheet] < distances[nearest] ? sheet : nearest;
    const double within = distances[nearest] + AS_NEAR;
    uint32_t as_near = 0;
    for (uint32_t sheet = 0; sheet < sheets->level_count; sheet++) {
        if (distances[sheet] <= within &&
            (as_near++ == 0 || fabs(levels[sheet].elevation) < fabs(levels[nearest].elevation)))
            nearest = sheet;
    }
    if (as_near > 1)
        note_guess(level, levels[nearest].name);
    return nearest;
}

static double distance_to(const Polyline *area, Point point)
{
    return polyline_contains(area, point) ? 0 : polyline_distance(area, point);
}

bool sheet_for_point(const Sheets *sheets, LevelGiven level, Point point, uint32_t *sheet,
                     Error *error)
{
    if (is_named(level))
        return find_named(sheets, level.name, sheet, error);
    double distances[MAX_LEVELS + MAX_FLIGHTS] = {0};
    for (uint32_t i = 0; i < sheets_count(sheets); i++)
        distances[i] = distance_to(&sheets->items[i].area, point);
    *sheet = nearest_sheet(sheets, level, distances);
    return true;
}

static Box reach_of(const Sheet *sheet)
{
    return (Box){{sheet->area.low.x - SHEET_MARGIN, sheet->area.low.y - SHEET_MARGIN},
                 {sheet->area.high.x + SHEET_MARGIN, sheet->area.high.y + SHEET_MARGIN}};
}

bool point_onto_level(const Sheets *sheets, LevelGiven level, Vec2 *point, Error *error)
{
    if (sheets == NULL)
        return true;
    const Point at = point_from_local(*point, sheets->origin);
    uint32_t index = 0;
    if (!sheet_for_point(sheets, level, at, &index, error))
        return false;
    const Sheet *sheet = &sheets->items[index];
    if (distance_to(&sheet->area, at) > AS_NEAR)
        return FAIL(error, FAULT_DATA, "(%.3f, %.3f) is outside the walkable area%s", at.x, at.y,
                    is_named(level) ? sheet->where : " of every level");
    *point = vec_add(*point, sheet->offset);
    const Portal *portal = sheets_portal_behind(sheets, *point);
    if (portal != NULL)
        *point = vec_add(*point, portal->shift);
    return true;
}

const char *sheet_name_at(const Sheets *sheets, Vec2 point)
{
    const uint32_t sheet = sheet_at(sheets, point);
    return sheet < sheets->level_count ? sheets->building.levels[sheet].name
                                       : sheets->building.flights[sheet - sheets->level_count].name;
}

// Flights are left out: people would pass an area there without entering it, near the ends.
static uint32_t level_for_part(const Sheets *sheets, LevelGiven level, const Shape *shape,
                               size_t part)
{
    double distances[MAX_LEVELS + MAX_FLIGHTS] = {0};
    for (uint32_t i = 0; i < sheets_count(sheets); i++)
        distances[i] = i < sheets->level_count
                           ? shape_part_distance(shape, part, sheets->items[i].shape)
                           : INFINITY;
    return nearest_sheet(sheets, level, distances);
}

static bool print_moved(const Sheets *sheets, LevelGiven level, WithoutLevel without,
                        const Shape *shape, Text *wkt, Error *error)
{
    uint32_t chosen = NO_LEVEL;
    if (is_named(level) && !building_find_level(&sheets->building, level.name, &chosen, error))
        return false;
    for (size_t part = 0; part < shape_part_count(shape); part++) {
        const size_t before = wkt->length;
        if (!is_named(level) && without == ONTO_ONE_LEVEL)
            chosen = level_for_part(sheets, level, shape, part);
        for (uint32_t i = 0; i < sheets->level_count; i++) {
            if (chosen == NO_LEVEL || chosen == i)
                moved_wkt_of_part(shape, part, reach_of(&sheets->items[i]),
                                  point_widened(sheets->items[i].offset), wkt);
        }
        if (wkt->length == before)
            return FAIL(error, FAULT_DATA, "%s outside the walkable area%s",
                        shape_part_count(shape) > 1 ? "one of its polygons lies" : "it lies",
                        is_named(level) ? sheets->items[chosen].where : " of every level");
    }
    return true;
}

Shape *shape_onto_level(const Sheets *sheets, LevelGiven level, WithoutLevel without, Shape *shape,
                        Error *error)
{
    if (sheets == NULL || shape == NULL)
        return shape;
    Text wkt = {0};
    Shape *moved = print_moved(sheets, level, without, shape, &wkt, error)
                       ? shape_parse_with("the area", wkt.bytes, (ShapeOptions){true, NULL}, error)
                       : NULL;
    text_free(&wkt);
    shape_free(shape);
    return moved;
}
