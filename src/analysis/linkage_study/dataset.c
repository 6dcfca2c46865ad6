#include "analysis/linkage_study/dataset.h"

#include "analysis/linkage_study/columns.h"
#include "analysis/linkage_study/distances.h"
#include "analysis/linkage_study/square_table.h"
#include "engine/sim/people.h"
#include "io/recordings/visitor_rows.h"
#include "io/table/labels.h"
#include "io/trace/archive.h"
#include "io/trace/reader.h"
#include "math/stats/sample.h"

#include <stdlib.h>

// Past this ratio of standard deviations, one column all but decides the clusters.
static const double LOPSIDED = 10;

const char *const INPUT_NAMES[] = {"auto", "observations", "distances", "similarities", NULL};

static bool tabulate_agents(const Trace *trace, const DataRequest *request, Table *table,
                            Error *error)
{
    const TraceHeader *header = &trace->header;
    OutputTable output_table = {.columns = header->column_count + 1};
    output_table_add_words(&output_table, "id");
    for (size_t c = 0; c < header->column_count; c++)
        output_table_add_words(&output_table, header->columns[c].name);
    uint32_t visitor = 0;
    const bool has_visitor = trace_find_visitor(header, &visitor);
    for (uint32_t agent = 0; agent < header->agent_count; agent++) {
        if (has_visitor && agent == visitor)
            continue;
        output_table_add_number(&output_table, header->ids[agent]);
        for (size_t c = 0; c < header->column_count; c++)
            output_table_add_number(&output_table, agent_value(&header->columns[c], agent));
    }
    Text text = {0};
    output_table_print(&output_table, FORMAT_CSV, &text);
    output_table_free(&output_table);
    const bool ok = table_parse(table, request->table.file, text.bytes,
                                (TableOptions){.decimal = DECIMAL_POINT}, error);
    text_free(&text);
    return ok;
}

// Without --columns, a trace gives its agents' traits.
static bool read_trace(const DataRequest *request, Table *table, Words *columns, Error *error)
{
    const char *option = request->table.where.count > 0        ? "--where"
                         : request->table.sheet != NULL        ? "--sheet"
                         : request->input > INPUT_OBSERVATIONS ? "--input"
                                                               : NULL;
    if (option != NULL)
        return FAIL(error, FAULT_USAGE, "%s is for tables, and %s is a trace", option,
                    request->table.file);
    Trace trace;
    bool ok = trace_open(&trace, request->table.file, error) && trace_check(&trace, error) &&
              tabulate_agents(&trace, request, table, error);
    for (size_t trait = 0; ok && trait < TRAIT_COUNT && request->table.columns.count == 0;
         trait++) {
        size_t column = NO_COLUMN;
        ok = table_find(table, TRAIT_NAMES[trait], &column, error) &&
             (column != NO_COLUMN ||
              FAIL(error, FAULT_DATA,
                   "%s: the agents of a %.40s trace have no traits; name others of their constants "
                   "with --columns (`crowdrun info` lists them)",
                   request->table.file, trace.header.model));
        LIST_PUSH(*columns, TRAIT_NAMES[trait]);
    }
    trace_close(&trace);
    return ok;
}

static void name_sample(const Dataset *data, uint32_t sample, Dropped *names)
{
    const uint32_t row = data->origins[sample];
    dropped_add(names, data->lines[row],
                data->ids != NULL && *data->ids[row] != '\0' ? data->ids[row] : NULL);
}

// DISTANCE_EUCLIDEAN, which any whole row has, drops only those that lack a value.
static void keep_usable(Dataset *data, Distance distance, Dropped *dropped)
{
    const size_t width = data->samples.dimensions;
    uint32_t kept = 0;
    for (uint32_t sample = 0; sample < data->samples.count; sample++) {
        bool is_usable = row_has_distance(data->samples, sample, distance);
        for (size_t d = 0; d < width; d++)
            is_usable &= !isnan(data->values[sample * width + d]);
        if (!is_usable) {
            name_sample(data, sample, dropped);
            continue;
        }
        memmove(data->values + kept * width, data->values + sample * width, width * sizeof(double));
        data->origins[kept++] = data->origins[sample];
    }
    data->samples.count = kept;
}

