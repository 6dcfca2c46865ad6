#include "experiment/axes.h"

#include "base/number.h"
#include "base/order.h"
#include "engine/sim/world_levels.h"
#include "io/table/file.h"
#include "models/registry.h"

#include <stdlib.h>

const Axis *axes_find(const Experiment *experiment, const char *section, const char *key)
{
    for (size_t i = 0; i < experiment->axes.count; i++) {
        const Axis *axis = &experiment->axes.items[i];
        if (text_same_name(axis->section->name, section) && text_same_name(axis->key_name, key))
            return axis;
    }
    return NULL;
}

bool axes_keep_file(Experiment *experiment, const Key *key, const char *path, const char **name,
                    Error *error)
{
    Text text;
    if (!scenario_file_read(key, path, &text, error))
        return false;
    char *own_name = table_file_kept_name(path, &experiment->pool);
    for (char *c = strpbrk(own_name, "\"\r\n"); c != NULL; c = strpbrk(c, "\"\r\n"))
        *c = '_';
    // Different files of one name go into numbered folders.
    for (unsigned clash = 0;; clash++) {
        *name = clash == 0
                    ? pool_print(&experiment->pool, INPUTS_FOLDER "%s", own_name)
                    : pool_print(&experiment->pool, INPUTS_FOLDER "%u/%s", clash + 1, own_name);
        const char *kept = experiment_file(experiment, *name);
        if (kept == NULL) {
            LIST_PUSH(experiment->files,
                      (TraceInput){*name, pool_adopt(&experiment->pool, text.bytes)});
            return true;
        }
        if (strcmp(kept, text.bytes) == 0) {
            text_free(&text);
            return true;
        }
    }
}

static bool start_axis(Experiment *experiment, const char *name, bool is_designed, Error *error)
{
    char *key_name = pool_copy(&experiment->pool, name);
    const char *section_name = strsep(&key_name, ".");
    if (key_name == NULL)
        return FAIL(error, FAULT_DATA,
                    "'%.60s' is not seeds, points, design, samples, design_seed, or a SECTION.KEY "
                    "such as crowd.agents",
                    name);
    size_t count = 0;
    const Section **sections =
        pool_adopt(&experiment->pool, (void *)scenario_sections(MODELS, &count));
    Axis axis = {.is_designed = is_designed};
    if (!sections_find(sections, count, section_name, key_name, &axis.section, &axis.key, error))
        return false;
    axis.key_name = key_spelling(axis.key, key_name, &experiment->pool);
    axis.name = pool_print(&experiment->pool, "%s.%s", axis.section->name, axis.key_name);
    if (axis.key->type == KEY_SEED)
        return FAIL(error, FAULT_DATA,
                    "write `seeds = 1:40` in place of %s, so that every point gets the same seeds",
                    axis.name);
    if (axes_find(experiment, axis.section->name, axis.key_name) != NULL)
        return FAIL(error, FAULT_DATA, "%s is swept twice", axis.name);
    LIST_PUSH(experiment->axes, axis);
    return true;
}

// `value` is as typed, or for a file its path.
static bool add_value(Experiment *experiment, Axis *axis, const char *value, Error *error)
{
    const Model *model = NULL;
    const char *spelled = NULL;
    if (*value == '\0')
        return FAIL(error, FAULT_DATA, "a value is missing");
    if (axis->values.count == MAX_AXIS_VALUES)
        return FAIL(error, FAULT_DATA, "over the limit of %d values for one key", MAX_AXIS_VALUES);
    if (axis->key->type == KEY_FILE) {
        if (!axes_keep_file(experiment, axis->key, value, &spelled, error))
            return false;
    } else if (strcmp(axis->name, "run.model") == 0) {
        if (!model_find(MODELS, value, &model, error))
            return false;
        spelled = model->name;
    } else if (axis->key->type == KEY_WORD && key_row_column(axis->key) != NULL) {
        if (strpbrk(value, ",;#\"'\r\n") != NULL)
            return FAIL(error, FAULT_DATA,
                        "'%.60s' cannot be swept; leave out its commas, semicolons, quotes and #",
                        value);
        spelled = pool_copy(&experiment->pool, value);
    } else {
        void *scratch = memory_new(1, axis->section->size);
        Text text = {0};
        if (key_parse(axis->key, value, scratch, error))
            key_print_value(axis->key, scratch, &text);
        free(scratch);
        if (text.bytes == NULL)
            return false;
        spelled = pool_adopt(&experiment->pool, text.bytes);
    }
    LIST_PUSH(axis->values, spelled);
    return true;
}

