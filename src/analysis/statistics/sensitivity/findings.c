#include "analysis/statistics/sensitivity/findings.h"

#include "analysis/statistics/apa_style.h"
#include "analysis/statistics/column_labels.h"

#include <stdlib.h>

enum { MOST_KEYS_NAMED = 3, MOST_GROUPS = 12, RANGE_PARTS = 5 };

static const double MINOR = 0.05; // of the leading key's weight

static const char *percent(double share, Pool *pool)
{
    return share > 0 && share < 0.005 ? "under 1%"
           : share >= 0.995 && share < 1 - 1e-9
               ? "over 99%"
               : pool_print(pool, "%.0f%%", 100 * fmin(fmax(share, 0), 1));
}

// Three, or as many more as tell the two apart.
static int digits_to_part(double low, double high)
{
    int digits = 3;
    while (digits < 8 && high - low < fabs(high) * pow(10, 2 - digits) / 2)
        digits++;
    return digits;
}

// Without an exponent for thousands.
static NumberText brief(double value, int digits)
{
    return fabs(value) >= pow(10, digits) ? number_rounded(round(value))
                                          : number_significant(value, digits);
}

const char *findings_design(const Sensitivity *sensitivity, Pool *pool)
{
    const Experiment *experiment = sensitivity->experiment;
    const uintmax_t samples = experiment->sampling.samples;
    const uintmax_t points = experiment->points;
    const char *design =
        sensitivity->method == SENSITIVITY_SOBOL
            ? pool_print(pool, "a Sobol design of %ju samples (%ju points)", samples, points)
        : sensitivity->method == SENSITIVITY_MORRIS
            ? pool_print(pool, "a Morris design of %ju trajectories (%ju points)", samples, points)
            : pool_print(pool, "a %s of %ju points",
                         sensitivity->method == SENSITIVITY_GRID ? "grid"
                         : samples > 0                           ? "Latin hypercube"
                                                                 : "table",
                         points);
    return pool_print(pool, "%s, with %ju seed%s", design, (uintmax_t)experiment->seeds.count,
                      experiment->seeds.count > 1 ? "s" : "");
}

const KeySensitivity *findings_leader(const Sensitivity *sensitivity,
                                      const MeasureSensitivity *measure)
{
    for (size_t k = 0; k < sensitivity->keys.count; k++) {
        if (measure->ranked[k].is_clear)
            return &measure->ranked[k];
    }
    return NULL;
}

static const char *key_name(const Sensitivity *sensitivity, size_t key)
{
    return sensitivity->keys.items[key].axis->name;
}

const char *findings_overall(const Sensitivity *sensitivity, Pool *pool)
{
    const size_t count = sensitivity->keys.count;
    const size_t measures = sensitivity->measures.count;
    size_t *leads = POOL_NEW(pool, size_t, count);
    size_t led = 0;
    for (size_t m = 0; m < measures; m++) {
        const KeySensitivity *leader =
            findings_leader(sensitivity, &sensitivity->measures.items[m]);
        if (leader != NULL)
            leads[leader->key]++;
        led += leader != NULL;
    }
    Text words = {0};
    text_print(&words, "The sweep is %s.", findings_design(sensitivity, pool));
    if (led == 0)
        text_print(&words, " It does not show a clear effect of any key.");
    for (size_t left = measures > 1 ? led : 0; left > 0;) {
        size_t best = 0;
        for (size_t k = 0; k < count; k++)
            best = leads[k] > leads[best] ? k : best;
        if (left == led)
            text_print(&words, " %s %s %zu of the %zu metrics that vary",
                       column_label_with_name(key_name(sensitivity, best), pool),
                       count > 1 ? "matters most for" : "clearly changes", leads[best], measures);
        else
            text_print(&words, "%s %s for %zu", left == leads[best] ? ", and" : ",",
                       key_name(sensitivity, best), leads[best]);
        left -= leads[best];
        leads[best] = 0;
        text_print(&words, "%s", left == 0 ? "." : "");
    }
    return pool_adopt(pool, words.bytes);
}

typedef struct {
    double key, mean, count;
    double low, high; // of the key's values
    size_t point;     // one of them
} KeyGroup;

// By the key's values if they are few, and else by parts of its range.
static size_t group_means(const Sensitivity *sensitivity, const MeasureSensitivity *measure,
                          size_t key, bool by_value, KeyGroup *groups)
{
    const SweptKey *swept = &sensitivity->keys.items[key];
    size_t count = 0;
    for (size_t point = 0; point < sensitivity->experiment->points; point++) {
        const double value = sensitivity->keys.inputs[key].values[point];
        const double part = floor(RANGE_PARTS * (value - swept->low) / (swept->high - swept->low));
        const double own = by_value ? value : fmin(part, RANGE_PARTS - 1);
        if (isnan(measure->means[point]))
            continue;
        size_t g = 0;
        while (g < count && groups[g].key != own)
            g++;
        if (g == count)
            groups[count++] = (KeyGroup){own, .low = value, .high = value, .point = point};
        groups[g].low = fmin(groups[g].low, value);
        groups[g].high = fmax(groups[g].high, value);
        groups[g].mean += (measure->means[point] - groups[g].mean) / ++groups[g].count;
    }
    return count;
}

