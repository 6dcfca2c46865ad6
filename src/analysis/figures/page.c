// A figure set's index.html. It has no scripts, and users' words stay text in it.
#include "analysis/figures/figure_set.h"
#include "base/number.h"
#include "base/version.h"

#include <string.h>

enum { MOST_ROWS_SHOWN = 120 };

static const char STYLE[] =
    "body{font:16px/1.45 system-ui,sans-serif;color:#1c1c1c;max-width:72em;margin:2em auto;"
    "padding:0 1em}"
    "figure{display:inline-table;vertical-align:top;margin:0 1.5em 1.5em 0}"
    "figcaption{display:table-caption;caption-side:bottom;font-size:.85em}"
    "img{max-width:92vw}"
    "table{border-collapse:collapse;font-size:.85em;margin-bottom:1.5em}"
    "th,td{padding:.15em .7em;text-align:left;vertical-align:top;white-space:pre-wrap}"
    "tr:nth-child(even){background:#f4f4f4}th{border-bottom:1px solid}"
    ".number{text-align:right;font-variant-numeric:tabular-nums}"
    ".notes{background:#fff5d6;padding:.7em 2em}.wide{overflow-x:auto}";

static void add_escaped(const char *words, size_t length, Text *out)
{
    for (size_t i = 0; i < length; i++) {
        const char *entity = words[i] == '&'   ? "&amp;"
                             : words[i] == '<' ? "&lt;"
                             : words[i] == '>' ? "&gt;"
                             : words[i] == '"' ? "&quot;"
                                               : NULL;
        text_add(out, entity != NULL ? entity : &words[i], entity != NULL ? strlen(entity) : 1);
    }
}

static void add_between(const char *opening, const char *words, const char *closing, Text *out)
{
    text_print(out, "%s", opening);
    add_escaped(words, strlen(words), out);
    text_print(out, "%s", closing);
}

static void add_link(const FigureItem *item, const char *ending, const char *words, Text *out)
{
    text_print(out, " <a href=\"%s.%s\">%s</a>", item->stem, ending, words);
}

static void add_figure(const FigureItem *item, size_t number, Text *out)
{
    text_print(out,
               "<figure><img src=\"%s.svg\" alt=\"Figure %zu\"><figcaption><b>Figure %zu.</b> ",
               item->stem, number, number);
    add_between("", item->caption, "<br>", out);
    add_link(item, "svg", "SVG", out);
    add_link(item, "pdf", "PDF", out);
    add_link(item, "csv", "data", out);
    add_link(item, "gp", "script", out);
    text_print(out, "</figcaption></figure>\n");
}

static void add_row(const OutputTable *output_table, size_t row, Text *out)
{
    text_print(out, "<tr>");
    for (size_t column = 0; column < output_table->columns; column++) {
        const OutputCell *cell = &output_table->cells.items[row * output_table->columns + column];
        const bool is_number = cell->words == NULL || cell->is_figures;
        add_between(row == 0    ? "<th>"
                    : is_number ? "<td class=\"number\">"
                                : "<td>",
                    cell->words != NULL ? cell->words : number_rounded(cell->number).text,
                    row == 0 ? "</th>" : "</td>", out);
    }
    text_print(out, "</tr>\n");
}

static void add_table(const FigureItem *item, size_t number, Text *out)
{
    const OutputTable *table = item->shown.columns > 0 ? &item->shown : &item->data;
    const size_t rows = table->cells.count / table->columns - 1;
    text_print(out, "<p><b>Table %zu.</b> ", number);
    add_between("", item->caption, "", out);
    if (rows > MOST_ROWS_SHOWN)
        text_print(out, " The first %d of its %zu rows are shown.", MOST_ROWS_SHOWN, rows);
    add_link(item, "csv", "CSV", out);
    add_link(item, "tex", "LaTeX", out);
    text_print(out, "</p>\n<div class=\"wide\"><table>\n");
    for (size_t row = 0; row <= rows && row <= MOST_ROWS_SHOWN; row++)
        add_row(table, row, out);
    text_print(out, "</table></div>\n");
}

static void add_list(const char *opening, const char *lines, Text *out)
{
    if (*lines == '\0')
        return;
    text_print(out, "%s\n", opening);
    while (*lines != '\0') {
        const size_t length = strcspn(lines, "\n");
        text_print(out, "<li>");
        add_escaped(lines, length, out);
        text_print(out, "</li>\n");
        lines += length + (lines[length] == '\n');
    }
    text_print(out, "</ul>\n");
}

static void add_findings(const char *findings, Text *out)
{
    if (*findings == '\0')
        return;
    const size_t length = strcspn(findings, "\n");
    text_print(out, "<h2>What matters most</h2>\n<p>");
    add_escaped(findings, length, out);
    text_print(out, "</p>\n");
    add_list("<ul>", findings + length + (findings[length] == '\n'), out);
}

void figure_set_print_page(const FigureSet *figure_set, Text *out)
{
    text_print(out, "<!DOCTYPE html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n"
                    "<meta name=\"viewport\" content=\"width=device-width\">\n");
    add_between("<title>", figure_set->title, "</title>\n", out);
    text_print(out, "<style>%s</style>\n</head>\n<body>\n", STYLE);
    add_between("<h1>", figure_set->title, "</h1>\n", out);
    text_print(out,
               "<p>%s by Throng %s. The <a href=\"#settings\">settings and "
               "seeds</a> are at the end.</p>\n",
               figure_set->command != NULL ? "Made" : "Drawn from the logs", THRONG_VERSION);
    add_findings(text_string(&figure_set->findings), out);
    add_list("<ul class=\"notes\">", text_string(&figure_set->notes), out);
    size_t figures = 0;
    size_t tables = 0;
    for (size_t i = 0; i < figure_set->items.count; i++) {
        const FigureItem *item = &figure_set->items.items[i];
        if (item->kind == ITEM_HEADING)
            add_between("<h2>", item->caption, "</h2>\n", out);
        else if (item->kind == ITEM_FIGURE)
            add_figure(item, ++figures, out);
        else
            add_table(item, ++tables, out);
    }
    text_print(out, "<h2 id=\"settings\">Settings and seeds</h2>\n<table>\n");
    for (size_t i = 0; i < figure_set->settings.count; i++) {
        add_between("<tr><td>", figure_set->settings.items[i].name, "</td>", out);
        add_between("<td>", figure_set->settings.items[i].value, "</td></tr>\n", out);
    }
    text_print(out, "</table>\n</body>\n</html>\n");
}