static bool add_range(Experiment *experiment, Axis *axis, const char *range, Error *error)
{
    double parts[3] = {0, 0, 1};
    size_t count = 0;
    for (char *rest = pool_copy(&experiment->pool, range); rest != NULL;) {
        if (count == COUNT_OF(parts) ||
            !number_parse(text_trim_in_place(strsep(&rest, ":")), &parts[count++]))
            return FAIL(error, FAULT_DATA, "'%.60s' is not a range; write FROM:TO or FROM:TO:STEP",
                        range);
    }
    const double steps = floor((parts[1] - parts[0]) / parts[2] + 1e-9);
    if (parts[2] == 0 || steps < 0)
        return FAIL(error, FAULT_DATA,
                    "the steps of '%.60s' never reach its end; write FROM:TO:STEP", range);
    if (count == 2 && steps == 0 && parts[0] != parts[1])
        return FAIL(error, FAULT_DATA,
                    "'%.60s' goes in steps of 1, and so has one value; write FROM:TO:STEP", range);
    if (steps >= MAX_AXIS_VALUES)
        return FAIL(error, FAULT_DATA, "'%.60s' is over the limit of %d values for one key", range,
                    MAX_AXIS_VALUES);
    for (int i = 0; i <= (int)steps; i++) {
        // Rounded, so that 0.1:0.5:0.1 gives 0.3 and not 0.30000000000000004.
        const double value = round((parts[0] + i * parts[2]) * 1e9) / 1e9;
        if (!add_value(experiment, axis, number_exact(value).text, error))
            return false;
    }
    return true;
}

// LOW..HIGH, which leaves the axis without values until they are sampled.
static bool set_domain(Experiment *experiment, Axis *axis, const char *range, Error *error)
{
    char *low = pool_copy(&experiment->pool, range);
    char *dots = strstr(low, "..");
    *dots = '\0';
    const char *const ends[] = {text_trim_in_place(low), text_trim_in_place(dots + 2)};
    AxisDomain *domain = &axis->domain;
    if (!axis_is_numeric(axis))
        return FAIL(error, FAULT_DATA,
                    "'%.60s' is a range, and this key takes no numbers; list its values", range);
    // 0...5 could end at 5 or at .5
    if (strstr(range, "...") != NULL || !number_parse(ends[0], &domain->low) ||
        !number_parse(ends[1], &domain->high))
        return FAIL(error, FAULT_DATA,
                    "'%.60s' is not a range; write LOW..HIGH alone on its line, with two dots and "
                    "decimal points, as in 0.5..1.6",
                    range);
    if (domain->low > domain->high)
        return FAIL(error, FAULT_DATA, "the range '%.60s' is reversed; write %.30s..%.30s", range,
                    ends[1], ends[0]);
    if (domain->low == domain->high)
        return FAIL(error, FAULT_DATA, "the range '%.60s' has no width; write the one value",
                    range);
    if (!add_value(experiment, axis, ends[0], error) ||
        !add_value(experiment, axis, ends[1], error))
        return FAIL_AT(error, "the range '%.60s'", range);
    axis->values.count = 0;
    if (axis->key->type == KEY_COUNT)
        domain->levels = (uint32_t)fmin(domain->high - domain->low + 1, UINT32_MAX);
    return experiment->sampling.design != SWEEP_CROSSING ||
           FAIL(error, FAULT_DATA,
                "the range '%.60s' needs a design to sample it; add `design = lhs` (or morris or "
                "sobol) and `samples`, or write steps as FROM:TO:STEP",
                range);
}

// Of one axis, or of the rows of `width` axes that move together.
static bool check_values_differ(Experiment *experiment, const Axis *axis, size_t width,
                                Error *error)
{
    const size_t count = axis->values.count;
    const char **sorted = POOL_NEW(&experiment->pool, const char *, count);
    for (size_t i = 0; i < count; i++) {
        Text row = {0};
        for (size_t column = 0; column < width; column++)
            text_print(&row, "%s%s", column > 0 ? ", " : "", axis[column].values.items[i]);
        sorted[i] = pool_adopt(&experiment->pool, row.bytes);
    }
    qsort((void *)sorted, count, sizeof *sorted, order_strings);
    for (size_t i = 1; i < count; i++) {
        if (strcmp(sorted[i - 1], sorted[i]) == 0)
            return FAIL(error, FAULT_DATA, "%.200s is repeated, which would count its runs twice",
                        sorted[i]);
    }
    return true;
}

