// Reads the table of populations, and applies the keys that change its cells.
#include "base/suggest.h"
#include "engine/sim/scenario.h"
#include "io/table/fields.h"

// The columns that have keys follow, in the keys' order.
enum { NAME, SPAWN, LEVEL, FIRST_KEYED };

typedef struct {
    Scenario *scenario;
    Table table;
    FieldValues *fields;
    bool *is_percentage; // by row: its share had a per cent sign
    Pool scratch;
    Error *error;
} PopulationReader;

static double *real_at(PopulationValues *values, const Key *key)
{
    void *value = (char *)values + key->offset;
    return value;
}

static bool is_share(const Key *key)
{
    return key->offset == offsetof(PopulationValues, share);
}

// "extraversion" for E and "extraversion_sd" for E_sd; NULL for the other columns.
static const char *full_name(const Key *key, Pool *pool)
{
    const char *column = key_row_column(key);
    if (strchr("OCEAN", *column) == NULL)
        return NULL;
    return pool_print(pool, "%s%s", strrchr(key->label, ' ') + 1, column + 1);
}

static bool take_off_percent_signs(PopulationReader *reader)
{
    Table *table = &reader->table;
    size_t column = NO_COLUMN;
    reader->is_percentage = POOL_NEW(&reader->scratch, bool, table_rows(table));
    if (!table_find(table, "share", &column, reader->error))
        return false;
    if (column == NO_COLUMN)
        return true;
    const char **cells = pool_adopt(&reader->scratch, (void *)table_strings(table, column));
    Text bare = {0};
    for (size_t row = 0; row < table_rows(table); row++) {
        const size_t length = strlen(cells[row]);
        reader->is_percentage[row] = length > 1 && cells[row][length - 1] == '%';
        const Slice number = text_trimmed(cells[row], length - reader->is_percentage[row]);
        text_add(&bare, number.start, number.length);
        text_add(&bare, "", 1);
    }
    text_free(&table->columns[column].cells);
    table->columns[column].cells = bare;
    return true;
}

// So that "Speed SD" is speed_sd.
static void join_header_words(Table *table)
{
    for (size_t column = 0; column < table->column_count; column++) {
        char *name = pool_copy(&table->pool, table->columns[column].name);
        for (char *space = strchr(name, ' '); space != NULL; space = strchr(space, ' '))
            *space = '_';
        table->columns[column].name = name;
    }
}

static bool read_fields(PopulationReader *reader)
{
    join_header_words(&reader->table);
    const size_t count = FIRST_KEYED + POPULATION_SECTION.key_count;
    Field *fields = POOL_NEW(&reader->scratch, Field, count);
    fields[NAME] = (Field){"name", "population", .is_words = true, .is_required = true};
    fields[SPAWN] = (Field){"spawn", .is_words = true};
    fields[LEVEL] = (Field)LEVEL_FIELD;
    for (size_t k = 0; k < POPULATION_SECTION.key_count; k++) {
        const Key *key = &POPULATION_SECTION.keys[k];
        fields[FIRST_KEYED + k] =
            (Field){key_row_column(key), full_name(key, &reader->scratch), key->type == KEY_WORD,
                    .low = key->low, .high = is_share(key) ? 100 : key->high};
    }
    reader->fields = POOL_NEW(&reader->scratch, FieldValues, count);
    return take_off_percent_signs(reader) &&
           fields_read(&reader->table, fields, count, reader->fields, &reader->scratch,
                       &reader->scenario->notes, reader->error);
}

static const char *keep_words(PopulationReader *reader, const FieldValues *field, uint32_t row)
{
    const char *cell = field_words(field, row);
    return table_is_missing(cell) ? NULL : pool_copy(&reader->scenario->pool, cell);
}

static bool read_name(PopulationReader *reader, uint32_t row)
{
    Population *populations = reader->scenario->populations.items;
    const char *name = populations[row].name = keep_words(reader, &reader->fields[NAME], row);
    if (name == NULL || strpbrk(name, "\r\n") != NULL)
        return FAIL(reader->error, FAULT_DATA, "give every population a name of one line");
    for (uint32_t other = 0; other < row; other++) {
        if (text_same_name(name, populations[other].name))
            return FAIL(reader->error, FAULT_DATA,
                        "'%.60s' is also on line %u; give each population its own name", name,
                        reader->table.lines.items[other]);
    }
    populations[row].source = pool_print(&reader->scenario->pool, "%s:%u: population '%.100s'",
                                         reader->table.name, reader->table.lines.items[row], name);
    return true;
}

