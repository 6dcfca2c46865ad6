#include "io/table/layout.h"

#include "base/maths.h"
#include "io/table/numerals.h"

#include <strings.h>

enum { SAMPLE_RECORDS = 200, SAMPLE_BYTES = 4 << 20 };

// No cell holds this, so it reads each line as a single cell.
static const char NO_SEPARATOR = '\x1f';

// A bit for each of the first 64 columns.
typedef uint64_t ColumnSet;

typedef struct {
    uint32_t line;
    size_t count, extent;
    ColumnSet filled, numbers, words; // a missing value such as NA is filled, but neither of these
    bool follows_gap;                 // an empty row stands above it
    bool is_import_ids;               // the last of Qualtrics' three header rows
} RecordShape;

typedef struct {
    RecordShape rows[SAMPLE_RECORDS];
    size_t count;
    uint32_t next_line;
} RecordSample;

static bool outline_record(void *context, const Record *record)
{
    RecordSample *sample = context;
    RecordShape row = {record->line, record->count, record->extent,
                       .follows_gap = record->line > sample->next_line};
    sample->next_line = record->line + 1;
    for (size_t i = 0; i < record->extent; i++) {
        const char *cell = record->cells[i].start;
        const ColumnSet bit = i < 64 && *cell != '\0' ? UINT64_C(1) << i : 0;
        row.filled |= bit;
        if (!table_is_missing(cell))
            *(numeral_is_number(cell) ? &row.numbers : &row.words) |= bit;
        row.is_import_ids |= strncmp(cell, "{\"ImportId\"", 11) == 0;
        for (const char *c = strchr(cell, '\n'); c != NULL; c = strchr(c + 1, '\n'))
            sample->next_line++;
    }
    sample->rows[sample->count++] = row;
    return sample->count < SAMPLE_RECORDS;
}

static void take_sample(const TableLayout *layout, char separator, RecordSample *sample)
{
    sample->count = 0;
    sample->next_line = layout->first_line;
    const Slice start = {layout->body.start, min_size(layout->body.length, SAMPLE_BYTES)};
    Error ignored; // the full reading reports it, if this separator is the right one
    const Dialect dialect = {separator, layout->dialect.allows_stray_quotes};
    if (!records_read_dialect(start, layout->first_line, dialect, outline_record, sample, &ignored))
        return;
}

// What the data looks like, judged by the later rows of the sample.
typedef struct {
    ColumnSet used, numeric;
} DataShape;

static DataShape find_body(const RecordSample *sample)
{
    const size_t first = min_size(sample->count / 3, 20);
    ColumnSet ever_filled = 0;
    for (size_t i = first; i < sample->count; i++)
        ever_filled |= sample->rows[i].filled;
    DataShape body = {0};
    for (ColumnSet bit = 1; bit != 0 && bit <= ever_filled; bit <<= 1) {
        size_t filled = 0;
        size_t numbers = 0;
        for (size_t i = first; i < sample->count; i++) {
            filled += (sample->rows[i].filled & bit) != 0;
            numbers += (sample->rows[i].numbers & bit) != 0;
        }
        body.used |= 2 * filled > sample->count - first ? bit : 0;
        body.numeric |= numbers > 0 && 2 * numbers >= filled && (body.used & bit) ? bit : 0;
    }
    return body;
}

static int count_of(ColumnSet columns)
{
    return __builtin_popcountll(columns);
}

// R and pandas leave the name of the index column blank.
static bool covers(const RecordShape *row, DataShape body)
{
    return ((row->filled | 1) & body.used) == body.used;
}

static bool is_all_names(const RecordShape *row, DataShape body)
{
    return row->numbers == 0 && ((row->words | 1) & body.numeric) == body.numeric;
}

// Whether a later row makes a better header than `first`, which was then a title.
static bool outranks(const RecordShape *later, const RecordShape *first, DataShape body)
{
    const bool is_next = later == first + 1;
    if (!covers(later, body) || !is_all_names(later, body) || !(is_next || later->follows_gap))
        return false;
    if (body.numeric == 0)
        return count_of(first->filled) == 1 && count_of(later->filled) > 1;
    if (first->numbers != 0)
        return true;
    for (const RecordShape *between = first; between < later; between++) {
        if ((between->numbers & body.numeric) != 0 && between->extent == later->extent)
            return false;
    }
    return later->follows_gap || count_of(later->filled) > count_of(first->filled);
}

