#include "experiment/study/schedule.h"

#include "base/number.h"
#include "base/random.h"
#include "math/stats/latin_square.h"

#include <ctype.h>
#include <string.h>

enum { LONGEST_ID = 64, HIGHEST_NUMBER = 999999999, SEEDS_A_PARTICIPANT = 100 };

bool participant_number(const char *id, uint32_t *number, Error *error)
{
    const size_t length = strlen(id);
    bool is_plain = length > 0 && length <= LONGEST_ID && strchr("._-", *id) == NULL;
    for (const char *c = id; *c != '\0'; c++)
        is_plain &= isalnum((unsigned char)*c) || (unsigned char)*c > 127 || strchr("._-", *c);
    if (!is_plain)
        return FAIL(error, FAULT_USAGE,
                    "--participant '%.80s': an ID names a folder, so use up to %d letters, digits, "
                    "_, - and points, with a letter or a digit first, such as P01",
                    id, LONGEST_ID);
    size_t start = length;
    while (start > 0 && isdigit((unsigned char)id[start - 1]))
        start--;
    uint64_t value = 0;
    if (!number_parse_unsigned(id + start, &value) || value > HIGHEST_NUMBER)
        return FAIL(error, FAULT_USAGE,
                    "--participant %s: the order of the conditions follows from the digits that "
                    "end the ID, so end it with a number of up to nine digits, as in P01",
                    id);
    *number = (uint32_t)value;
    return true;
}

uint32_t schedule_order_count(const Protocol *protocol)
{
    if (protocol->settings.order == ORDER_FIXED || protocol->condition_count == 1)
        return 1;
    return protocol->settings.order == ORDER_SHUFFLED
               ? 0
               : (uint32_t)latin_balanced((int)protocol->condition_count).rows;
}

static void choose_order(const Protocol *protocol, uint32_t participant, uint32_t *order)
{
    const uint32_t count = protocol->condition_count;
    const uint32_t rows = schedule_order_count(protocol);
    if (rows > 1) {
        const Orders square = latin_balanced((int)count);
        for (uint32_t i = 0; i < count; i++)
            order[i] = (uint32_t)square.cells[(participant + rows - 1) % rows][i];
        return;
    }
    Random random = random_stream(participant, 0, 0);
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t other = rows == 0 ? random_below(&random, i + 1) : i;
        order[i] = order[other];
        order[other] = i;
    }
}

// Easy to read back: 7 gives the seed 700 for all trials, or 701, 702 and so on.
static uint64_t seed_for(SeedVariation variation, uint32_t participant, uint32_t trial)
{
    const uint64_t own =
        (uint64_t)(participant > 0 ? participant : HIGHEST_NUMBER + 1) * SEEDS_A_PARTICIPANT;
    return variation == VARY_NEVER ? 0 : own + (variation == VARY_BY_TRIAL ? trial : 0);
}

TrialSchedule schedule_for(const Protocol *protocol, uint32_t participant)
{
    TrialSchedule schedule = {{{.condition = protocol->practice}}, protocol->condition_count};
    uint32_t order[MAX_TRIAL_CONDITIONS] = {0};
    choose_order(protocol, participant, order);
    for (uint32_t number = 1; number <= schedule.count; number++) {
        const TrialCondition *condition = &protocol->conditions[order[number - 1]];
        schedule.trials[number] =
            (ScheduledTrial){condition, number, condition->settings.reverse && number % 2 == 0,
                             seed_for(protocol->settings.seeds, participant, number),
                             seed_for(protocol->settings.looks, participant, number)};
    }
    return schedule;
}

const char *schedule_order(const TrialSchedule *schedule, Pool *pool)
{
    Text order = {0};
    for (uint32_t number = 1; number <= schedule->count; number++)
        text_print(&order, "%s%s", number > 1 ? " > " : "",
                   schedule->trials[number].condition->name);
    return pool_adopt(pool, order.bytes);
}
