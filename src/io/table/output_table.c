#include "io/table/output_table.h"

#include "base/number.h"
#include "io/table/output_table_text.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

const char *const FORMAT_NAMES[] = {"text", "csv", "markdown", "latex", NULL};

void output_table_add_words(OutputTable *output_table, const char *words)
{
    LIST_PUSH(output_table->cells, (OutputCell){.words = pool_copy(&output_table->pool, words)});
}

void output_table_add_whole(OutputTable *output_table, const char *words)
{
    LIST_PUSH(output_table->cells,
              (OutputCell){.words = pool_copy(&output_table->pool, words), .stays_whole = true});
}

OutputTable output_table_with_header(const char *const *names, size_t count)
{
    OutputTable output_table = {.columns = count};
    for (size_t i = 0; i < count; i++)
        output_table_add_words(&output_table, names[i]);
    return output_table;
}

void output_table_add_figures(OutputTable *output_table, const char *figures)
{
    LIST_PUSH(output_table->cells,
              (OutputCell){.words = pool_copy(&output_table->pool, figures), .is_figures = true});
}

void output_table_add_number(OutputTable *output_table, double number)
{
    LIST_PUSH(output_table->cells, (OutputCell){.number = number});
}

void output_table_add_worded_quantity(OutputTable *output_table, const char *name,
                                      const char *words)
{
    output_table_add_words(output_table, name);
    output_table_add_words(output_table, words);
}

void output_table_add_quantity(OutputTable *output_table, const char *name, double value)
{
    output_table_add_words(output_table, name);
    output_table_add_number(output_table, value);
}

void output_table_print_csv_cell(const char *words, Text *out)
{
    double number = 0;
    const bool is_formula =
        *words != '\0' && strchr("=+-@\t\r", *words) != NULL && !number_parse(words, &number);
    const bool needs_quotes = strpbrk(words, ",;\t\"\r\n") != NULL;
    text_print(out, "%s%s", needs_quotes ? "\"" : "", is_formula ? "'" : "");
    for (const char *c = words; *c != '\0'; c++)
        text_add(out, *c == '"' ? "\"\"" : c, *c == '"' ? 2 : 1);
    text_print(out, "%s", needs_quotes ? "\"" : "");
}

static const char *latex_command(char c)
{
    switch (c) {
    case '\\':
        return "\\textbackslash{}";
    case '~':
        return "\\textasciitilde{}";
    case '^':
        return "\\textasciicircum{}";
    case '<':
        return "\\textless{}";
    case '>':
        return "\\textgreater{}";
    case '|':
        return "\\textbar{}";
    case '`':
        return "\\textasciigrave{}";
    case '[':
        return "{[}"; // these two would be read as arguments of the last row's end
    case '*':
        return "{*}";
    default:
        return NULL;
    }
}

// The letter that ITALIC() marks at `at`, or none. Only letters count, so no text can leave a mark
// open.
static size_t italic_length(const char *at)
{
    size_t length = 0;
    while (*at == '\x0e' && isalpha((unsigned char)at[1 + length]))
        length++;
    return length > 0 && at[1 + length] == '\x0f' ? length : 0;
}

void prose_print(const char *words, OutputFormat format, Text *out)
{
    static const char *const ITALICS[][2] = {[FORMAT_TEXT] = {"", ""},
                                             [FORMAT_MARKDOWN] = {"*", "*"},
                                             [FORMAT_LATEX] = {"\\textit{", "}"}};
    static const char *const NEED_BACKSLASH[] = {
        [FORMAT_TEXT] = "", [FORMAT_MARKDOWN] = "\\`*_[]<>|&~$", [FORMAT_LATEX] = "&%$#_{}"};
    for (const char *c = words; *c != '\0'; c++) {
        const size_t italic = italic_length(c);
        const bool is_minus = *c == '-' && (c == words || strchr(" [(", c[-1]) != NULL) &&
                              (isdigit((unsigned char)c[1]) || c[1] == '.');
        if (italic > 0) {
            text_print(out, "%s%.*s%s", ITALICS[format][0], (int)italic, c + 1, ITALICS[format][1]);
            c += italic + 1;
        } else if (*c > 0 && *c < ' ') {
            text_add(out, " ", 1);
        } else if (format == FORMAT_LATEX && (is_minus || latex_command(*c) != NULL)) {
            text_print(out, "%s", is_minus ? "$-$" : latex_command(*c));
        } else {
            text_add(out, "\\", strchr(NEED_BACKSLASH[format], *c) != NULL);
            text_add(out, c, 1);
        }
    }
}

