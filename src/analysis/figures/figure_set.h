// A folder of figures and tables, with the page that shows them. Nothing is written until all of
// it is there, and nothing in it depends on the clock or on where the logs lie.
#ifndef THRONG_ANALYSIS_FIGURES_FIGURE_SET_H
#define THRONG_ANALYSIS_FIGURES_FIGURE_SET_H

#include "base/progress.h"
#include "io/plot/figure.h"
#include "io/table/output_table.h"

typedef enum { ITEM_HEADING, ITEM_FIGURE, ITEM_TABLE } FigureItemKind;

typedef struct {
    FigureItemKind kind;
    const char *stem;    // of its files
    const char *caption; // or the heading
    OutputTable data;
    OutputTable shown; // on the page in place of the data, if it has columns
    const char *svg_script, *pdf_script;
} FigureItem;

typedef struct {
    const char *name, *value; // the value may have several lines
} FigureSetSetting;

// Starts zeroed.
typedef struct {
    const char *title;
    const char *command; // that makes it; NULL for `statsreport figures`, which draws from logs
    const char *const *inputs; // files that it must not replace, ending with NULL; or NULL
    LIST(FigureItem) items;
    LIST(FigureSetSetting) settings;
    Text findings; // a line each, that open the page: a summary, and then its details
    Text notes;    // a line each: what is missing or left out
    Pool pool;
} FigureSet;

// Each copies its words. A stem is made safe and unique as a file's name.
void figure_set_add_heading(FigureSet *figure_set, const char *words);
void figure_set_add_setting(FigureSet *figure_set, const char *name, const char *value);

// `data` is what the figure shows, in its own units, as a table with a header. Frees the figure,
// and takes the table.
void figure_set_add_figure(FigureSet *figure_set, const char *stem, const char *caption,
                           Figure *figure, OutputTable *data);
void figure_set_add_table(FigureSet *figure_set, const char *stem, const char *caption,
                          OutputTable *table);

// Takes a table for the page to show in place of the last one added, whose files stay as they are.
void figure_set_show_instead(FigureSet *figure_set, OutputTable *shown);

// For when gnuplot is missing: keeps the tables and the headings above them.
void figure_set_drop_figures(FigureSet *figure_set);

// STEM.svg, .pdf, .gp and .csv for a figure, STEM.csv and .tex for a table, and index.html. It
// replaces an earlier figure set in the folder, and no other file.
MUST_USE bool figure_set_write(const FigureSet *figure_set, const char *folder, uint32_t threads,
                               Progress progress, Error *error);

void figure_set_free(FigureSet *figure_set);

// Such as "1 seed" or "20 seeds", for a caption.
const char *counted_noun(Pool *pool, uint64_t count, const char *noun);

// page.c
void figure_set_print_page(const FigureSet *figure_set, Text *out);

#endif
