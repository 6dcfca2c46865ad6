// From counts, shares and rates to the number of people in each population.
#include "engine/sim/scenario.h"

// Shares may have been rounded to whole percentages, which errs by under half of one each.
static const double ROUNDING = 0.005;
static const double MOST_ROUNDING = 0.03;
static const double EXACT = 1e-9;

typedef struct {
    double sum;
    uint32_t count;
} ShareSum;

static ShareSum sum_shares(const Populations *populations, bool are_set)
{
    ShareSum total = {0};
    for (uint32_t i = 0; i < populations->count; i++) {
        const Population *population = &populations->items[i];
        if (!isnan(population->values.share) && population->has_set_share == are_set) {
            total.sum += population->values.share;
            total.count++;
        }
    }
    return total;
}

static bool adds_up(ShareSum total)
{
    return fabs(total.sum - 1) < fmin(ROUNDING * total.count, MOST_ROUNDING) - EXACT;
}

static bool refuse_shares(const Scenario *scenario, bool are_set, Error *error)
{
    enum { MOST_NAMED = 12 };
    const Populations *populations = &scenario->populations;
    const double sum = sum_shares(populations, are_set).sum;
    error_set(error, FAULT_DATA, "%s: the shares%s add up to %.6g (%.6g%%), and not to 1:",
              scenario->crowd.populations, are_set ? " that population.NAME.share sets" : "", sum,
              100 * sum);
    for (uint32_t i = 0, named = 0; i < populations->count && named <= MOST_NAMED; i++) {
        const Population *population = &populations->items[i];
        if (isnan(population->values.share) || population->has_set_share != are_set)
            continue;
        if (named++ == MOST_NAMED)
            error_append(error, " and more");
        else
            error_append(error, "%s %.60s %.6g", named > 1 ? "," : "", population->name,
                         population->values.share);
    }
    error_append(error, "; correct one of them");
    return false;
}

// Makes these shares add up to `whole`. If all are 0, they get equal parts.
static void scale_shares(Populations *populations, bool are_set, double whole)
{
    const ShareSum total = sum_shares(populations, are_set);
    for (uint32_t i = 0; i < populations->count; i++) {
        double *share = &populations->items[i].values.share;
        if (!isnan(*share) && populations->items[i].has_set_share == are_set)
            *share = total.sum > 0 ? *share / total.sum * whole : whole / total.count;
    }
}

bool populations_check_shares(Scenario *scenario, Error *error)
{
    const ShareSum total = sum_shares(&scenario->populations, false);
    if (total.count == 0)
        return true;
    if (!adds_up(total))
        return refuse_shares(scenario, false, error);
    if (fabs(total.sum - 1) > EXACT)
        text_print(&scenario->notes, "%s: the shares add up to %.6g, which is taken as rounding\n",
                   scenario->crowd.populations, total.sum);
    return true;
}

static bool has_no_size(const PopulationValues *values)
{
    return values->count == NO_COUNT && isnan(values->share);
}

// In a table that gives no sizes at all, the populations have equal shares.
static void share_equally(Scenario *scenario)
{
    const Populations *populations = &scenario->populations;
    for (uint32_t i = 0; i < populations->count; i++) {
        if (!has_no_size(&populations->items[i].values) && !populations->items[i].has_set_share)
            return;
    }
    for (uint32_t i = 0; i < populations->count && scenario->crowd.people == NULL; i++) {
        PopulationValues *values = &populations->items[i].values;
        if (has_no_size(values) && (isnan(values->rate) || scenario->model->sizes_crowd))
            values->share = 1;
    }
}

bool populations_balance_shares(Scenario *scenario, Error *error)
{
    Populations *populations = &scenario->populations;
    share_equally(scenario);
    const ShareSum set = sum_shares(populations, true);
    const bool has_others = sum_shares(populations, false).count > 0;
    if (set.count > 0 && (set.sum > 1 || !has_others)) {
        if (!adds_up(set))
            return refuse_shares(scenario, true, error);
        scale_shares(populations, true, 1);
    }
    scale_shares(populations, false, fmax(1 - set.sum, 0));
    return true;
}