static bool read_values(Dataset *data, const Table *table, ColumnChoice choice, Error *error)
{
    const uint32_t rows = data->rows_read;
    double *column = NEW(double, rows);
    data->values = POOL_NEW(&data->pool, double, (size_t)rows *choice.count);
    data->samples = (DataMatrix){data->values, rows, choice.count};
    data->columns = POOL_NEW(&data->pool, const char *, choice.count);
    bool ok = true;
    for (uint32_t d = 0; ok && d < choice.count; d++) {
        data->columns[d] = pool_copy(&data->pool, table->columns[choice.columns[d]].name);
        ok = table_numbers(table, choice.columns[d], column, error);
        for (size_t row = 0; ok && row < rows; row++) {
            data->values[row * choice.count + d] = column[row];
            if (fabs(column[row]) > LARGEST_CLUSTER_VALUE) {
                error_set(error, FAULT_DATA, "%g is over the limit of %g", column[row],
                          LARGEST_CLUSTER_VALUE);
                ok = table_fail_at(table, row, choice.columns[d], error);
            }
        }
    }
    free(column);
    return ok;
}

static bool take_rows(Dataset *data, const Table *table, ColumnChoice choice, bool has_lines,
                      Error *error)
{
    if (table_rows(table) > MAX_CLUSTER_ROWS || choice.count > MAX_CLUSTER_COLUMNS)
        return FAIL(error, FAULT_DATA,
                    "%s: %zu rows of %u columns are over the limit of %d rows and %d columns",
                    data->file, table_rows(table), choice.count, MAX_CLUSTER_ROWS,
                    MAX_CLUSTER_COLUMNS);
    const uint32_t rows = data->rows_read = (uint32_t)table_rows(table);
    data->origins = POOL_NEW(&data->pool, uint32_t, rows);
    data->lines = POOL_NEW(&data->pool, uint32_t, rows);
    for (uint32_t row = 0; row < rows; row++) {
        data->origins[row] = row;
        data->lines[row] = has_lines ? table->lines.items[row] : 0;
    }
    if (choice.id != NO_COLUMN) {
        const Text *cells = &table->columns[choice.id].cells;
        const char *cell =
            memcpy(POOL_NEW(&data->pool, char, cells->length + 1), cells->bytes, cells->length);
        data->ids = POOL_NEW(&data->pool, const char *, rows);
        for (uint32_t row = 0; row < rows; row++, cell += strlen(cell) + 1)
            data->ids[row] = cell;
    }
    return read_values(data, table, choice, error);
}

static bool take_truth(Dataset *data, const Table *table, size_t column, Report *report,
                       Error *error)
{
    if (column == NO_COLUMN)
        return true;
    const Labels labels = labels_read(table, column, LABELS_OF_LEVELS, &data->pool);
    const char *name = table->columns[column].name;
    uint32_t known = 0;
    for (uint32_t row = 0; row < data->rows_read; row++)
        known += labels.of_row[row] != NO_LABEL;
    if (labels.count < 2 || labels.count == known)
        return FAIL(
            error, FAULT_DATA, "%s: --truth '%.60s' %s; name a column that gives each row's class",
            data->file, name,
            labels.count < 2 ? "has fewer than two different values" : "differs in every row");
    if (known < data->rows_read)
        report_caution(report,
                       "%s: '%.60s' is missing in %u of the %u rows. They are clustered, but do "
                       "not count in the agreement.",
                       data->file, name, data->rows_read - known, data->rows_read);
    data->classes = labels.of_row;
    data->class_count = labels.count;
    return true;
}

// Cautions about columns that cannot tell rows apart or that drown the others, and standardises.
static void weigh_columns(Dataset *data, bool standardises, Report *report)
{
    const DataMatrix samples = data->samples;
    double *column = NEW(double, samples.count);
    double *sds = NEW(double, samples.dimensions);
    uint32_t widest = 0;
    Text constant = {0};
    size_t constant_count = 0;
    for (uint32_t d = 0; d < samples.dimensions; d++) {
        for (uint32_t row = 0; row < samples.count; row++)
            column[row] = samples_row(samples, row)[d];
        const Moments moments = sample_moments((Sample){column, samples.count});
        sds[d] = moments.sd;
        widest = sds[d] > sds[widest] ? d : widest;
        if (moments.sd == 0)
            text_print(&constant, "%s'%.60s' is constant (%g)", constant_count++ > 0 ? ", " : "",
                       data->columns[d], column[0]);
        for (size_t row = 0; row < samples.count && standardises; row++)
            data->values[row * samples.dimensions + d] =
                moments.sd > 0 ? (column[row] - moments.mean) / moments.sd : 0;
    }
    if (constant_count > 0)
        report_caution(
            report, "%s: the column %s. Such a column tells no rows apart%s.", data->file,
            constant.bytes,
            standardises ? "" : "; cosine and correlation still count it, unless you --skip it");
    text_free(&constant);
    for (uint32_t d = 0; d < samples.dimensions && !standardises; d++) {
        if (sds[d] > 0 && sds[widest] > LOPSIDED * sds[d]) {
            report_caution(
                report,
                "%s: '%.60s' varies %.3g times as much as '%.60s', and will outweigh it; "
                "consider --standardise, or --skip.",
                data->file, data->columns[widest], sds[widest] / sds[d], data->columns[d]);
            break;
        }
    }
    free(sds);
    free(column);
}

