// Writes a figure set's files.
#include "analysis/figures/figure_set.h"
#include "analysis/statistics/results_writer.h"
#include "base/input.h"
#include "base/output.h"
#include "base/parallel.h"

#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define PAGE "index.html"
#define MANIFEST "files.txt"

typedef struct {
    const FigureSet *figure_set;
    const char *folder;
    Progress progress;
    Error **faults; // by leaf
    atomic_uint done;
    atomic_bool should_stop;
} FigureSetWriter;

static bool write_text(const char *path, Text *text, Error *error)
{
    const bool ok = output_write(path, text->bytes, text->length, error);
    text_free(text);
    return ok;
}

static bool write_sheet(const char *path, const OutputTable *output_table, OutputFormat format,
                        Error *error)
{
    Text text = {0};
    output_table_print(output_table, format, &text);
    return write_text(path, &text, error);
}

static bool write_item(const FigureItem *item, const char *folder, Pool *pool, Error *error)
{
    const char *stem = pool_print(pool, "%s/%s", folder, item->stem);
    if (!write_sheet(pool_print(pool, "%s.csv", stem), &item->data, FORMAT_CSV, error))
        return false;
    if (item->kind == ITEM_TABLE)
        return write_sheet(pool_print(pool, "%s.tex", stem), &item->data, FORMAT_LATEX, error);
    Text script = {0};
    text_print(&script, "# Edit this, and run: gnuplot %s.gp\nset output '%s.svg'\n%s", item->stem,
               item->stem, item->svg_script);
    return write_text(pool_print(pool, "%s.gp", stem), &script, error) &&
           script_draw(item->svg_script, pool_print(pool, "%s.svg", stem), error) &&
           script_draw(item->pdf_script, pool_print(pool, "%s.pdf", stem), error);
}

static void write_items(void *context, Range range)
{
    FigureSetWriter *writer = context;
    const FigureSet *figure_set = writer->figure_set;
    for (uint32_t i = range.begin; i < range.end && !writer->should_stop; i++) {
        Pool pool = {0};
        Error error;
        const FigureItem *item = &figure_set->items.items[i];
        bool ok = item->kind == ITEM_HEADING || write_item(item, writer->folder, &pool, &error);
        const double share = ++writer->done / (double)figure_set->items.count;
        if (range.worker == 0 && !progress_report(writer->progress, share))
            ok = FAIL(&error, FAULT_INCOMPLETE, "interrupted; %s has no page yet", writer->folder);
        if (!ok) {
            writer->faults[i] = memcpy(NEW(Error, 1), &error, sizeof error);
            writer->should_stop = true;
        }
        pool_free(&pool);
    }
}

static bool write_all_items(FigureSetWriter *writer, uint32_t threads, Error *error)
{
    const uint32_t count = (uint32_t)writer->figure_set->items.count;
    writer->faults = NEW(Error *, count);
    parallel_for(count, 1, threads, write_items, writer);
    for (uint32_t i = count; i-- > 0;) {
        if (writer->faults[i] != NULL)
            *error = *writer->faults[i];
        free(writer->faults[i]);
    }
    free((void *)writer->faults);
    return !writer->should_stop;
}

static Words list_files(const FigureSet *figure_set, Pool *pool)
{
    static const char *const ENDINGS[][5] = {
        [ITEM_FIGURE] = {"svg", "pdf", "gp", "csv"}, [ITEM_TABLE] = {"csv", "tex"}};
    Words files = {0};
    LIST_PUSH(files, PAGE);
    LIST_PUSH(files, MANIFEST);
    for (const FigureItem *item = figure_set->items.items;
         item < figure_set->items.items + figure_set->items.count; item++) {
        for (const char *const *ending = ENDINGS[item->kind]; *ending != NULL; ending++)
            LIST_PUSH(files, pool_print(pool, "%s.%s", item->stem, *ending));
    }
    LIST_PUSH(files, NULL);
    return files;
}

static bool is_among(const char *name, const char *const *files)
{
    while (*files != NULL && strcmp(*files, name) != 0)
        files++;
    return *files != NULL;
}

// An earlier figure set's figures would mislead beside the new ones. Those of the same name stay
// until they are replaced, and the page goes, since it shows that the folder is complete.
static bool replace_manifest(ResultsWriter *results, const char *const *files, Error *error)
{
    const char *path = results_path(results, MANIFEST);
    Text text = {0};
    Error there_is_none;
    char *rest = input_read_text(path, MEBIBYTE, &text, &there_is_none) ? text.bytes : NULL;
    for (const char *name = NULL; (name = strsep(&rest, "\n")) != NULL;) {
        if (name[0] != '\0' && strchr(name, '/') == NULL &&
            (!is_among(name, files) || strcmp(name, PAGE) == 0))
            unlink(results_path(results, name));
    }
    text_free(&text);
    for (; *files != NULL; files++)
        text_print(&text, "%s\n", *files);
    return write_text(path, &text, error);
}

bool figure_set_write(const FigureSet *figure_set, const char *folder, uint32_t threads,
                      Progress progress, Error *error)
{
    Pool pool = {0};
    const Words files = list_files(figure_set, &pool);
    ResultsWriter results;
    FigureSetWriter writer = {figure_set, folder, .progress = progress};
    const char *const no_inputs[] = {NULL};
    bool ok = results_open(
        &results, folder, figure_set->command != NULL ? figure_set->command : "statsreport figures",
        files.items, figure_set->inputs != NULL ? figure_set->inputs : no_inputs, error);
    for (size_t i = 0; i < figure_set->settings.count; i++)
        results_note(&results, figure_set->settings.items[i].name,
                     figure_set->settings.items[i].value);
    Text page = {0};
    figure_set_print_page(figure_set, &page);
    ok = ok && results_write_settings(&results, error) &&
         replace_manifest(&results, files.items, error) &&
         write_all_items(&writer, threads, error) &&
         write_text(results_path(&results, PAGE), &page, error);
    text_free(&page);
    results_free(&results);
    free((void *)files.items);
    pool_free(&pool);
    return ok;
}
