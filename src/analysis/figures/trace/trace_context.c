#include "analysis/figures/trace/trace_context.h"

#include "base/number.h"
#include "base/order.h"
#include "engine/sim/scenario.h"
#include "io/recordings/visitor_rows.h"
#include "math/geometry/terrain_floor.h"

#include <stdlib.h>

// A stream refuses a trace with no frames, whose inputs and events can still be drawn.
static bool open_trace(TraceContext *context, Error *error)
{
    const char *path = context->request->path;
    if (!trace_open(&context->stream.trace, path, error) || !trace_check(context->trace, error))
        return false;
    if (context->trace->frame_count == 0)
        return true;
    trace_close(&context->stream.trace);
    return trace_stream_open(&context->stream, path, &context->pool, error);
}

static void read_plan(TraceContext *context)
{
    Error error;
    if (!polyline_parse_area("its geometry", context->header->wkt, &context->pool, &context->plan,
                             &error)) {
        context->plan = (Polyline){0};
        text_print(&context->figure_set->notes, "the maps show no walls: %s\n", error.message);
    }
    context->extent = context->plan.count > 0 ? polyline_box(&context->plan) : EMPTY_BOX;
}

static bool read_terrain(TraceContext *context, Error *error)
{
    const char *grid = trace_input(context->header, TERRAIN_INPUT);
    const char *steep = trace_input(context->header, STEEP_GROUND_INPUT);
    if (grid == NULL)
        return true;
    Terrain *terrain = POOL_NEW(&context->pool, Terrain, 1);
    context->terrain = terrain;
    return terrain_parse(terrain, TERRAIN_INPUT, grid, &context->pool, error) &&
           (steep == NULL || polyline_parse_area(STEEP_GROUND_INPUT, steep, &context->pool,
                                                 &context->steep_ground, error));
}

static uint64_t key_of(int32_t id, uint32_t person)
{
    return (uint64_t)((int64_t)id - INT32_MIN) << 32 | person;
}

bool trace_context_open(TraceContext *context, const FiguresRequest *request, FigureSet *figure_set,
                        Error *error)
{
    *context = (TraceContext){request, figure_set, .trace = &context->stream.trace,
                              .header = &context->stream.trace.header};
    if (!open_trace(context, error))
        return false;
    const TraceHeader *header = context->header;
    if (context->trace->frame_count > 0 && !(header->fps > 0 && isfinite(header->fps)))
        return FAIL(error, FAULT_DATA, "%s: the trace is damaged: its frame rate is %g",
                    request->path, header->fps);
    context->by_id = POOL_NEW(&context->pool, uint64_t, header->agent_count);
    for (uint32_t person = 0; person < header->agent_count; person++)
        context->by_id[person] = key_of(header->ids[person], person);
    qsort(context->by_id, header->agent_count, sizeof *context->by_id, order_u64);
    context->visitor = NO_PERSON;
    context->members = header->agent_count - trace_find_visitor(header, &context->visitor);
    read_plan(context);
    if (!read_terrain(context, error))
        return FAIL_AT(error, "%s", request->path);
    const char *settings = trace_input(header, SETTINGS_INPUT);
    return settings == NULL ||
           settings_read_text(&context->settings, SETTINGS_INPUT, settings, error) ||
           FAIL_AT(error, "%s", request->path);
}

void trace_context_close(TraceContext *context)
{
    trace_close(&context->stream.trace);
    settings_free(&context->settings);
    pool_free(&context->pool);
}

static int order_ids(const void *left, const void *right)
{
    const uint64_t ids[] = {*(const uint64_t *)left >> 32, *(const uint64_t *)right >> 32};
    return order_u64(&ids[0], &ids[1]);
}

uint32_t trace_context_person(const TraceContext *context, int32_t id)
{
    const uint64_t key = key_of(id, 0);
    const uint64_t *found =
        bsearch(&key, context->by_id, context->header->agent_count, sizeof key, order_ids);
    return found != NULL ? (uint32_t)(*found & UINT32_MAX) : NO_PERSON;
}

double trace_context_time(const TraceContext *context, double index)
{
    return (context->trace->first_frame + index) / context->header->fps;
}

static bool refuse_input(const TraceContext *context, const char *input, Error *error)
{
    return FAIL(error, FAULT_DATA, "%s: the trace is damaged: it lacks the input '%s'",
                context->request->path, input);
}

bool trace_context_section(TraceContext *context, const Section *section, void *values,
                           Error *error)
{
    if (trace_input(context->header, SETTINGS_INPUT) == NULL)
        return refuse_input(context, SETTINGS_INPUT, error);
    return settings_fill(&context->settings, section, values, &context->pool, error) ||
           FAIL_AT(error, "%s", context->request->path);
}

static bool copy_columns(const Table *parsed, InputTable *table, Pool *pool, Error *error)
{
    table->rows = table_rows(parsed);
    for (; table->names[table->columns] != NULL; table->columns++) {
        size_t column = 0;
        if (!table_require(parsed, table->names[table->columns], &column, error))
            return false;
        const char **cells = pool_adopt(pool, table_strings(parsed, column));
        for (size_t row = 0; row < table->rows; row++)
            cells[row] = pool_copy(pool, cells[row]);
        table->cells[table->columns] = cells;
    }
    return true;
}

bool trace_context_table(TraceContext *context, const char *input, const char *const *names,
                         InputTable *table, Error *error)
{
    *table = (InputTable){.names = names};
    const char *text = trace_input(context->header, input);
    if (text == NULL)
        return refuse_input(context, input, error);
    Table parsed;
    const bool ok = table_parse(&parsed, input, text, (TableOptions){0}, error) &&
                    copy_columns(&parsed, table, &context->pool, error);
    table_free(&parsed);
    return ok || FAIL_AT(error, "%s", context->request->path);
}

double input_table_number(const InputTable *table, size_t column, size_t row)
{
    double number = 0;
    return number_parse(table->cells[column][row], &number) ? number : NAN;
}

OutputTable input_table_output(const InputTable *table, unsigned numbers)
{
    OutputTable output_table = output_table_with_header(table->names, table->columns);
    for (size_t row = 0; row < table->rows; row++) {
        for (size_t column = 0; column < table->columns; column++) {
            if (numbers >> column & 1)
                output_table_add_number(&output_table, input_table_number(table, column, row));
            else
                output_table_add_words(&output_table, table->cells[column][row]);
        }
    }
    return output_table;
}