static bool add_list(Experiment *experiment, const Settings *settings, const Setting *setting,
                     Error *error)
{
    Axis *axis = &experiment->axes.items[experiment->axes.count - 1];
    const bool is_number = axis_is_numeric(axis);
    if (axis->key->type != KEY_FILE && axis->key->type != KEY_WORD &&
        strstr(setting->value, "..") != NULL)
        return set_domain(experiment, axis, setting->value, error) ||
               FAIL_AT(error, "%s", axis->name);
    Words items = {0};
    words_split(setting->value, &items, &experiment->pool);
    pool_adopt(&experiment->pool, (void *)items.items);
    for (size_t i = 0; i < items.count; i++) {
        Setting one = *setting;
        one.value = items.items[i];
        const bool is_path = axis->key->type == KEY_FILE && *one.value != '\0';
        const char *value =
            is_path ? settings_locate(settings, &one, &experiment->pool) : one.value;
        if (!(is_number && strchr(value, ':') != NULL ? add_range : add_value)(experiment, axis,
                                                                               value, error))
            return FAIL_AT(error, "%s", axis->name);
    }
    return check_values_differ(experiment, axis, 1, error) || FAIL_AT(error, "%s", axis->name);
}

static bool add_column(Experiment *experiment, const Table *table, size_t column, Pool *scratch,
                       Error *error)
{
    if (!start_axis(experiment, table->columns[column].name, true, error))
        return FAIL_AT(error, "%s: column %zu", table->name, column + 1);
    Axis *axis = &experiment->axes.items[experiment->axes.count - 1];
    const bool is_number = axis_is_numeric(axis);
    const char **cells = pool_adopt(scratch, (void *)table_strings(table, column));
    double *numbers = POOL_NEW(scratch, double, table_rows(table));
    if (is_number && !table_numbers(table, column, numbers, error))
        return false;
    for (size_t row = 0; row < table_rows(table); row++) {
        const NumberText number = number_exact(numbers[row]);
        const char *value = is_number ? number.text : table_value_label(table, column, cells[row]);
        if (axis->key->type == KEY_FILE)
            value = pool_adopt(scratch, path_beside(table->name, value));
        if (!add_value(experiment, axis, table_is_missing(cells[row]) ? "" : value, error))
            return table_fail_at(table, row, column, error);
    }
    return true;
}

static bool add_design(Experiment *experiment, const Settings *settings, const Setting *setting,
                       Error *error)
{
    Pool scratch = {0};
    const char *path = settings_locate(settings, setting, &scratch);
    RunSettings run = {0};
    Text text = {0};
    Table table = {0};
    bool ok = settings_fill(settings, &RUN_SECTION, &run, &scratch, error) &&
              table_file_read(path, NULL, (size_t)64 * MEBIBYTE, &text, error) &&
              table_parse(&table, path, text.bytes,
                          (TableOptions){run.decimal_mark,
                                         .decimal_option = "the setting run.decimal_mark"},
                          error);
    table_add_notes(&table, &experiment->notes);
    const size_t first = experiment->axes.count;
    // R and pandas write their row numbers under no name.
    for (size_t column = 0; ok && column < table.column_count; column++)
        ok = (column == 0 && *table.columns[0].name == '\0' && table.column_count > 1) ||
             add_column(experiment, &table, column, &scratch, error);
    ok = ok && (check_values_differ(experiment, &experiment->axes.items[first],
                                    experiment->axes.count - first, error) ||
                FAIL_AT(error, "%s", path));
    table_free(&table);
    text_free(&text);
    pool_free(&scratch);
    return ok;
}

bool axes_add(Experiment *experiment, const Settings *settings, const Setting *setting,
              Error *error)
{
    const bool ok = text_same_name(setting->key, "points")
                        ? add_design(experiment, settings, setting, error)
                        : start_axis(experiment, setting->key, false, error) &&
                              add_list(experiment, settings, setting, error);
    return ok || FAIL_AT(error, "%s", setting->place);
}