// The header is the first row that has a cell over every column of data. `rival` gets a later row
// that could as well be the header, or 0.
static size_t find_header(const RecordSample *sample, size_t *rival)
{
    enum { MOST_TITLE_ROWS = 30 };
    const RecordShape *rows = sample->rows;
    const DataShape body = find_body(sample);
    size_t header = 0;
    while (header < sample->count && !covers(&rows[header], body))
        header++;
    header = header < sample->count ? header : 0;
    for (size_t later = header + 1; later + 1 < min_size(sample->count, MOST_TITLE_ROWS); later++)
        header = outranks(&rows[later], &rows[header], body) ? later : header;
    // Numbers under a nearly full row of words: is that a header with a name left out, or a title?
    const RecordShape *above = header > 0 && !rows[header].follows_gap ? &rows[header - 1] : NULL;
    const bool is_unsure = above != NULL && (rows[header].numbers & body.numeric) != 0 &&
                           above->numbers == 0 &&
                           2 * count_of(above->words & body.used) > count_of(body.used);
    *rival = is_unsure && above->count >= rows[header].extent ? header : 0;
    return header - is_unsure;
}

// How well a separator explains the sample: the rows, from the header on, that are as wide as it.
static size_t score(const RecordSample *sample)
{
    if (sample->count == 0)
        return 0;
    size_t rival = 0;
    const size_t header = find_header(sample, &rival);
    const RecordShape *names = &sample->rows[header];
    // One column of numbers with decimal commas, under a name, only looks like two columns.
    if (names->count < 2 || (header > 0 && names->numbers == names->filled))
        return 0;
    size_t alike = 0;
    for (size_t i = header; i < sample->count; i++)
        alike += sample->rows[i].count >= names->extent && sample->rows[i].extent <= names->count;
    return alike;
}

// For a table that no separator explains. One with too many columns is among these, and so is one
// from R's write.table, with quoted names and spaces between.
static char last_resort(const TableLayout *layout)
{
    const Slice start = {layout->body.start, min_size(layout->body.length, SAMPLE_BYTES)};
    for (const char *separator = "\t;,"; *separator != '\0'; separator++) {
        size_t count = 0;
        bool is_quoted = false;
        for (const char *c = start.start; c < start.start + start.length; c++) {
            is_quoted ^= *c == '"';
            if (!is_quoted)
                count = *c == '\n' ? 0 : count + (*c == *separator);
            if (count == MAX_TABLE_COLUMNS)
                return *separator;
        }
    }
    const bool has_spaces = memmem(start.start, strcspn(start.start, "\n"), "\" \"", 3) != NULL;
    return *start.start == '"' && has_spaces ? ' ' : NO_SEPARATOR;
}

static char guess_separator(const TableLayout *layout, TableRules rules)
{
    char best = NO_SEPARATOR;
    size_t best_score = 0;
    // On a tie the earlier wins, since commas also turn up in numbers and in words.
    for (const char *separator = "\t;,"; *separator != '\0'; separator++) {
        if (memchr(layout->body.start, *separator, min_size(layout->body.length, SAMPLE_BYTES)) ==
            NULL)
            continue;
        RecordSample sample;
        take_sample(layout, *separator, &sample);
        const size_t points = score(&sample);
        if (points > best_score) {
            best = *separator;
            best_score = points;
        }
    }
    return best_score > 0 || rules == RULES_0_2 ? best : last_resort(layout);
}

static void drop_first_line(TableLayout *layout)
{
    const size_t length = min_size(strcspn(layout->body.start, "\n") + 1, layout->body.length);
    layout->body.start += length;
    layout->body.length -= length;
    layout->first_line++;
}

static void drop_fence(TableLayout *layout)
{
    const Slice kept = text_trimmed(layout->body.start, layout->body.length);
    if (kept.length < 7 || strncmp(layout->body.start, "```", 3) != 0 ||
        strncmp(kept.start + kept.length - 4, "\n```", 4) != 0)
        return;
    layout->body.length = kept.length - 3;
    drop_first_line(layout);
}

