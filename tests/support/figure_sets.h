// Figure sets in memory, which saves running gnuplot.
#ifndef THRONG_TESTS_SUPPORT_FIGURE_SETS_H
#define THRONG_TESTS_SUPPORT_FIGURE_SETS_H

#include "analysis/figures/figures.h"
#include "support/testing.h"

static inline FigureSet figure_set_of(const char *path)
{
    FigureSet figure_set;
    Error error;
    require(figures_gather(&(FiguresRequest){.path = path}, &figure_set, &error), "%s",
            error.message);
    return figure_set;
}

static inline const FigureItem *figure_item(const FigureSet *figure_set, const char *stem)
{
    size_t i = 0;
    while (i < figure_set->items.count && strcmp(figure_set->items.items[i].stem, stem) != 0)
        i++;
    require(i < figure_set->items.count, "there is no %s", stem);
    return &figure_set->items.items[i];
}

// Its data, as text that the figure set owns.
static inline const char *figure_csv(FigureSet *figure_set, const char *stem)
{
    Text text = {0};
    output_table_print(&figure_item(figure_set, stem)->data, FORMAT_CSV, &text);
    return pool_adopt(&figure_set->pool, text.bytes);
}

#endif