static bool read_row(PopulationReader *reader, uint32_t row)
{
    Population *population = &reader->scenario->populations.items[row];
    PopulationValues *values = &population->values;
    if (!read_name(reader, row))
        return table_fail_at(&reader->table, row, reader->fields[NAME].column, reader->error);
    population->spawn_wkt = keep_words(reader, &reader->fields[SPAWN], row);
    population->level = keep_words(reader, &reader->fields[LEVEL], row);
    for (size_t k = 0; k < POPULATION_SECTION.key_count; k++) {
        const Key *key = &POPULATION_SECTION.keys[k];
        const FieldValues *field = &reader->fields[FIRST_KEYED + k];
        const double number = field_number_or(field, row, NAN);
        if (key->type == KEY_WORD) {
            values->route = keep_words(reader, field, row);
        } else if (key->type == KEY_REAL) {
            *real_at(values, key) =
                is_share(key) && reader->is_percentage[row] ? number / 100 : number;
        } else if (isnan(number) || number == floor(number)) {
            values->count = isnan(number) ? NO_COUNT : (uint32_t)number;
        } else {
            error_set(reader->error, FAULT_DATA,
                      "%.12g is not a whole number; put a fraction under `share`", number);
            return table_fail_at(&reader->table, row, field->column, reader->error);
        }
    }
    return values->count == NO_COUNT || isnan(values->share) ||
           FAIL(reader->error, FAULT_DATA, "%s: it has both a count and a share; keep one",
                population->source);
}

// Plain numbers that add up to well over 1 are percentages.
static void recognise_percentages(const PopulationReader *reader)
{
    const Populations *populations = &reader->scenario->populations;
    bool is_over_one = false;
    double sum = 0;
    for (uint32_t row = 0; row < populations->count; row++) {
        const double share = populations->items[row].values.share;
        is_over_one |= share > 1;
        sum += isnan(share) ? 0 : share;
    }
    for (uint32_t row = 0; (is_over_one || sum > 50) && row < populations->count; row++)
        populations->items[row].values.share /= reader->is_percentage[row] ? 1 : 100;
}

static bool read_table(Scenario *scenario, Error *error)
{
    PopulationReader reader = {scenario, .error = error};
    const char *path = scenario->crowd.populations;
    bool ok = scenario_table(scenario, "crowd.populations", path, &reader.table, error);
    const size_t rows = ok ? table_rows(&reader.table) : 0;
    if (rows > MAX_POPULATIONS)
        ok = FAIL(error, FAULT_DATA, "%s: %zu populations are over the limit of %d", path, rows,
                  MAX_POPULATIONS);
    if (ok)
        scenario->populations =
            (Populations){POOL_NEW(&scenario->pool, Population, rows), .count = (uint32_t)rows};
    ok = ok && read_fields(&reader);
    for (uint32_t row = 0; ok && row < rows; row++)
        ok = read_row(&reader, row);
    if (ok)
        recognise_percentages(&reader);
    table_free(&reader.table);
    pool_free(&reader.scratch);
    return ok;
}

Population *populations_find(const Scenario *scenario, const char *name, Error *error)
{
    const Populations *populations = &scenario->populations;
    Suggestion suggestion = {.typed = name};
    for (uint32_t i = 0; i < populations->count; i++) {
        if (text_same_name(populations->items[i].name, name))
            return &populations->items[i];
    }
    for (uint32_t i = 0; i < populations->count; i++)
        suggestion_offer(&suggestion, populations->items[i].name);
    if (populations->count == 0) {
        error_set(error, FAULT_DATA,
                  "there is no population '%.60s'; name a table that has it in crowd.populations",
                  name);
        return NULL;
    }
    error_set(error, FAULT_DATA, "%s has no population '%.60s'", scenario->crowd.populations, name);
    if (!suggestion_append(&suggestion, error))
        error_append(error, "; give it a row there, or correct the name");
    return NULL;
}