bool dataset_require_two(const Dataset *data, Error *error)
{
    return data->samples.count >= 2 ||
           FAIL(error, FAULT_DATA, "%s: %s%s, and clustering needs at least two", data->file,
                data->samples.count == 1 ? "there is only one row" : "there is no row",
                data->samples.count < data->rows_read ? " left to use" : "");
}

static bool load_trace(Dataset *data, const DataRequest *request, Report *report, Error *error)
{
    Table table = {0};
    Words traits = {0};
    TableRequest wanted = request->table;
    ColumnChoice choice;
    bool ok = read_trace(request, &table, &traits, error);
    wanted.columns = traits.count > 0 ? traits : wanted.columns;
    ok = ok &&
         columns_choose(&table, &wanted, request->truth, &choice, &data->pool, report, error) &&
         take_rows(data, &table, choice, false, error) &&
         take_truth(data, &table, choice.truth, report, error);
    free((void *)traits.items);
    table_free(&table);
    return ok;
}

static bool load_table(Dataset *data, const DataRequest *request, Report *report, Error *error)
{
    Text text;
    if (!request_read(&request->table, &text, error))
        return false;
    Table table = {0};
    ColumnChoice choice;
    bool ok = distances_from_text(data, request, text.bytes, report, error) &&
              (data->holds_distances ||
               request_parse(&request->table, text.bytes, &table, report, error));
    text_free(&text);
    if (ok && !data->holds_distances)
        ok = columns_choose(&table, &request->table, request->truth, &choice, &data->pool, report,
                            error) &&
             take_rows(data, &table, choice, true, error) &&
             take_truth(data, &table, choice.truth, report, error) &&
             distances_from_rows(data, request, report, error);
    table_free(&table);
    return ok;
}

bool dataset_load(Dataset *data, const DataRequest *request, Report *report, Error *error)
{
    *data = (Dataset){.file = request->table.file};
    if (!(archive_has_signature(data->file) ? load_trace : load_table)(data, request, report,
                                                                       error))
        return false;
    if (data->holds_distances)
        return dataset_require_two(data, error);
    Dropped dropped = {0};
    keep_usable(data, DISTANCE_EUCLIDEAN, &dropped);
    dropped_report(&dropped, report, data->file,
                   dropped.count == 1 ? "row with a missing value" : "rows with missing values");
    if (!dataset_require_two(data, error))
        return false;
    weigh_columns(data, request->standardises, report);
    return true;
}

void dataset_free(Dataset *data)
{
    pool_free(&data->pool);
}

Dropped dataset_without(const Dataset *data, Distance distance)
{
    Dropped names = {0};
    for (uint32_t sample = 0; sample < data->samples.count; sample++) {
        if (!row_has_distance(data->samples, sample, distance))
            name_sample(data, sample, &names);
    }
    return names;
}

void dataset_drop_without(Dataset *data, Distance distance, Report *report)
{
    Dropped dropped = {0};
    keep_usable(data, distance, &dropped);
    dropped_report(&dropped, report, data->file,
                   distance == DISTANCE_COSINE
                       ? "with only zeros, as a zero vector has no cosine"
                       : "with one value throughout, which has no correlation");
}

const char *dataset_column_list(const Dataset *data, Pool *pool)
{
    Text list = {0};
    for (uint32_t d = 0; d < data->samples.dimensions; d++)
        text_print(&list, "%s%s", d > 0 ? ", " : "", data->columns[d]);
    return pool_adopt(pool, list.bytes);
}