// R's write.table quotes names, and gives each row one more cell than the header: its own name.
// Without the quotes, it may as well be the last name that is missing.
static bool has_row_names(const TableLayout *layout, const RecordSample *sample)
{
    const RecordShape *rows = sample->rows;
    const char *second = strchr(layout->body.start, '\n');
    if (sample->count < 2 || layout->body.start[0] != '"' || second == NULL || second[1] != '"' ||
        rows[0].extent != rows[0].count || rows[1].line != rows[0].line + 1)
        return false;
    // A quoted title over a header is one cell over two.
    bool has_them = rows[0].count > 1 || (rows[1].numbers & 1) != 0;
    for (size_t i = 1; i < sample->count; i++) {
        // An unquoted decimal comma also adds a cell, so there the names must be R's own numbers.
        const ColumnSet names = layout->dialect.separator == ',' ? rows[i].numbers : rows[i].filled;
        has_them &= rows[i].count == rows[0].count + 1 && (names & 1) != 0;
    }
    // With nothing in the last column, the rows merely end with a separator.
    bool fills_last = false;
    for (size_t i = 1; i < sample->count; i++)
        fills_last |= rows[i].extent == rows[i].count;
    return has_them && fills_last;
}

static bool find_row_names(TableLayout *layout)
{
    const char given = layout->dialect.separator;
    for (const char *separator = "\t; ,"; *separator != '\0'; separator++) {
        if (given != '\0' && *separator != given)
            continue;
        TableLayout trial = *layout;
        trial.dialect.separator = *separator;
        RecordSample sample;
        take_sample(&trial, *separator, &sample);
        if (has_row_names(&trial, &sample)) {
            *layout = trial;
            layout->header_line = sample.rows[0].line;
            layout->has_row_names = true;
            return true;
        }
    }
    return false;
}

static void take_stated_separator(TableLayout *layout)
{
    const char *start = layout->body.start + (layout->body.start[0] == '"');
    if (strncasecmp(start, "sep=", 4) == 0 && start[4] != '\0' && (unsigned char)start[4] < 0x80 &&
        start[4] != '\n') {
        layout->dialect.separator = start[4];
        drop_first_line(layout);
    }
}

TableLayout layout_detect(const char *text, uint32_t header_line)
{
    return layout_detect_by(text, header_line, RULES_LATEST);
}

TableLayout layout_detect_by(const char *text, uint32_t header_line, TableRules rules)
{
    const char *rows = NULL;
    const TableOrigin origin = converted_origin(text, &rows);
    TableLayout layout = {.preamble = {text, (size_t)(rows - text)},
                          .body = {rows, strlen(rows)},
                          .first_line = origin == ORIGIN_CASES ? 0 : 1,
                          .dialect = {origin == ORIGIN_TEXT ? '\0' : ',', rules != RULES_0_2}};
    if (origin == ORIGIN_CASES)
        return layout;
    if (origin == ORIGIN_TEXT) {
        drop_fence(&layout);
        take_stated_separator(&layout);
    }
    while (layout.first_line < header_line && layout.body.length > 0)
        drop_first_line(&layout);
    if (rules != RULES_0_2 && layout.body.start[0] == '"' && find_row_names(&layout))
        return layout;
    if (layout.dialect.separator == '\0')
        layout.dialect.separator = guess_separator(&layout, rules);
    RecordSample sample;
    take_sample(&layout, layout.dialect.separator, &sample);
    if (sample.count == 0)
        return layout;
    size_t rival = 0;
    size_t header = header_line == 0 ? find_header(&sample, &rival) : 0;
    for (size_t i = 2; i < sample.count; i++) {
        if (sample.rows[i].is_import_ids) {
            header = header_line == 0 ? i - 2 : 0;
            rival = 0;
            layout.skip_to_line = sample.rows[i].line;
            break;
        }
    }
    layout.header_line = sample.rows[header].line;
    layout.rival_line = rival > 0 ? sample.rows[rival].line : 0;
    return layout;
}