// A table of counts becomes one of shares, so that setting a share keeps the crowd's size.
static void turn_counts_into_shares(Populations *populations)
{
    for (uint32_t i = 0; i < populations->count; i++) {
        if (!isnan(populations->items[i].values.share))
            return;
    }
    for (uint32_t i = 0; i < populations->count; i++) {
        PopulationValues *values = &populations->items[i].values;
        if (values->count == NO_COUNT)
            continue;
        populations->agents += values->count;
        values->share = values->count;
        values->count = NO_COUNT;
    }
}

static bool apply_key(Scenario *scenario, const Setting *setting, const Key *key, Error *error)
{
    char *name = pool_copy(&scenario->pool, setting->key);
    *strrchr(name, '.') = '\0';
    Population *population = populations_find(scenario, name, error);
    if (population == NULL)
        return false;
    PopulationValues *values = &population->values;
    if (strpbrk(setting->value, "\"\r\n") != NULL)
        return FAIL(error, FAULT_DATA, "write the value on one line, without quotes");
    if (is_share(key)) {
        if (settings_find(scenario->settings, setting->section,
                          pool_print(&scenario->pool, "%s.count", name)) != NULL)
            return FAIL(error, FAULT_DATA, "its count is set too; keep one");
        turn_counts_into_shares(&scenario->populations);
        population->has_set_share = true;
        values->count = NO_COUNT;
    } else if (key->type == KEY_COUNT) {
        values->share = NAN;
    }
    return key_parse(key, setting->value, values, error);
}

// Shares come first, so that the order of the keys does not matter.
static bool apply_keys(Scenario *scenario, bool are_shares, Error *error)
{
    const Settings *settings = scenario->settings;
    for (size_t i = 0; i < settings->list.count; i++) {
        const Setting *setting = &settings->list.items[i];
        const Key *key = population_key_of(settings, setting);
        if (key != NULL && is_share(key) == are_shares && !apply_key(scenario, setting, key, error))
            return FAIL_AT(error, "%s: population.%s", setting->place, setting->key);
    }
    return true;
}

static bool settle_trait(Scenario *scenario, Population *population, int trait, Error *error)
{
    double *mean = &population->values.trait[trait];
    double *sd = &population->values.trait_sd[trait];
    const double width = trait_scale_width(scenario->trait_scale);
    if (isnan(*mean))
        return isnan(*sd) || FAIL(error, FAULT_DATA, "it has %s_sd but no mean; give %s too",
                                  TRAIT_NAMES[trait], TRAIT_NAMES[trait]);
    if (!trait_rescale(scenario->trait_scale, mean, error))
        return FAIL_AT(error, "%s", TRAIT_NAMES[trait]);
    *sd = isnan(*sd) ? 0 : *sd / width;
    if (*sd > trait_largest_sd(*mean)) {
        *sd = trait_largest_sd(*mean);
        text_print(&scenario->notes,
                   "%s: scores with this mean cannot spread so widely on their scale, so %s_sd is "
                   "taken as %.3g\n",
                   population->source, TRAIT_NAMES[trait], *sd * width);
    }
    return true;
}

static bool settle_values(Scenario *scenario, Population *population, Error *error)
{
    PopulationValues *values = &population->values;
    if (values->reaction_min > values->reaction_max)
        return FAIL(
            error, FAULT_DATA,
            "reaction_min is %g s, which is more than reaction_max, %g s; correct one of them",
            values->reaction_min, values->reaction_max);
    if (isnan(values->reaction_max))
        values->reaction_max = values->reaction_min;
    else if (isnan(values->reaction_min))
        values->reaction_min = 0;
    for (int trait = 0; trait < TRAIT_COUNT; trait++) {
        if (!settle_trait(scenario, population, trait, error))
            return false;
    }
    return true;
}

bool populations_read(Scenario *scenario, Error *error)
{
    if (scenario->crowd.populations != NULL &&
        !(read_table(scenario, error) && populations_check_shares(scenario, error)))
        return false;
    if (!apply_keys(scenario, true, error) || !apply_keys(scenario, false, error) ||
        !populations_balance_shares(scenario, error))
        return false;
    for (uint32_t i = 0; i < scenario->populations.count; i++) {
        Population *population = &scenario->populations.items[i];
        if (!settle_values(scenario, population, error))
            return FAIL_AT(error, "%s", population->source);
    }
    return true;
}
