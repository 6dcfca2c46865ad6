#include "experiment/rows.h"

#include "engine/sim/measure_metrics.h"
#include "io/table/output_table.h"

#include <inttypes.h>

#define LAST_COLUMNS "state_hash,message"

static void add_names(Text *header, const MetricInfo *metric)
{
    for (; metric->name != NULL; metric++) {
        Text cell = {0};
        text_print(&cell, ",%s,", metric->name);
        if (strstr(header->bytes, cell.bytes) == NULL)
            text_print(header, "%s", cell.bytes + 1);
        text_free(&cell);
    }
}

const char *rows_fixed_columns(const Experiment *experiment, Pool *pool)
{
    Text header = {0};
    text_print(&header, "run,seed,status,");
    for (size_t i = 0; i < experiment->axes.count; i++)
        text_print(&header, "%s,", experiment->axes.items[i].name);
    add_names(&header, SIZE_METRICS);
    for (const Model *const *model = experiment->models.items; *model != NULL; model++)
        add_names(&header, (*model)->metrics);
    add_names(&header, MOTION_METRICS);
    if (experiment->has_area)
        add_names(&header, AREA_METRICS);
    if (experiment->has_line)
        add_names(&header, LINE_METRICS);
    for (const Model *const *model = experiment->models.items; *model != NULL; model++) {
        if ((*model)->later_metrics != NULL && experiment->edition >= EDITION_0_3)
            add_names(&header, (*model)->later_metrics);
    }
    if (experiment->has_line && experiment->edition >= EDITION_0_3)
        add_names(&header, DIRECTION_METRICS);
    if (experiment->has_visitor)
        add_names(&header, VISITOR_METRICS);
    text_print(&header, LAST_COLUMNS);
    return pool_adopt(pool, header.bytes);
}

const char *rows_header(RunColumns columns, Pool *pool)
{
    const size_t length = strlen(columns.fixed);
    const size_t first_part = length - min_size(length, strlen(LAST_COLUMNS));
    Text header = {0};
    text_add(&header, columns.fixed, first_part);
    for (const char *const *name = columns.named; *name != NULL; name++) {
        output_table_print_csv_cell(*name, &header);
        text_print(&header, ",");
    }
    text_print(&header, "%s", columns.fixed + first_part);
    return pool_adopt(pool, header.bytes);
}

static double metric_value(const Summary *summary, const char *name, size_t length)
{
    for (size_t i = 0; summary != NULL && i < summary->metrics.count; i++) {
        const Metric *metric = &summary->metrics.items[i];
        if (strncmp(metric->name, name, length) == 0 && metric->name[length] == '\0')
            return metric->value;
    }
    return NAN;
}

void rows_print(const Experiment *experiment, RunColumns columns, uint64_t run,
                const Summary *summary, const char *message, Text *out)
{
    OutputTable row = {0};
    output_table_add_number(&row, (double)run);
    output_table_add_words(&row,
                           pool_print(&row.pool, "%" PRIu64, experiment_seed(experiment, run)));
    output_table_add_words(&row, summary != NULL ? summary->status : "failed");
    for (size_t i = 0; i < experiment->axes.count; i++) {
        const Axis *axis = &experiment->axes.items[i];
        output_table_add_words(&row, axis_value(axis, run % experiment->points) +
                                         (axis->key->type == KEY_FILE ? strlen(INPUTS_FOLDER) : 0));
    }
    const char *name = columns.fixed;
    for (size_t column = 0; strcmp(name, LAST_COLUMNS) != 0; column++) {
        const size_t length = strcspn(name, ",");
        if (column == row.cells.count)
            output_table_add_number(&row, metric_value(summary, name, length));
        name += length + 1;
    }
    for (const char *const *named = columns.named; *named != NULL; named++)
        output_table_add_number(&row, metric_value(summary, *named, strlen(*named)));
    output_table_add_words(&row, summary != NULL ? summary->state_hash : "undefined");
    output_table_add_words(&row,
                           pool_print(&row.pool, "%.*s", (int)strcspn(message, "\n"), message));
    row.columns = row.cells.count;
    output_table_print(&row, FORMAT_CSV, out);
    output_table_free(&row);
}
