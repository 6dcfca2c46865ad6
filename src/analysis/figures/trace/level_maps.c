#include "analysis/figures/trace/level_maps.h"
#include "engine/sim/credit.h"

#include <ctype.h>

// m. As in a run, levels that are no farther than this beyond the nearest are as near.
static const double AS_NEAR = 0.02;

static bool add_level(TraceContext *context, LevelView view, Error *error)
{
    Pool *pool = &context->pool;
    LevelMap *level = &context->levels[context->level_count++];
    level->view = view;
    char *title = pool_copy(pool, level_view_words(&view, pool));
    *title = (char)toupper((unsigned char)*title);
    level->title = title;
    const char *wkt = level_view_wkt(&view, FLOOR_OF_PEOPLE, pool, error);
    return wkt != NULL && polyline_parse_area(title, wkt, pool, &level->plan, error);
}

bool level_maps_choose(TraceContext *context, Error *error)
{
    const Building *building = &context->building;
    const char *name = context->request->level;
    if (!trace_building(context->header, &context->pool, &context->building, error))
        return false;
    if (name != NULL && building->level_count == 0)
        return FAIL(error, FAULT_USAGE,
                    "--level is for the trace of a building, and this has no levels");
    context->levels = POOL_NEW(&context->pool, LevelMap, building->level_count);
    LevelView view;
    if (name != NULL)
        return level_view_find(context->header, building, name, &view, error) &&
               add_level(context, view, error);
    for (uint32_t level = 0; level < building->level_count; level++) {
        if (!add_level(context, level_view_of(context->header, building, level), error))
            return false;
    }
    return true;
}

static double distance_to(const Level *level, Point at)
{
    return polyline_contains(&level->area, at) ? 0 : polyline_distance(&level->area, at);
}

// Of the nearest levels, the one whose elevation is nearest to 0.
static uint32_t guess_level(const Building *building, Point at)
{
    double least = INFINITY;
    for (uint32_t i = 0; i < building->level_count; i++)
        least = fmin(least, distance_to(&building->levels[i], at));
    uint32_t best = NO_LEVEL;
    for (uint32_t i = 0; i < building->level_count; i++) {
        if (distance_to(&building->levels[i], at) <= least + AS_NEAR &&
            (best == NO_LEVEL ||
             fabs(building->levels[i].elevation) < fabs(building->levels[best].elevation)))
            best = i;
    }
    return best;
}

bool level_maps_show(const TraceContext *context, const char *level, Point at)
{
    if (context->level == NULL)
        return true;
    const LevelView *view = &context->level->view;
    if (level == NULL || table_is_missing(level))
        return guess_level(view->building, at) == view->level;
    LevelView own;
    Error unknown;
    return level_view_is_named(view, level) ||
           (level_view_find(view->header, view->building, level, &own, &unknown) &&
            own.flight != NULL && flight_level_at(own.flight, at) == view->level);
}

bool level_maps_table(TraceContext *context, const char *input, const char *const *names,
                      InputTable *table, Error *error)
{
    enum { LEVEL, X, Y };
    static const char *const COLUMNS[] = {"level", "x", "y", NULL};
    if (!trace_context_table(context, input, names, table, error))
        return false;
    if (context->level == NULL)
        return true;
    InputTable places;
    if (!trace_context_table(context, input, COLUMNS, &places, error))
        return false;
    table->rows = 0;
    for (size_t row = 0; row < places.rows; row++) {
        const Point at = {input_table_number(&places, X, row), input_table_number(&places, Y, row)};
        if (!level_maps_show(context, places.cells[LEVEL][row], at))
            continue;
        for (size_t column = 0; column < table->columns; column++)
            table->cells[column][table->rows] = table->cells[column][row];
        table->rows++;
    }
    return true;
}

void level_maps_add(TraceContext *context, const char *stem, const char *caption, Figure *figure,
                    OutputTable *data)
{
    const LevelMap *level = context->level;
    if (level != NULL) {
        stem = pool_print(&context->pool, "%s-%s", stem, level->view.name);
        caption = pool_print(&context->pool, "%s. %s", level->title, caption);
    }
    figure->footnote = trace_credit(context->header, &context->pool);
    figure_set_add_figure(context->figure_set, stem, caption, figure, data);
}