static const char *group_name(const SweptKey *key, const KeyGroup *group, bool by_value, Pool *pool)
{
    const int digits = digits_to_part(group->low, group->high);
    return by_value || group->low == group->high
               ? swept_value(key->axis, group->point)
               : pool_print(pool, "%s to %s", brief(group->low, digits).text,
                            brief(group->high, digits).text);
}

// The least and the greatest mean that the key gives.
static void print_extremes(const Sensitivity *sensitivity, const MeasureSensitivity *measure,
                           size_t key, Text *words, Pool *pool)
{
    const SweptKey *swept = &sensitivity->keys.items[key];
    const bool by_value = swept->categories.count > 0 || swept->distinct <= MOST_GROUPS;
    KeyGroup *groups = POOL_NEW(pool, KeyGroup, by_value ? swept->distinct : RANGE_PARTS);
    const size_t count = group_means(sensitivity, measure, key, by_value, groups);
    const KeyGroup *least = groups;
    const KeyGroup *most = groups;
    for (const KeyGroup *group = groups; group < groups + count; group++) {
        least = group->mean < least->mean ? group : least;
        most = group->mean > most->mean ? group : most;
    }
    if (least == most)
        return;
    const int digits = digits_to_part(least->mean, most->mean);
    text_print(words, " It averages %s where %s is %s, and %s where that is %s.",
               brief(least->mean, digits).text, swept->axis->name,
               group_name(swept, least, by_value, pool), brief(most->mean, digits).text,
               group_name(swept, most, by_value, pool));
}

// Only the leading key has its weight explained.
static const char *phrase_weight(SensitivityMethod method, const KeySensitivity *result,
                                 bool is_first, Pool *pool)
{
    const IndexEstimate total = result->sobol.total;
    if (method == SENSITIVITY_MORRIS)
        return pool_print(pool, "mu* = %s", brief(result->weight, 3).text);
    if (method == SENSITIVITY_SOBOL)
        return pool_print(pool, "%s%s, %s[%s, %s]", is_first ? "total index " : "",
                          style_fixed(total.value, 2).text, is_first ? "95% CI " : "",
                          style_fixed(total.low, 2).text, style_fixed(total.high, 2).text);
    return pool_print(pool, "%s%s", percent(result->weight, pool),
                      is_first ? " of the variance between points" : "");
}

static void print_keys(const Sensitivity *sensitivity, const MeasureSensitivity *measure,
                       const KeySensitivity *leader, Text *words, Pool *pool)
{
    size_t named = 0;
    for (const KeySensitivity *result = leader;
         result < measure->ranked + sensitivity->keys.count && named < MOST_KEYS_NAMED; result++) {
        if (!result->is_clear || result->weight < MINOR * leader->weight)
            continue;
        text_print(words, "%s %s (%s)",
                   named == 0   ? " depends most on"
                   : named == 1 ? ", then on"
                                : " and",
                   key_name(sensitivity, result->key),
                   phrase_weight(sensitivity->method, result, named == 0, pool));
        named++;
    }
    text_print(words, ".");
}

const char *findings_of_measure(const Sensitivity *sensitivity, const MeasureSensitivity *measure,
                                Pool *pool)
{
    const KeySensitivity *leader = findings_leader(sensitivity, measure);
    Text words = {0};
    text_print(&words, "%s", column_label_with_unit(measure->name, pool));
    if (isnan(measure->ranked[0].weight))
        text_print(&words, " has no ranking; the notes say why.");
    else if (leader == NULL)
        text_print(&words, " shows no clear effect of %s.",
                   sensitivity->keys.count > 1 ? "any one key" : key_name(sensitivity, 0));
    else if (sensitivity->keys.count > 1)
        print_keys(sensitivity, measure, leader, &words, pool);
    else
        text_print(&words, " depends on %s.", key_name(sensitivity, 0));
    if (leader != NULL && sensitivity->method != SENSITIVITY_MORRIS)
        print_extremes(sensitivity, measure, leader->key, &words, pool);
    else if (leader != NULL && !sensitivity->keys.inputs[leader->key].is_categorical &&
             fabs(leader->morris.mu) > 0.9 * leader->weight)
        text_print(&words, " It %s as %s rises.", leader->morris.mu > 0 ? "rises" : "falls",
                   key_name(sensitivity, leader->key));
    if (measure->seed_share == 0)
        text_print(&words, " The seed does not change it.");
    else if (!isnan(measure->seed_share))
        text_print(&words, " The seed accounts for %s of the variance between single runs.",
                   percent(measure->seed_share, pool));
    return pool_adopt(pool, words.bytes);
}
