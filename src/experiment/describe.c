#include "experiment/describe.h"

#include "engine/sim/measure_metrics.h"
#include "io/recordings/visitor_rows.h"

#include <inttypes.h>
#include <stdlib.h>

// Adds the text as a cell, and empties it.
static void take_text(OutputTable *output_table, Text *text)
{
    output_table_add_words(output_table, text_string(text));
    text_free(text);
}

OutputTable describe_run(const char *model, uint64_t seed, const Summary *summary)
{
    OutputTable output_table = {.columns = 2};
    output_table_add_worded_quantity(&output_table, "quantity", "value");
    output_table_add_worded_quantity(&output_table, "model", model);
    Text digits = {0}; // a double would round a large seed
    text_print(&digits, "%" PRIu64, seed);
    output_table_add_words(&output_table, "seed");
    take_text(&output_table, &digits);
    output_table_add_worded_quantity(&output_table, "status", summary->status);
    output_table_add_worded_quantity(&output_table, "state_hash", summary->state_hash);
    for (size_t i = 0; i < summary->metrics.count; i++)
        output_table_add_quantity(&output_table, summary->metrics.items[i].name,
                                  summary->metrics.items[i].value);
    return output_table;
}

OutputTable describe_trace(const Trace *trace)
{
    const TraceHeader *header = &trace->header;
    OutputTable output_table = describe_run(header->model, header->seed, &trace->summary);
    output_table_add_quantity(&output_table, "format_version", trace->format_version);
    output_table_add_worded_quantity(&output_table, "program_version", trace->program_version);
    output_table_add_quantity(&output_table, "fps", header->fps);
    if (header->precision > 0)
        output_table_add_quantity(&output_table, "precision", header->precision);
    output_table_add_quantity(&output_table, "frames", (double)trace->frame_count);
    output_table_add_quantity(&output_table, "first_frame", trace->first_frame);
    output_table_add_quantity(&output_table, "rows", (double)trace->rows);
    output_table_add_quantity(&output_table, "events", (double)trace->event_count);
    uint32_t visitor = 0;
    if (trace_find_visitor(header, &visitor))
        output_table_add_quantity(&output_table, "visitor_id", header->ids[visitor]);
    Text names = {0};
    output_table_add_words(&output_table, "channels");
    for (size_t i = 0; i < header->channel_count; i++)
        text_print(&names, "%s%s", i > 0 ? " " : "", header->channels[i].name);
    take_text(&output_table, &names);
    output_table_add_words(&output_table, "agent_columns");
    text_print(&names, "id");
    for (size_t i = 0; i < header->column_count; i++)
        text_print(&names, " %s", header->columns[i].name);
    take_text(&output_table, &names);
    output_table_add_words(&output_table, "inputs");
    for (size_t i = 0; i < header->input_count; i++)
        text_print(&names, "%s%s", i > 0 ? " " : "", header->inputs[i].name);
    take_text(&output_table, &names);
    return output_table;
}

OutputTable describe_verified(const Trace *trace)
{
    OutputTable output_table = {.columns = 2};
    output_table_add_worded_quantity(&output_table, "quantity", "value");
    output_table_add_worded_quantity(&output_table, "result", "identical");
    output_table_add_worded_quantity(&output_table, "state_hash", trace->summary.state_hash);
    output_table_add_quantity(&output_table, "frames", (double)trace->frame_count);
    output_table_add_quantity(&output_table, "events", (double)trace->event_count);
    return output_table;
}

static void add_key(OutputTable *output_table, const Section *section, const Key *key)
{
    Text text = {0};
    text_print(&text, "%s.%s", section->name, key->name);
    take_text(output_table, &text);
    output_table_add_words(output_table, key->fallback != NULL ? key->fallback : "");
    key_print_range(key, &text);
    take_text(output_table, &text);
    output_table_add_words(output_table, key->unit != NULL ? key->unit : "");
    output_table_add_words(output_table, key->source != NULL ? key->source : "ours");
    output_table_add_words(output_table, key->help);
}

static void add_metrics(OutputTable *output_table, const char *applies_to, const MetricInfo *metric)
{
    for (; metric->name != NULL; metric++) {
        const char *const cells[] = {metric->name, applies_to, metric->label, metric->unit,
                                     metric->description};
        for (size_t i = 0; i < COUNT_OF(cells); i++)
            output_table_add_words(output_table, cells[i]);
    }
}

// `models` is NULL for the families that any run may have.
static void add_families(OutputTable *output_table, const char *models, const MetricFamily *family)
{
    for (; family != NULL && family->input != NULL; family++)
        add_metrics(output_table,
                    models != NULL
                        ? models
                        : pool_print(&output_table->pool, "%s as a table", family->input),
                    family->metrics);
}

OutputTable describe_metrics(const Model *const *models)
{
    OutputTable output_table =
        OUTPUT_TABLE_WITH_HEADER("metric", "of", "label", "unit", "description");
    add_metrics(&output_table, "every run", SIZE_METRICS);
    add_metrics(&output_table, "every run", MOTION_METRICS);
    add_metrics(&output_table, "measure.area", AREA_METRICS);
    add_metrics(&output_table, "measure.line", LINE_METRICS);
    add_metrics(&output_table, "measure.line", DIRECTION_METRICS);
    add_metrics(&output_table, "a visitor", VISITOR_METRICS);
    add_families(&output_table, NULL, MEASURE_FAMILIES);
    for (size_t m = 0; models[m] != NULL; m++) {
        const char *names = models[m]->name;
        for (; models[m + 1] != NULL && models[m + 1]->metrics == models[m]->metrics; m++)
            names = pool_print(&output_table.pool, "%s, %s", names, models[m + 1]->name);
        add_metrics(&output_table, names, models[m]->metrics);
        if (models[m]->later_metrics != NULL)
            add_metrics(&output_table, names, models[m]->later_metrics);
        add_families(&output_table, names, models[m]->named_metrics);
    }
    return output_table;
}

OutputTable describe_keys(const Model *const *models)
{
    OutputTable output_table =
        OUTPUT_TABLE_WITH_HEADER("key", "default", "range", "unit", "source", "description");
    size_t count = 0;
    const Section **sections = scenario_sections(models, &count);
    for (size_t s = 0; s < count; s++) {
        for (size_t k = 0; k < sections[s]->key_count; k++)
            add_key(&output_table, sections[s], &sections[s]->keys[k]);
    }
    free((void *)sections);
    return output_table;
}
