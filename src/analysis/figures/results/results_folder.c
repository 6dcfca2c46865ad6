#include "analysis/figures/results/results_folder.h"

#include "base/config/seeds.h"
#include "base/input.h"
#include "base/number.h"
#include "io/table/table.h"

#include <errno.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define SETTINGS "settings.csv"

const char *results_folder_path(ResultsFolder *results_folder, const char *name)
{
    const char *slash = results_folder->path[strlen(results_folder->path) - 1] == '/' ? "" : "/";
    return pool_print(&results_folder->pool, "%s%s%s", results_folder->path, slash, name);
}

bool results_folder_holds(ResultsFolder *results_folder, const char *name, const char *needed_for)
{
    if (access(results_folder_path(results_folder, name), F_OK) == 0 || errno != ENOENT)
        return true;
    text_print(&results_folder->figure_set->notes,
               "the folder has no %s, which is needed for %s; run `%s` again to get it\n", name,
               needed_for, results_folder_find(results_folder, "command"));
    return false;
}

const char *results_folder_as_typed(const char *cell)
{
    return cell + (cell[0] == '\'' && cell[1] != '\0' && strchr("=+-@", cell[1]) != NULL);
}

static bool check_cell(ResultColumn *cells, size_t row, Error *error)
{
    const char *words = cells->words[row];
    if (cells->kind == CELLS_CHOICES) {
        for (uint32_t i = 0; cells->choices[i] != NULL; i++) {
            cells->wholes[row] = i;
            if (strcmp(cells->choices[i], words) == 0)
                return true;
        }
        return FAIL(error, FAULT_DATA, "'%.60s' is not known", words);
    }
    if (cells->kind == CELLS_WORDS || cells->kind == CELLS_ESTIMATES)
        return true;
    const double number = cells->numbers[row];
    if (isnan(number))
        return FAIL(error, FAULT_DATA, "the value is missing");
    if (cells->kind == CELLS_NUMBERS)
        return true;
    if (number < cells->least || number > cells->most || number != floor(number))
        return FAIL(error, FAULT_DATA, "'%.60s' is not a whole number from %u to %u", words,
                    cells->least, cells->most);
    cells->wholes[row] = (uint32_t)number;
    return true;
}

static bool read_cells(const Table *table, ResultColumn *cells, Pool *pool, Error *error)
{
    const size_t rows = table_rows(table);
    size_t column = 0;
    if (!table_require(table, cells->name, &column, error))
        return false;
    cells->words = pool_adopt(pool, (void *)table_strings(table, column));
    cells->wholes = POOL_NEW(pool, uint32_t, rows);
    if (cells->kind != CELLS_WORDS && cells->kind != CELLS_CHOICES) {
        cells->numbers = POOL_NEW(pool, double, rows);
        if (!table_numbers(table, column, cells->numbers, error))
            return false;
    }
    for (size_t row = 0; row < rows; row++) {
        cells->words[row] = pool_copy(pool, results_folder_as_typed(cells->words[row]));
        if (!check_cell(cells, row, error))
            return table_fail_at(table, row, column, error);
    }
    return true;
}

bool results_folder_read(ResultsFolder *results_folder, ResultTable *log, Error *error)
{
    const char *path = results_folder_path(results_folder, log->name);
    Text text;
    if (!input_read_text(path, (size_t)MAX_TABLE_MEBIBYTES * MEBIBYTE, &text, error))
        return false;
    Table table = {0};
    // A number that has lost its last digits would still read.
    bool ok = (text.length > 0 && text.bytes[text.length - 1] == '\n') ||
              RESULTS_FOLDER_FAIL(results_folder, log->name, error,
                                  "it is cut short, and has no last line end");
    ok = ok && table_parse(&table, path, text.bytes,
                           (TableOptions){DECIMAL_POINT, .header_line = 1}, error);
    log->rows = table_rows(&table);
    ok = ok &&
         (log->rows > 0 || RESULTS_FOLDER_FAIL(results_folder, log->name, error, "it has no rows"));
    for (size_t i = 0; ok && i < log->count; i++)
        ok = read_cells(&table, &log->columns[i], &results_folder->pool, error);
    table_free(&table);
    text_free(&text);
    return ok;
}