// By largest remainders; of equal ones, the earlier row's comes first.
static void divide_by_shares(Populations *populations, uint32_t agents, Pool *pool)
{
    double *remainders = POOL_NEW(pool, double, populations->count);
    uint32_t given = 0;
    for (uint32_t i = 0; i < populations->count; i++) {
        const double quota = populations->items[i].values.share * agents;
        remainders[i] = -1;
        if (isnan(quota))
            continue;
        given += populations->items[i].size = (uint32_t)quota;
        remainders[i] = quota - floor(quota);
    }
    for (; given < agents; given++) {
        uint32_t largest = 0;
        for (uint32_t i = 1; i < populations->count; i++)
            largest = remainders[i] > remainders[largest] + EXACT ? i : largest;
        populations->items[largest].size++;
        remainders[largest] = -1;
    }
}

static bool size_without_share(const Scenario *scenario, Population *population, Error *error)
{
    const PopulationValues *values = &population->values;
    if (values->count != NO_COUNT) {
        population->size = values->count;
    } else if (population->listed > 0) {
        population->size = population->listed;
    } else if (!isnan(values->rate) && !scenario->model->sizes_crowd) {
        const double arrivals = round(values->rate * scenario->run.duration);
        if (arrivals > MAX_AGENTS)
            return FAIL(error, FAULT_DATA,
                        "%s: %g arrivals a second for %g s are over the limit of %d agents; give "
                        "it a count, or shorten run.duration",
                        population->source, values->rate, scenario->run.duration, MAX_AGENTS);
        population->size = (uint32_t)arrivals;
        population->fills_run = true;
    } else if (scenario->people.populations.count == 0) {
        return FAIL(error, FAULT_DATA, "%s: it has no size; give it a count, a share or a rate%s",
                    population->source,
                    scenario->crowd.people != NULL
                        ? ", or name it in a column `population` of crowd.people"
                        : "");
    }
    return true;
}

static bool check_sizes(const Scenario *scenario, uint32_t unassigned, Error *error)
{
    uint64_t total = unassigned;
    for (uint32_t i = 0; i < scenario->populations.count; i++) {
        const Population *population = &scenario->populations.items[i];
        total += population->size;
        if (population->listed > population->size)
            return FAIL(
                error, FAULT_DATA,
                "%s: its %s gives %u people, but %s lists %u of them; raise it, or leave it blank",
                population->source, isnan(population->values.share) ? "count" : "share",
                population->size, scenario->crowd.people, population->listed);
    }
    if (total == 0)
        return FAIL(error, FAULT_DATA,
                    "%s: the populations have nobody in them; raise a count or a rate",
                    scenario->crowd.populations);
    return total <= MAX_AGENTS || FAIL(error, FAULT_DATA, "%s: %ju people are over the limit of %d",
                                       scenario->crowd.populations, (uintmax_t)total, MAX_AGENTS);
}

bool populations_size(Scenario *scenario, uint32_t *agents, uint32_t unassigned, Error *error)
{
    Populations *populations = &scenario->populations;
    uint32_t counted = unassigned;
    bool has_shares = false;
    for (uint32_t i = 0; i < populations->count; i++) {
        Population *population = &populations->items[i];
        if (!isnan(population->values.share))
            has_shares = true;
        else if (!size_without_share(scenario, population, error))
            return false;
        counted += population->fills_run ? 0 : population->size;
    }
    if (has_shares && counted >= *agents)
        return FAIL(error, FAULT_DATA,
                    "%s: the crowd has %u agents, and the counts%s take %u, which leaves nobody "
                    "for the shares; raise crowd.agents%s",
                    scenario->crowd.populations, *agents,
                    unassigned > 0 ? " and the people without a population" : "", counted,
                    unassigned > 0 ? ", or give crowd.people a column `population`" : "");
    if (has_shares)
        divide_by_shares(populations, *agents - counted, &scenario->pool);
    else
        *agents = counted;
    return check_sizes(scenario, unassigned, error);
}
