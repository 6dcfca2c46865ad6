#include "io/table/records.h"

#include "io/table/table.h"

#include <csv.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    RecordHandler *handler;
    void *context;
    Text bytes; // the record's cells, each ending with a NUL
    LIST(Slice) cells;
    uint32_t line, record_line;
    size_t width; // of the last record that was not empty
    bool is_between_records;
    bool stopped, too_wide, has_stray_quote;
} RecordReader;

static void add_cell(RecordReader *reader, const char *bytes, size_t length)
{
    if (reader->cells.count == MAX_TABLE_COLUMNS) {
        reader->too_wide = true;
        return;
    }
    Slice cell = text_trimmed(bytes, length);
    // An apostrophe is how we, like spreadsheets, keep a cell from being taken for a formula.
    if (cell.length > 1 && cell.start[0] == '\'' && strchr("=+-@", cell.start[1]) != NULL)
        cell = (Slice){cell.start + 1, cell.length - 1};
    text_add(&reader->bytes, cell.start, cell.length);
    reader->bytes.length++;
    LIST_PUSH(reader->cells, (Slice){NULL, cell.length});
}

static void take_cell(void *bytes, size_t length, void *user)
{
    add_cell(user, bytes != NULL ? bytes : "", length);
}

static void take_record(int terminator, void *user)
{
    (void)terminator;
    RecordReader *reader = user;
    if (reader->too_wide)
        return;
    Record record = {reader->cells.items, reader->cells.count, .line = reader->record_line,
                     .has_stray_quote = reader->has_stray_quote};
    const char *at = reader->bytes.bytes;
    for (size_t i = 0; i < record.count; i++) {
        record.cells[i].start = at;
        at += record.cells[i].length + 1;
        if (record.cells[i].length > 0) {
            record.filled++;
            record.extent = i + 1;
        }
    }
    reader->width = record.filled > 0 ? record.count : reader->width;
    if (record.filled > 0 && !reader->handler(reader->context, &record))
        reader->stopped = true;
    reader->bytes.length = 0;
    reader->cells.count = 0;
    reader->record_line = reader->line + 1;
    reader->is_between_records = true;
}

// libcsv would strip tabs as spaces, though they may be the separator.
static int is_blank(unsigned char c)
{
    return c == ' ';
}

static Slice line_at(const char *at, const char *end)
{
    const char *line_end = memchr(at, '\n', (size_t)(end - at));
    return (Slice){at, (size_t)((line_end != NULL ? line_end : end) - at)};
}

static size_t width_between_tabs(Slice line)
{
    size_t width = 1;
    for (size_t i = 0; i < line.length; i++)
        width += line.start[i] == '\t';
    return width;
}

static bool is_whole_row(const RecordReader *reader, Slice line, const char *end)
{
    const char *next = line.start + line.length;
    while (next < end && *next == '\n')
        next++;
    return reader->width > 1 && width_between_tabs(line) == reader->width &&
           (next == end || width_between_tabs(line_at(next, end)) == reader->width);
}

// Always with its line end, so that an open record means an open quote.
static void parse_line(struct csv_parser *parser, Slice line, RecordReader *reader)
{
    csv_parse(parser, line.start, line.length, take_cell, take_record, reader);
    reader->is_between_records = false;
    csv_parse(parser, "\n", 1, take_cell, take_record, reader);
}

// Most lines need only be cut at their separators, which takes a fraction of libcsv's time.
static bool split_plain_line(Slice line, char separator, RecordReader *reader)
{
    if (!reader->is_between_records || memchr(line.start, CSV_QUOTE, line.length) != NULL ||
        memchr(line.start, CSV_CR, line.length) != NULL)
        return false;
    const char *end = line.start + line.length;
    const char *cell = line.start;
    for (const char *next = NULL; (next = memchr(cell, separator, (size_t)(end - cell))) != NULL;
         cell = next + 1)
        add_cell(reader, cell, (size_t)(next - cell));
    add_cell(reader, cell, (size_t)(end - cell));
    take_record(CSV_LF, reader);
    return true;
}

static void parse_again_without_quotes(struct csv_parser *parser, Slice line, RecordReader *reader)
{
    csv_fini(parser, NULL, NULL, NULL);
    reader->bytes.length = 0;
    reader->cells.count = 0;
    reader->has_stray_quote = true;
    csv_set_quote(parser, '\0');
    parse_line(parser, line, reader);
    csv_set_quote(parser, CSV_QUOTE);
    reader->has_stray_quote = false;
}

bool records_read(Slice text, uint32_t first_line, char separator, RecordHandler *handler,
                  void *context, Error *error)
{
    return records_read_dialect(text, first_line, (Dialect){.separator = separator}, handler,
                                context, error);
}

bool records_read_dialect(Slice text, uint32_t first_line, Dialect dialect, RecordHandler *handler,
                          void *context, Error *error)
{
    struct csv_parser parser;
    // Not CSV_STRICT: a quote inside an unquoted cell, such as 5" for inches, is ordinary.
    csv_init(&parser, CSV_REPALL_NL);
    csv_set_delim(&parser, (unsigned char)dialect.separator);
    csv_set_space_func(&parser, is_blank);
    csv_set_blk_size(&parser, 1 << 20);
    RecordReader reader = {handler, context, .line = first_line, .record_line = first_line,
                           .is_between_records = true};
    const char *end = text.start + text.length;
    for (const char *at = text.start; at < end && !reader.stopped && !reader.too_wide;
         reader.line++) {
        const Slice line = line_at(at, end);
        if (!split_plain_line(line, dialect.separator, &reader))
            parse_line(&parser, line, &reader);
        if (reader.record_line == reader.line && dialect.allows_stray_quotes &&
            dialect.separator == '\t' && is_whole_row(&reader, line, end))
            parse_again_without_quotes(&parser, line, &reader);
        at += line.length + 1;
    }
    csv_free(&parser);
    text_free(&reader.bytes);
    free(reader.cells.items);
    if (reader.too_wide)
        return FAIL(error, FAULT_DATA, "%u: the row is over the limit of %d columns",
                    reader.record_line, MAX_TABLE_COLUMNS);
    if (!reader.stopped && reader.record_line != reader.line)
        return FAIL(error, FAULT_DATA, "%u: a quote opens in this row and is never closed",
                    reader.record_line);
    return true;
}