OutputTable log_tabulate(const ResultTable *log)
{
    OutputTable output_table = {.columns = log->count};
    for (size_t i = 0; i < log->count; i++)
        output_table_add_words(&output_table, log->columns[i].name);
    for (size_t row = 0; row < log->rows; row++) {
        for (const ResultColumn *cells = log->columns; cells < log->columns + log->count; cells++) {
            if (cells->numbers != NULL)
                output_table_add_number(&output_table, cells->numbers[row]);
            else
                output_table_add_words(&output_table, cells->words[row]);
        }
    }
    return output_table;
}

// The figure set's own settings.csv starts with its `command` and `version`.
static const char *figure_set_name(const char *setting)
{
    return strcmp(setting, "command") == 0   ? "source_command"
           : strcmp(setting, "version") == 0 ? "source_version"
                                             : setting;
}

bool results_folder_open(ResultsFolder *results_folder, const char *path, FigureSet *figure_set,
                         Error *error)
{
    *results_folder = (ResultsFolder){.path = path, .figure_set = figure_set};
    ResultColumn columns[] = {{.name = "setting"}, {.name = "value"}};
    ResultTable log = LOG_OF(SETTINGS, columns);
    if (!results_folder_read(results_folder, &log, error))
        return false;
    for (size_t row = 0; row < log.rows; row++)
        figure_set_add_setting(figure_set, figure_set_name(columns[0].words[row]),
                               columns[1].words[row]);
    return true;
}

void results_folder_free(ResultsFolder *results_folder)
{
    pool_free(&results_folder->pool);
}

const char *results_folder_find(const ResultsFolder *results_folder, const char *setting)
{
    for (size_t i = 0; i < results_folder->figure_set->settings.count; i++) {
        if (strcmp(results_folder->figure_set->settings.items[i].name, figure_set_name(setting)) ==
            0)
            return results_folder->figure_set->settings.items[i].value;
    }
    return NULL;
}

bool results_folder_words(ResultsFolder *results_folder, const char *setting, const char **words,
                          Error *error)
{
    *words = results_folder_find(results_folder, setting);
    return *words != NULL ||
           RESULTS_FOLDER_FAIL(results_folder, SETTINGS, error, "'%s' is missing", setting);
}

bool results_folder_number(ResultsFolder *results_folder, const char *setting, double *value,
                           Error *error)
{
    const char *words = NULL;
    return results_folder_words(results_folder, setting, &words, error) &&
           (number_parse(words, value) ||
            RESULTS_FOLDER_FAIL(results_folder, SETTINGS, error, "%s: '%.60s' is not a number",
                                setting, words));
}

bool results_folder_whole(ResultsFolder *results_folder, const char *setting, uint32_t *value,
                          Error *error)
{
    const char *words = NULL;
    uint64_t whole = 0;
    if (!results_folder_words(results_folder, setting, &words, error))
        return false;
    if (!number_parse_unsigned(words, &whole) || whole == 0 || whole > UINT32_MAX)
        return RESULTS_FOLDER_FAIL(results_folder, SETTINGS, error, "%s: '%.60s' is not a count",
                                   setting, words);
    *value = (uint32_t)whole;
    return true;
}

bool results_folder_count_seeds(ResultsFolder *results_folder, Error *error)
{
    const char *list = NULL;
    Seeds seeds = {0};
    const bool ok = results_folder_words(results_folder, "seeds", &list, error) &&
                    (seeds_parse(list, &seeds, error) ||
                     RESULTS_FOLDER_FAIL(results_folder, SETTINGS, error,
                                         "seeds: '%.60s' is not a list of seeds", list));
    results_folder->seed_count = seeds.count;
    results_folder->first_seed = ok ? seeds_at(&seeds, 0) : 0;
    free(seeds.ranges.items);
    return ok;
}
