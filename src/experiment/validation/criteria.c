#include "experiment/validation/criteria.h"

#include "base/choice.h"
#include "base/input.h"
#include "base/number.h"
#include "engine/sim/scenario.h"
#include "experiment/validation/cells.h"
#include "models/registry.h"

#include <stdlib.h>
#include <string.h>

#define DATA_PREFIX "DATA/"

const char *const COMBINATION_NAMES[] = {"mean", "every", NULL};

enum { MOST_CRITERIA = 1000 };

enum {
    SCENE,
    NAME,
    EXPERIMENT,
    SET,
    WHERE,
    BY,
    QUANTITY,
    RELATIVE_TO,
    COMBINE,
    LOW,
    HIGH,
    CURVE,
    X,
    LABEL,
    X_LABEL,
    SOURCE,
    FIELD_COUNT
};

static const Field FIELDS[FIELD_COUNT] = {
    [SCENE] = {"scene", .is_words = true},
    [NAME] = {"name", .is_words = true},
    [EXPERIMENT] = {"experiment", .is_words = true, .is_required = true},
    [SET] = {"set", .is_words = true},
    [WHERE] = {"where", .is_words = true},
    [BY] = {"by", .is_words = true},
    [QUANTITY] = {"quantity", .is_words = true, .is_required = true},
    [RELATIVE_TO] = {"relative_to", "relative to", .is_words = true},
    [COMBINE] = {"combine", .is_words = true},
    [LOW] = {"low", .low = -INFINITY, .high = INFINITY},
    [HIGH] = {"high", .low = -INFINITY, .high = INFINITY},
    [CURVE] = {"curve", .is_words = true},
    [X] = {"x", .is_words = true},
    [LABEL] = {"label", .is_words = true},
    [X_LABEL] = {"x_label", "x label", .is_words = true},
    [SOURCE] = {"source", .is_words = true},
};

typedef struct {
    Criteria *criteria;
    const char *path, *data_folder;
    Table table;
    FieldValues fields[FIELD_COUNT];
    size_t row;
    Error *error;
} CriteriaReader;

// A lasting copy, or `blank`.
static const char *cell_or(const CriteriaReader *reader, int field, const char *blank)
{
    const char *cell = field_words(&reader->fields[field], reader->row);
    return table_is_missing(cell) ? blank : pool_copy(&reader->criteria->pool, cell);
}

static bool fail_in_cell(const CriteriaReader *reader, int field)
{
    return table_fail_at(&reader->table, reader->row, reader->fields[field].column, reader->error);
}

static bool read_assignments(const CriteriaReader *reader, int field, Assignments *assignments)
{
    assignments->items = cells_split_assignments(cell_or(reader, field, ""),
                                                 &reader->criteria->pool, &assignments->count);
    if (assignments->count == 0 || strchr(assignments->items[0], '=') != NULL)
        return true;
    error_set(reader->error, FAULT_DATA, "'%.60s': write SECTION.KEY=VALUE, as in crowd.agents=50",
              assignments->items[0]);
    return fail_in_cell(reader, field);
}

// A file that a setting names lies beside the table. A faulty key is left for the experiment's
// reader to report.
static void locate_files(const CriteriaReader *reader, Assignments *settings)
{
    Pool *pool = &reader->criteria->pool;
    size_t count = 0;
    const Section **sections = pool_adopt(pool, (void *)scenario_sections(MODELS, &count));
    const char **located = POOL_NEW(pool, const char *, settings->count);
    for (size_t i = 0; i < settings->count; i++) {
        char *value = pool_copy(pool, settings->items[i]);
        char *name = strsep(&value, "=");
        const char *section_name = strsep(&name, ".");
        const Section *section = NULL;
        const Key *key = NULL;
        Error unknown;
        located[i] = settings->items[i];
        value = text_trim_in_place(value);
        if (name != NULL && *value != '\0' &&
            sections_find(sections, count, section_name, name, &section, &key, &unknown) &&
            key->type == KEY_FILE)
            located[i] = pool_print(pool, "%s.%s=%s", section->name, key->name,
                                    (char *)pool_adopt(pool, path_beside(reader->path, value)));
    }
    settings->items = located;
}