static Text render(OutputCell cell, OutputFormat format)
{
    Text out = {0};
    if (cell.words == NULL)
        text_print(&out, "%s",
                   (format == FORMAT_CSV ? number_exact : number_rounded)(cell.number).text);
    else if (format == FORMAT_CSV)
        output_table_print_csv_cell(cell.words, &out);
    else
        prose_print(cell.words, format, &out);
    return out;
}

static void print_row(const char *const *cells, size_t columns, OutputFormat format, Text *out)
{
    static const struct {
        const char *start, *between, *end;
    } RULES[] = {[FORMAT_CSV] = {"", ",", "\n"},
                 [FORMAT_MARKDOWN] = {"| ", " | ", " |\n"},
                 [FORMAT_LATEX] = {"", " & ", " \\\\\n"}};
    text_print(out, "%s", RULES[format].start);
    for (size_t i = 0; i < columns; i++)
        text_print(out, "%s%s", cells[i],
                   i + 1 == columns ? RULES[format].end : RULES[format].between);
}

static void print_alignments(const OutputTable *output_table, OutputFormat format, Text *out)
{
    const bool is_latex = format == FORMAT_LATEX;
    text_print(out, "%s", is_latex ? "\\begin{tabular}{" : "|");
    for (size_t column = 0; column < output_table->columns; column++) {
        bool aligns_right = false;
        for (size_t i = column; i < output_table->cells.count; i += output_table->columns)
            aligns_right |= output_table->cells.items[i].is_figures;
        if (aligns_right)
            text_print(out, "%s", is_latex ? "r" : "--:|");
        else
            text_print(out, "%s", is_latex ? "l" : "---|");
    }
    text_print(out, "%s", is_latex ? "}\n\\toprule\n" : "\n");
}

static void print_rows(const OutputTable *output_table, const char *const *cells,
                       OutputFormat format, Text *out)
{
    if (format == FORMAT_LATEX)
        print_alignments(output_table, format, out);
    for (size_t first = 0; first < output_table->cells.count; first += output_table->columns) {
        print_row(cells + first, output_table->columns, format, out);
        if (first == 0 && format == FORMAT_MARKDOWN)
            print_alignments(output_table, format, out);
        if (first == 0 && format == FORMAT_LATEX)
            text_print(out, "\\midrule\n");
    }
    if (format == FORMAT_LATEX)
        text_print(out, "\\bottomrule\n\\end{tabular}\n");
}

void output_table_print(const OutputTable *output_table, OutputFormat format, Text *out)
{
    Pool pool = {0};
    const char **cells = POOL_NEW(&pool, const char *, output_table->cells.count);
    for (size_t i = 0; i < output_table->cells.count; i++) {
        const Text cell = render(output_table->cells.items[i], format);
        cells[i] = cell.bytes != NULL ? pool_adopt(&pool, cell.bytes) : "";
    }
    if (format == FORMAT_TEXT)
        output_table_lay_out(output_table, cells, out);
    else
        print_rows(output_table, cells, format, out);
    pool_free(&pool);
}

void output_table_free(OutputTable *output_table)
{
    free(output_table->cells.items);
    pool_free(&output_table->pool);
    *output_table = (OutputTable){0};
}
