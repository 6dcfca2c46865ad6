#include "analysis/linkage_study/distances.h"

#include "analysis/linkage_study/square_table.h"

#include <math.h>

// A smaller table is too easily symmetric by chance.
enum { ITEMS_TO_TRUST = 3 };

static bool is_declared(const DataRequest *request)
{
    return request->input == INPUT_DISTANCES || request->input == INPUT_SIMILARITIES;
}

static bool chooses_cells(const TableRequest *table)
{
    return table->columns.count + table->skipped.count + table->where.count > 0;
}

static bool adopt(Dataset *data, const DataRequest *request, SquareTable *square, SquareKind kind,
                  Error *error)
{
    if (request->standardises)
        return FAIL(error, FAULT_USAGE,
                    "%s holds %s, and --standardise needs coordinates; standardise those before "
                    "the table is made, or give --input observations",
                    data->file, kind == SQUARE_OF_DISTANCES ? "distances" : "similarities");
    square_make_distances(square, kind);
    data->holds_distances = true;
    data->values = square->values;
    data->samples = (DataMatrix){square->values, square->count, square->count};
    data->rows_read = square->count;
    data->ids = square->names;
    data->lines = square->lines;
    data->origins = POOL_NEW(&data->pool, uint32_t, square->count);
    for (uint32_t item = 0; item < square->count; item++)
        data->origins[item] = item;
    return true;
}

static void caution_about_fault(Dataset *data, const Error *fault, Report *report)
{
    data->was_doubted = true;
    report_caution(report,
                   "%s looks like a table of distances or similarities, but is read as "
                   "observations because of this: %s. If it does hold observations, say so with "
                   "--input observations.",
                   data->file, fault->message);
}

// Only what is plainly distances is taken for them. Similarities can be made distances in several
// ways, so that is the user's choice.
static bool judge(Dataset *data, const DataRequest *request, SquareTable *square, Report *report,
                  Error *error)
{
    if (is_declared(request)) {
        const SquareKind kind =
            request->input == INPUT_DISTANCES ? SQUARE_OF_DISTANCES : SQUARE_OF_SIMILARITIES;
        return square_check(square, kind, data->file, error) &&
               adopt(data, request, square, kind, error);
    }
    if (square->count < ITEMS_TO_TRUST && !square->names_agree)
        return true;
    // A blank diagonal could be either's.
    const bool may_be_distances = square_has_diagonal(square, SQUARE_OF_DISTANCES);
    const bool may_be_similarities = square_has_diagonal(square, SQUARE_OF_SIMILARITIES);
    const SquareKind kind =
        may_be_similarities && !may_be_distances ? SQUARE_OF_SIMILARITIES : SQUARE_OF_DISTANCES;
    Error fault;
    if (!square_check(square, kind, data->file, &fault)) {
        if (may_be_distances || may_be_similarities || square->names_agree)
            caution_about_fault(data, &fault, report);
        return true;
    }
    if (kind == SQUARE_OF_DISTANCES) {
        const char *span = square->names == NULL
                               ? ""
                               : pool_print(&data->pool, ", from '%.40s' to '%.40s'",
                                            square->names[0], square->names[square->count - 1]);
        report_caution(report,
                       "%s: read as the distances between %u items%s, because it is symmetric or a "
                       "triangle, with %s on its diagonal. If it is not, give --input %s.",
                       data->file, square->count, span, may_be_similarities ? "nothing" : "zeros",
                       may_be_similarities ? "similarities" : "observations");
        return adopt(data, request, square, kind, error);
    }
    data->was_doubted = true;
    report_caution(report,
                   "%s looks like a table of correlations or similarities, because it is symmetric "
                   "or a triangle, with ones on its diagonal, but is read as observations. To "
                   "cluster by 1 less each value, give --input similarities.",
                   data->file);
    return true;
}

bool distances_from_text(Dataset *data, const DataRequest *request, const char *text,
                         Report *report, Error *error)
{
    if (request->input == INPUT_OBSERVATIONS || chooses_cells(&request->table) ||
        request->truth != NULL)
        return true;
    SquareTable square;
    Error fault;
    const bool is_read =
        square_read(&square, &request->table, text, is_declared(request), &data->pool, &fault);
    if (square.count == 0)
        return true;
    if (is_read) {
        const bool ok = judge(data, request, &square, report, error);
        if (data->holds_distances)
            report_cautions(report, square.notes);
        return ok;
    }
    if (is_declared(request))
        *error = fault;
    else if (square.names_agree)
        caution_about_fault(data, &fault, report);
    return !is_declared(request);
}

// Whether each column, or each row if they are fewer, meets one of its own name in a zero.
static bool is_part_of_distances(const Dataset *data)
{
    const DataMatrix samples = data->samples;
    if (data->ids == NULL || samples.count > MAX_SQUARE_ITEMS)
        return false;
    uint32_t zeros = 0;
    for (uint32_t row = 0; row < samples.count; row++) {
        for (uint32_t d = 0; d < samples.dimensions; d++)
            zeros += samples_row(samples, row)[d] == 0 &&
                     text_same_name(data->ids[row], data->columns[d]);
    }
    return zeros >= 2 && (zeros == samples.count || zeros == samples.dimensions);
}

bool distances_from_rows(Dataset *data, const DataRequest *request, Report *report, Error *error)
{
    const DataMatrix samples = data->samples;
    if (request->input == INPUT_OBSERVATIONS || data->was_doubted)
        return true;
    if (samples.count == samples.dimensions) {
        SquareTable square = {samples.count, data->values,
                              data->ids != NULL ? data->ids : data->columns, data->lines,
                              .notes = ""};
        if (!judge(data, request, &square, report, error))
            return false;
    } else if (is_declared(request)) {
        return FAIL(error, FAULT_DATA,
                    "%s: --input %s needs a row and a column for each item, but there are %u rows "
                    "and %u column%s of numbers; leave others out with --skip, or make a list of "
                    "pairs square, as SciPy's squareform and R's as.matrix do",
                    data->file, INPUT_NAMES[request->input], samples.count, samples.dimensions,
                    samples.dimensions == 1 ? "" : "s");
    }
    if (samples.count != samples.dimensions && is_part_of_distances(data))
        report_caution(report,
                       "%s looks like part of a table of distances, but its %u rows and %u columns "
                       "are not the same items, so they are read as observations.",
                       data->file, samples.count, samples.dimensions);
    return true;
}