static bool is_same_experiment(const CriteriaExperiment *a, const CriteriaExperiment *b)
{
    bool is_same = strcmp(a->path, b->path) == 0 && a->settings.count == b->settings.count;
    for (size_t i = 0; is_same && i < a->settings.count; i++)
        is_same = strcmp(a->settings.items[i], b->settings.items[i]) == 0;
    return is_same;
}

static bool read_experiment(const CriteriaReader *reader, Criterion *criterion)
{
    Criteria *criteria = reader->criteria;
    const char *cell = cell_or(reader, EXPERIMENT, NULL);
    if (cell == NULL) {
        error_set(reader->error, FAULT_DATA, "it is blank; name the .ini file of a scenario");
        return fail_in_cell(reader, EXPERIMENT);
    }
    CriteriaExperiment experiment = {
        criterion->place, .path = pool_adopt(&criteria->pool, path_beside(reader->path, cell))};
    criterion->scene = cell_or(reader, SCENE, cell);
    if (!read_assignments(reader, SET, &experiment.settings))
        return false;
    locate_files(reader, &experiment.settings);
    while (criterion->experiment < criteria->experiments.count &&
           !is_same_experiment(&criteria->experiments.items[criterion->experiment], &experiment))
        criterion->experiment++;
    if (criterion->experiment == criteria->experiments.count) {
        LIST_PUSH(criteria->experiments, experiment);
        LIST_PUSH(criteria->input_paths, experiment.path);
    }
    return true;
}

static void read_by(const CriteriaReader *reader, Criterion *criterion)
{
    Pool *pool = &reader->criteria->pool;
    char *rest = pool_copy(pool, cell_or(reader, BY, ""));
    criterion->is_by_all = *rest == '\0';
    Words keys = {0};
    for (const char *key = NULL; (key = strsep(&rest, " ,;")) != NULL;) {
        if (*key != '\0' && !text_same_name(key, "none"))
            LIST_PUSH(keys, key);
    }
    criterion->by = (Assignments){pool_adopt(pool, (void *)keys.items), keys.count};
}

static bool read_quantity(const CriteriaReader *reader, int field, int label,
                          ScaledQuantity *quantity)
{
    const char *cell = cell_or(reader, field, NULL);
    *quantity = (ScaledQuantity){cell, .factor = 1, .label = cell_or(reader, label, NULL)};
    if (cell == NULL && field == X)
        return true;
    char *name = pool_copy(&reader->criteria->pool, cell != NULL ? cell : "");
    char *sign = NULL;
    for (char *at = strpbrk(name, "*/"); at != NULL; at = strpbrk(at + 1, "*/"))
        sign = at;
    // Anything but a number after it belongs to a name, or names a divisor.
    const char *after =
        sign != NULL ? text_trim_in_place(pool_copy(&reader->criteria->pool, sign + 1)) : NULL;
    double factor = 0;
    bool ok = true;
    if (after != NULL && (number_parse(after, &factor) || *after == '\0')) {
        ok = factor != 0;
        quantity->factor = *sign == '/' ? 1 / factor : factor;
        *sign = '\0';
    }
    quantity->name = text_trim_in_place(name);
    if (ok && *quantity->name != '\0')
        return true;
    error_set(reader->error, FAULT_DATA,
              "'%.60s' is no quantity; name a metric, as in 'flow', 'flow / 1.8', 'flow * 60' or "
              "'exit_a / exit_b'",
              cell != NULL ? cell : "");
    return fail_in_cell(reader, field);
}

// In the data folder, a file may also lie directly, without the folders that the table gives.
static const char *find_data(const CriteriaReader *reader, const char *name)
{
    const char *const tails[] = {name, path_name(name)};
    for (size_t i = 0; reader->data_folder != NULL && i < COUNT_OF(tails); i++) {
        const char *path =
            pool_print(&reader->criteria->pool, "%s/%s", reader->data_folder, tails[i]);
        if (path_exists(path))
            return path;
    }
    return NULL;
}

