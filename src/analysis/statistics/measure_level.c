// Which level of a building is measured. Floors are never added together.
#include "analysis/statistics/measure.h"

#include "io/recordings/level_view.h"

static bool names_level(const NamedPolyline *row)
{
    return row->level != NULL && !table_is_missing(row->level);
}

// The one that every area and line names, or NULL.
static const char *level_of_tables(const Measurement *measurement)
{
    const char *common = NULL;
    for (size_t kind = 0; kind < POLYLINE_KINDS; kind++) {
        for (size_t i = 0; i < measurement->polylines[kind].count; i++) {
            const NamedPolyline *row = &measurement->polylines[kind].items[i];
            if (!names_level(row) || (common != NULL && !text_same_name(common, row->level)))
                return NULL;
            common = row->level;
        }
    }
    return common;
}

static const char *choose_name(const MeasureRequest *request, Measurement *measurement,
                               const Recording *source)
{
    const char *name = request->level != NULL ? request->level : level_of_tables(measurement);
    if (name != NULL)
        return name;
    name = trace_measured_level(source->header, &measurement->pool);
    if (name != NULL)
        text_print(&measurement->notes,
                   "%s: only '%s' is measured, which was the run's measure.level; --level picks "
                   "another\n",
                   source->path, name);
    return name == NULL && source->building.level_count == 1 ? source->building.levels[0].name
                                                             : name;
}

static bool ask_for_level(const Recording *source, Error *error)
{
    error_set(error, FAULT_USAGE,
              "%s: its levels lie above one another, and cannot be measured together; give --level "
              "with the name of a flight, or with one of",
              source->path);
    building_list_levels(&source->building, error);
    return false;
}

static bool drop_rows_elsewhere(Measurement *measurement, PolylineKind kind, const LevelView *view,
                                Error *error)
{
    NamedPolylines *rows = &measurement->polylines[kind];
    const size_t before = rows->count;
    rows->count = 0;
    for (size_t i = 0; i < before; i++) {
        const NamedPolyline row = rows->items[i];
        LevelView own;
        if (names_level(&row) &&
            !level_view_find(view->header, view->building, row.level, &own, error))
            return FAIL_AT(error, "%s", row.place);
        if (!names_level(&row) || level_view_is_named(view, row.level))
            rows->items[rows->count++] = row;
        else
            text_print(&measurement->notes, "%s: '%s' is left out, since it is on '%s'\n",
                       row.place, row.name, row.level);
    }
    return before == 0 || rows->count > 0 ||
           FAIL(error, FAULT_DATA, "--%s: none of its rows is on %s; give another --level",
                POLYLINE_KIND_NAMES[kind], level_view_words(view, &measurement->pool));
}

bool measurement_choose_level(const MeasureRequest *request, Measurement *measurement, Error *error)
{
    const char *name = NULL;
    for (size_t i = 0; i < measurement->file_count; i++) {
        Recording *source = &measurement->files[i].source;
        if (source->building.level_count == 0)
            continue;
        name = name != NULL ? name : choose_name(request, measurement, source);
        if (name == NULL)
            return ask_for_level(source, error);
        if (!recording_choose_level(source, name, error) ||
            !drop_rows_elsewhere(measurement, POLYLINE_AREA, source->view, error) ||
            !drop_rows_elsewhere(measurement, POLYLINE_LINE, source->view, error))
            return false;
    }
    return name != NULL || request->level == NULL ||
           recording_choose_level(&measurement->files[0].source, request->level, error);
}
