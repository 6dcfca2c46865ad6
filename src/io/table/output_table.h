// Results on their way out: a table of words and numbers, in any of the four formats.
#ifndef THRONG_IO_TABLE_OUTPUT_TABLE_H
#define THRONG_IO_TABLE_OUTPUT_TABLE_H

#include "base/memory.h"
#include "base/text.h"

typedef enum { FORMAT_TEXT, FORMAT_CSV, FORMAT_MARKDOWN, FORMAT_LATEX } OutputFormat;

// In the order of Format; ends with NULL.
extern const char *const FORMAT_NAMES[];

typedef struct {
    const char *words; // NULL for a number
    double number;     // undefined unless finite
    bool is_figures;   // the words are a number already set out; their column aligns right
    bool stays_whole;  // a command or a path, which text does not wrap
} OutputCell;

// Start with `{.columns = N}`, and add cells row by row, the header first.
typedef struct {
    size_t columns;
    LIST(OutputCell) cells;
    Pool pool;
} OutputTable;

OutputTable output_table_with_header(const char *const *names, size_t count);
#define OUTPUT_TABLE_WITH_HEADER(...)                                                              \
    output_table_with_header((const char *[]){__VA_ARGS__}, OUTPUT_TABLE_NAME_COUNT(__VA_ARGS__))
#define OUTPUT_TABLE_NAME_COUNT(...) (sizeof((const char *[]){__VA_ARGS__}) / sizeof(const char *))

void output_table_add_words(OutputTable *output_table, const char *words);
void output_table_add_whole(OutputTable *output_table, const char *words);
void output_table_add_figures(OutputTable *output_table, const char *figures);
void output_table_add_number(OutputTable *output_table, double number);

// Words are escaped so that they stay text in a spreadsheet, a page or a LaTeX document.
void output_table_print(const OutputTable *output_table, OutputFormat format, Text *out);

// One cell of words, as FORMAT_CSV has it.
void output_table_print_csv_cell(const char *words, Text *out);

// Writes the table to a CSV file, and frees it.
MUST_USE bool output_table_write(OutputTable *output_table, const char *path, Error *error);

// The same for a table too long to hold. `add_rows` fills an empty table with each part in turn.
typedef void RowMaker(const void *context, size_t part, OutputTable *rows);
MUST_USE bool output_table_write_parts(OutputTable *header, RowMaker *add_rows, const void *context,
                                       size_t parts, const char *path, Error *error);

void output_table_free(OutputTable *output_table);

// A row of a `quantity,value` table.
void output_table_add_quantity(OutputTable *output_table, const char *name, double value);
void output_table_add_worded_quantity(OutputTable *output_table, const char *name,
                                      const char *words);

// Marks a symbol in running text, where the format has italics.
#define ITALIC(symbol) "\x0e" symbol "\x0f"

// Adds running text, escaped as a table's words are. Not for CSV.
void prose_print(const char *words, OutputFormat format, Text *out);

#endif
