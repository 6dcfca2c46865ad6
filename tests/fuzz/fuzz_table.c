// A byte of options, and then a table's file: through the table reader, and back out through a
// sheet. Checksums guard a workbook's XML, so a bundle that starts with a form feed is zipped
// first.
#include "base/maths.h"
#include "fuzz/support/bundle.h"
#include "fuzz/support/mutate.h"
#include "io/table/file.h"
#include "io/table/labels.h"
#include "io/table/output_table.h"

#include <stdlib.h>
#include <zip.h>

enum { COLUMNS_READ = 12 };

static void read_labels(const Table *table, size_t column, LabelKind kind)
{
    Pool pool = {0};
    const Labels labels = labels_read(table, column, kind, &pool);
    for (size_t row = 0; row < table_rows(table); row++)
        EXPECT(labels.of_row[row] < labels.count || labels.of_row[row] == NO_LABEL,
               "row %zu has a label that is not in the list", row);
    Error error = {0};
    uint32_t index = 0;
    const char *first = table->columns[column].cells.bytes;
    if (accepted(labels_find(&labels, table, column, first, &index, &error), &error))
        EXPECT(index < labels.count, "'%s' is found outside the list", first);
    pool_free(&pool);
}

// Reads what a sheet writes as CSV. Where the header is, and its separator, are told, since
// guessing them may rightly fail on a table of nonsense. For the same reason it goes without the
// guesses that came after release 0.2.
static void read_back(const OutputTable *output_table, Table *table)
{
    Text csv = {0};
    text_print(&csv, "sep=,\n");
    output_table_print(output_table, FORMAT_CSV, &csv);
    Error error;
    EXPECT(table_parse_0_2(table, "back.csv", csv.bytes, (TableOptions){.header_line = 2}, &error),
           "%s in:\n%s", error.message, csv.bytes);
    text_free(&csv);
}

// The first column keeps a row from being empty, a footer or a copy of the header.
static void check_round_trip(const char *const *words, const double *numbers, size_t rows)
{
    Pool pool = {0};
    OutputTable output_table = OUTPUT_TABLE_WITH_HEADER("row", "words", "number");
    for (size_t row = 0; row < rows; row++) {
        output_table_add_words(&output_table, "a");
        output_table_add_words(&output_table, words[row]);
        output_table_add_number(&output_table, numbers[row]);
    }
    for (OutputFormat format = 0; FORMAT_NAMES[format] != NULL; format++) {
        Text out = {0};
        output_table_print(&output_table, format, &out);
        text_free(&out);
    }
    Table table;
    read_back(&output_table, &table);
    EXPECT(table_rows(&table) == rows, "%zu rows come back as %zu", rows, table_rows(&table));
    const char *const *words_back = pool_adopt(&pool, (void *)table_strings(&table, 1));
    double *numbers_back = POOL_NEW(&pool, double, rows);
    Error error;
    EXPECT(table_numbers(&table, 2, numbers_back, &error), "%s", error.message);
    for (size_t row = 0; row < rows; row++) {
        EXPECT(strcmp(words[row], words_back[row]) == 0, "[%s] comes back as [%s]", words[row],
               words_back[row]);
        EXPECT(numbers[row] == numbers_back[row] ||
                   (isnan(numbers[row]) && isnan(numbers_back[row])),
               "%.17g comes back as %.17g", numbers[row], numbers_back[row]);
    }
    table_free(&table);
    output_table_free(&output_table);
    pool_free(&pool);
}

static void read_column(const Table *table, size_t column, bool writes)
{
    Error error = {0};
    size_t found = 0;
    if (accepted(table_require(table, table->columns[column].name, &found, &error), &error))
        EXPECT(found == column, "column %zu is found as %zu", column, found);
    read_labels(table, column, LABELS_OF_PEOPLE);
    read_labels(table, column, LABELS_OF_LEVELS);
    const size_t rows = table_rows(table);
    double *numbers = NEW(double, rows);
    if (!accepted(table_numbers(table, column, numbers, &error), &error))
        memset(numbers, 0, rows * sizeof *numbers);
    const char **words = table_strings(table, column);
    // By design, a row of Qualtrics' import ids is skipped with all above it.
    for (size_t row = 0; row < rows; row++)
        writes &= strstr(words[row], "ImportId") == NULL;
    if (writes)
        check_round_trip(words, numbers, rows);
    free((void *)words);
    free(numbers);
}

// Gives the workbook's path. libzip refuses some names, and those parts are left out.
static const char *zip_parts(Bytes bytes, Pool *pool)
{
    const Bundle parts = bundle_split(bytes, "empty", pool);
    const char *path = scratch_path("table.xlsx", pool);
    zip_t *archive = zip_open(path, ZIP_CREATE | ZIP_TRUNCATE, NULL);
    EXPECT(archive != NULL, "cannot make %s", path);
    for (const BundledFile *part = parts.files; part < parts.files + parts.count; part++) {
        zip_source_t *source = zip_source_buffer(archive, part->text, part->length, 0);
        const zip_int64_t index = zip_file_add(archive, part->name, source, 0);
        if (index < 0)
            zip_source_free(source);
        else
            zip_set_file_compression(archive, (zip_uint64_t)index, ZIP_CM_STORE, 0);
    }
    EXPECT(zip_close(archive) == 0, "cannot write %s", path);
    return path;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    Bytes bytes = {data, size};
    static const char *const SHEETS[] = {NULL, "2", "Answers"};
    const uint8_t choices = bytes_choose(&bytes, 12 * COUNT_OF(SHEETS));
    const uint8_t choice = choices % 12;
    const TableOptions options = {choice % 3, "--decimal", choice / 3, "--header"};
    Pool pool = {0};
    const char *path = bytes.left > 0 && *bytes.at == '\f'
                           ? zip_parts(bytes, &pool)
                           : scratch_write("table.csv", bytes, &pool);
    Text text;
    Table table = {0};
    Error error = {0};
    if (accepted(table_file_read(path, SHEETS[choices / 12], MEBIBYTE, &text, &error) &&
                     table_parse(&table, path, text.bytes, options, &error),
                 &error)) {
        for (size_t column = 0; column < min_size(table.column_count, COLUMNS_READ); column++)
            read_column(&table, column, column == size % table.column_count);
    }
    table_free(&table);
    text_free(&text);
    pool_free(&pool);
    return 0;
}

size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t room, unsigned seed)
{
    return mutate_text(data, size, room, seed);
}
