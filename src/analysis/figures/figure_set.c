#include "analysis/figures/figure_set.h"

#include <ctype.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

void figure_set_add_heading(FigureSet *figure_set, const char *words)
{
    LIST_PUSH(figure_set->items,
              (FigureItem){ITEM_HEADING, "", .caption = pool_copy(&figure_set->pool, words)});
}

void figure_set_add_setting(FigureSet *figure_set, const char *name, const char *value)
{
    LIST_PUSH(figure_set->settings, (FigureSetSetting){pool_copy(&figure_set->pool, name),
                                                       pool_copy(&figure_set->pool, value)});
}

static bool is_taken(const FigureSet *figure_set, const char *stem)
{
    bool found = strcmp(stem, "settings") == 0;
    for (size_t i = 0; i < figure_set->items.count; i++)
        found |= strcmp(figure_set->items.items[i].stem, stem) == 0;
    return found;
}

// With no dot, since LaTeX takes a picture's ending from the first.
static const char *safe_stem(FigureSet *figure_set, const char *wanted)
{
    char *plain = pool_copy(&figure_set->pool, pool_print(&figure_set->pool, "%.120s", wanted));
    for (char *c = plain; *c != '\0'; c++)
        *c = (char)(*c > 0 && isalnum(*c) ? tolower(*c) : *c == '-' && c > plain ? '-' : '_');
    const char *stem = plain;
    for (unsigned number = 2; is_taken(figure_set, stem); number++)
        stem = pool_print(&figure_set->pool, "%s-%u", plain, number);
    return stem;
}

static const char *script_of(FigureSet *figure_set, const Figure *figure, PictureFormat format)
{
    Text script = {0};
    figure_script(figure, format, &script);
    return pool_adopt(&figure_set->pool, script.bytes);
}

void figure_set_add_table(FigureSet *figure_set, const char *stem, const char *caption,
                          OutputTable *table)
{
    const FigureItem item = {ITEM_TABLE, safe_stem(figure_set, stem),
                             pool_copy(&figure_set->pool, caption), .data = *table};
    LIST_PUSH(figure_set->items, item);
    *table = (OutputTable){0};
}

void figure_set_show_instead(FigureSet *figure_set, OutputTable *shown)
{
    figure_set->items.items[figure_set->items.count - 1].shown = *shown;
    *shown = (OutputTable){0};
}

void figure_set_add_figure(FigureSet *figure_set, const char *stem, const char *caption,
                           Figure *figure, OutputTable *data)
{
    figure_set_add_table(figure_set, stem, caption, data);
    FigureItem *item = &figure_set->items.items[figure_set->items.count - 1];
    item->kind = ITEM_FIGURE;
    item->svg_script = script_of(figure_set, figure, PICTURE_SVG);
    item->pdf_script = script_of(figure_set, figure, PICTURE_PDF);
    figure_free(figure);
}

void figure_set_drop_figures(FigureSet *figure_set)
{
    FigureItem *items = figure_set->items.items;
    size_t kept = 0;
    for (size_t i = 0; i < figure_set->items.count; i++) {
        if (items[i].kind == ITEM_FIGURE) {
            output_table_free(&items[i].data);
            continue;
        }
        kept -= items[i].kind == ITEM_HEADING && kept > 0 && items[kept - 1].kind == ITEM_HEADING;
        items[kept++] = items[i];
    }
    figure_set->items.count = kept - (kept > 0 && items[kept - 1].kind == ITEM_HEADING);
}

void figure_set_free(FigureSet *figure_set)
{
    for (size_t i = 0; i < figure_set->items.count; i++) {
        output_table_free(&figure_set->items.items[i].data);
        output_table_free(&figure_set->items.items[i].shown);
    }
    free(figure_set->items.items);
    free(figure_set->settings.items);
    text_free(&figure_set->findings);
    text_free(&figure_set->notes);
    pool_free(&figure_set->pool);
    *figure_set = (FigureSet){0};
}

const char *counted_noun(Pool *pool, uint64_t count, const char *noun)
{
    return pool_print(pool, "%" PRIu64 " %s%s", count, noun, count == 1 ? "" : "s");
}