static bool read_curve(const CriteriaReader *reader, Criterion *criterion)
{
    Criteria *criteria = reader->criteria;
    const char *cell = cell_or(reader, CURVE, NULL);
    if (cell == NULL)
        return true;
    if (criterion->x.words == NULL || criterion_is_judged(criterion)) {
        error_set(reader->error, FAULT_DATA, "%s",
                  criterion->x.words == NULL
                      ? "a curve needs the quantity along it, such as density, in the column 'x'"
                      : "the curve gives the limits, so leave 'low' and 'high' blank");
        return fail_in_cell(reader, CURVE);
    }
    const bool is_data = strncmp(cell, DATA_PREFIX, strlen(DATA_PREFIX)) == 0;
    const char *path = is_data ? find_data(reader, cell + strlen(DATA_PREFIX))
                               : pool_adopt(&criteria->pool, path_beside(reader->path, cell));
    if (path == NULL) {
        text_print(&criteria->notes,
                   "%s: '%s' is not judged, since its reference is not at hand; give --data DIR, "
                   "where DIR holds %s\n",
                   criterion->scene, criterion->name, path_name(cell));
        return true;
    }
    LIST_PUSH(criteria->input_paths, path);
    return reference_curve_read(&criterion->curve, path, &criteria->pool, reader->error) ||
           fail_in_cell(reader, CURVE);
}

static bool read_row(const CriteriaReader *reader, Criterion *criterion)
{
    *criterion = (Criterion){pool_print(&reader->criteria->pool, "%s:%u", reader->path,
                                        reader->table.lines.items[reader->row]),
                             .source = cell_or(reader, SOURCE, ""),
                             .low = field_number_or(&reader->fields[LOW], reader->row, -INFINITY),
                             .high = field_number_or(&reader->fields[HIGH], reader->row, INFINITY)};
    unsigned combination = 0;
    if (!choice_parse(cell_or(reader, COMBINE, "mean"), COMBINATION_NAMES, &combination,
                      reader->error))
        return fail_in_cell(reader, COMBINE);
    criterion->combination = combination;
    if (criterion->low > criterion->high) {
        error_set(reader->error, FAULT_DATA, "%g is below the lower limit, %g", criterion->high,
                  criterion->low);
        return fail_in_cell(reader, HIGH);
    }
    read_by(reader, criterion);
    if (!read_experiment(reader, criterion) ||
        !read_assignments(reader, WHERE, &criterion->where) ||
        !read_assignments(reader, RELATIVE_TO, &criterion->relative_to) ||
        !read_quantity(reader, QUANTITY, LABEL, &criterion->quantity) ||
        !read_quantity(reader, X, X_LABEL, &criterion->x))
        return false;
    criterion->name = cell_or(reader, NAME, criterion->quantity.words);
    return read_curve(reader, criterion);
}

bool criteria_read(Criteria *criteria, const char *path, const char *data_folder, Error *error)
{
    *criteria = (Criteria){0};
    CriteriaReader reader = {criteria, pool_copy(&criteria->pool, path), data_folder,
                             .error = error};
    LIST_PUSH(criteria->input_paths, reader.path);
    bool ok = cells_read_table(&reader.table, path, "criteria", MOST_CRITERIA, error) &&
              fields_read(&reader.table, FIELDS, FIELD_COUNT, reader.fields, &reader.table.pool,
                          &criteria->notes, error);
    for (; ok && reader.row < table_rows(&reader.table); reader.row++) {
        Criterion criterion;
        ok = read_row(&reader, &criterion);
        LIST_PUSH(criteria->rows, criterion);
    }
    table_free(&reader.table);
    return ok;
}

void criteria_free(Criteria *criteria)
{
    free(criteria->rows.items);
    free(criteria->experiments.items);
    free((void *)criteria->input_paths.items);
    text_free(&criteria->notes);
    pool_free(&criteria->pool);
    *criteria = (Criteria){0};
}
