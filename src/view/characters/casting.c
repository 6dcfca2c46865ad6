#include "view/characters/casting.h"

#include "base/random.h"
#include "io/table/table.h"

#include <stdlib.h>

enum { PURPOSE_LOOK = 1, PURPOSE_CHARACTER };

// In years of difference in age.
static const double WRONG_SEX = 1000;
static const double ANY_AGE = 10;
static const double AS_GOOD = 5;

static int32_t look_id(int32_t id, uint64_t seed)
{
    Random random = random_stream(seed, (uint32_t)id, PURPOSE_LOOK);
    return seed == 0 ? id : (int32_t)random_below(&random, INT32_MAX);
}

void casting_shuffle_looks(CrowdAnimator *animator, const Replay *replay, uint64_t seed)
{
    const TraceHeader *header = &replay->info.header;
    for (uint32_t agent = 0; agent < header->agent_count && seed != 0; agent++)
        animator->people[agent].look = appearance_look(look_id(header->ids[agent], seed),
                                                       appearance_attributes(replay, agent));
}

static double value_or_nan(const TraceHeader *header, const char *name, uint32_t agent)
{
    const AgentColumn *column = trace_column(header, name);
    return column != NULL ? agent_value(column, agent) : NAN;
}

static double misfit(const RiggedCharacter *character, double sex, double age)
{
    const double years = isnan(character->age) ? ANY_AGE : fabs(character->age - age);
    return (fabs(character->sex - sex) > 0 ? WRONG_SEX : 0) + (isfinite(age) ? years : 0);
}

static uint32_t draw_character(const CharacterCast *cast, const TraceHeader *header, uint32_t agent,
                               uint64_t seed)
{
    const double sex = value_or_nan(header, "sex", agent);
    const double age = value_or_nan(header, "age", agent);
    double least = INFINITY;
    for (uint32_t i = 0; i < cast->count; i++)
        least = fmin(least, misfit(&cast->characters[i], sex, age));
    double weights[MAX_CAST_SIZE] = {0};
    for (uint32_t i = 0; i < cast->count; i++)
        weights[i] = misfit(&cast->characters[i], sex, age) <= least + AS_GOOD;
    Random random = random_stream(seed, (uint32_t)header->ids[agent], PURPOSE_CHARACTER);
    return (uint32_t)random_weighted(&random, weights, cast->count);
}

// For each name in the trace's table, its place in the cast, or the cast's size.
static uint32_t *match_names(const CharacterCast *cast, const Table *table, size_t column,
                             Text *notes)
{
    enum { MOST_NOTES = 5 };
    const char **names = table_strings(table, column);
    uint32_t *places = NEW(uint32_t, table_rows(table));
    for (size_t row = 0, missing = 0; row < table_rows(table); row++) {
        while (places[row] < cast->count &&
               !text_same_name(cast->characters[places[row]].name, names[row]))
            places[row]++;
        if (places[row] == cast->count && missing++ < MOST_NOTES)
            text_print(notes, "the cast has no character '%.60s', so others stand in for it\n",
                       names[row]);
    }
    free((void *)names);
    return places;
}

bool casting_choose(const CharacterCast *cast, CrowdAnimator *animator, const Replay *replay,
                    uint64_t seed, uint32_t *chosen, Text *notes, Error *error)
{
    const TraceHeader *header = &replay->info.header;
    const char *names = trace_input(header, "character_names");
    Table table = {0};
    size_t column = NO_COLUMN;
    const bool ok = names == NULL || (table_parse(&table, replay->path, names,
                                                  (TableOptions){.header_line = 1}, error) &&
                                      table_require(&table, "name", &column, error));
    uint32_t *places = ok && names != NULL ? match_names(cast, &table, column, notes) : NULL;
    for (uint32_t agent = 0; ok && agent < header->agent_count; agent++) {
        const double row = value_or_nan(header, "character", agent);
        chosen[agent] = places != NULL && row >= 0 && row < (double)table_rows(&table)
                            ? places[(size_t)row]
                            : cast->count;
        if (chosen[agent] == cast->count)
            chosen[agent] = draw_character(cast, header, agent, seed);
        BodyAttributes attributes = appearance_attributes(replay, agent);
        if (isnan(attributes.sex))
            attributes.sex = cast->characters[chosen[agent]].sex;
        animator->people[agent].look =
            appearance_look(look_id(header->ids[agent], seed), attributes);
    }
    free(places);
    table_free(&table);
    return ok;
}
