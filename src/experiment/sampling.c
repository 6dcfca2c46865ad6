#include "experiment/sampling.h"

#include "base/choice.h"
#include "base/number.h"
#include "math/stats/space_filling.h"

#include <inttypes.h>
#include <stdlib.h>

enum { MORRIS_LEVELS = 4, MOST_SAMPLED_VALUES = 5000000 };

const char *const SWEEP_DESIGN_NAMES[] = {"crossing", "lhs", "morris", "sobol", NULL};

bool sampling_has_key(const char *key)
{
    return text_same_name(key, "design") || text_same_name(key, "samples") ||
           text_same_name(key, "design_seed");
}

bool sampling_read(Sampling *sampling, const Settings *settings, Error *error)
{
    static const int USUAL_SAMPLES[] = {
        [SWEEP_LHS] = 100, [SWEEP_MORRIS] = 20, [SWEEP_SOBOL] = 256};
    const Setting *design = settings_find(settings, "sweep", "design");
    const Setting *samples = settings_find(settings, "sweep", "samples");
    const Setting *seed = settings_find(settings, "sweep", "design_seed");
    const Setting *table = settings_find(settings, "sweep", "points");
    unsigned index = SWEEP_CROSSING;
    if (design != NULL && !choice_parse(design->value, SWEEP_DESIGN_NAMES, &index, error))
        return FAIL_AT(error, "%s: design", design->place);
    *sampling = (Sampling){index, .seed = 1};
    const Setting *stray = samples != NULL ? samples : seed;
    if (design == NULL || index == SWEEP_CROSSING)
        return stray == NULL ||
               FAIL(error, FAULT_DATA,
                    "%s: %s is for a sampled design; set `design` to lhs, morris or sobol, or "
                    "remove this line",
                    stray->place, stray->key);
    if (table != NULL)
        return FAIL(error, FAULT_DATA,
                    "%s: a table of points is a design of its own; remove it, or `design = %s`",
                    table->place, SWEEP_DESIGN_NAMES[index]);
    if (samples == NULL)
        return FAIL(error, FAULT_DATA,
                    "%s: design = %s needs a size; add a line such as `samples = %d`",
                    design->place, SWEEP_DESIGN_NAMES[index], USUAL_SAMPLES[index]);
    if (!number_parse_unsigned(samples->value, &sampling->samples) || sampling->samples < 2)
        return FAIL(error, FAULT_DATA, "%s: samples: '%.60s' is not a whole number of 2 or more",
                    samples->place, samples->value);
    return seed == NULL || number_parse_seed(seed->value, &sampling->seed) ||
           FAIL(error, FAULT_DATA, "%s: design_seed: '%.60s' is not a whole number", seed->place,
                seed->value);
}

void sampling_print(const Sampling *sampling, Text *out)
{
    if (sampling->design != SWEEP_CROSSING)
        text_print(out, "design = %s\nsamples = %" PRIu64 "\ndesign_seed = %" PRIu64 "\n",
                   SWEEP_DESIGN_NAMES[sampling->design], sampling->samples, sampling->seed);
}

// The keys that vary, while their points are drawn.
typedef struct {
    LIST(Axis *) axes;
    Sampling sampling;
    Pool *pool;
} Sampler;

// A value that a key takes, with its place in the key's domain.
typedef struct {
    const char *words;
    double place;
} DrawnValue;

static DrawnValue at_level(const Axis *axis, uint32_t level, Pool *pool)
{
    const AxisDomain *domain = &axis->domain;
    return (DrawnValue){domain->choices != NULL
                            ? domain->choices[level]
                            : pool_copy(pool, number_exact(domain->low + level).text),
                        (level + 0.5) / domain->levels};
}

// Rounded to about a millionth of the range, so that a table of points can be read.
static DrawnValue at_share(const Sampler *sampler, const Axis *axis, double share)
{
    const AxisDomain *domain = &axis->domain;
    if (domain->levels > 0)
        return at_level(axis, (uint32_t)fmin(share * domain->levels, domain->levels - 1),
                        sampler->pool);
    const double width = domain->high - domain->low;
    double scale = 1;
    while (scale < 1e300 && width * scale < fmax(2e5, 100 * (double)sampler->sampling.samples))
        scale *= 10;
    const double rounded = round((domain->low + share * width) * scale) / scale;
    const double value = fmin(fmax(rounded, domain->low), domain->high);
    return (DrawnValue){pool_copy(sampler->pool, number_exact(value).text), share};
}

static void add_drawn(Axis *axis, DrawnValue value)
{
    axis->places[axis->values.count] = value.place;
    LIST_PUSH(axis->values, value.words);
}

static void draw_hypercube(const Sampler *sampler)
{
    const size_t keys = sampler->axes.count;
    double *shares = latin_hypercube(sampler->sampling.samples, keys, sampler->sampling.seed);
    for (size_t k = 0; k < keys; k++) {
        Axis *axis = sampler->axes.items[k];
        for (size_t i = 0; i < sampler->sampling.samples; i++)
            add_drawn(axis, at_share(sampler, axis, shares[i * keys + k]));
    }
    free(shares);
}

static void draw_sobol(const Sampler *sampler)
{
    const size_t keys = sampler->axes.count;
    double *shares = scrambled_sobol(sampler->sampling.samples, 2 * keys, sampler->sampling.seed);
    for (size_t k = 0; k < keys; k++) {
        Axis *axis = sampler->axes.items[k];
        for (size_t i = 0; i < sampler->sampling.samples; i++) {
            const DrawnValue a = at_share(sampler, axis, shares[2 * (i * keys + k)]);
            const DrawnValue b = at_share(sampler, axis, shares[2 * (i * keys + k) + 1]);
            for (size_t point = 0; point < keys + 2; point++)
                add_drawn(axis, point == 1 || point == k + 2 ? b : a);
        }
    }
    free(shares);
}

// A range has four levels, and a step goes over two of them. A name steps to any other.
static void draw_step(const Sampler *sampler, const Axis *axis, Random *random, DrawnValue ends[2])
{
    const AxisDomain *domain = &axis->domain;
    const bool takes_all =
        domain->choices != NULL || (domain->levels > 0 && domain->levels <= MORRIS_LEVELS);
    const uint32_t count = takes_all ? domain->levels : MORRIS_LEVELS;
    const uint32_t from = random_below(random, count);
    const uint32_t jump = axis_is_numeric(axis) ? count / 2 : 1 + random_below(random, count - 1);
    for (uint32_t end = 0; end < 2; end++) {
        const uint32_t level = (from + end * jump) % count;
        const double share = (double)level / (count - 1);
        ends[end] =
            domain->levels == 0
                ? at_share(sampler, axis, share)
                : at_level(axis, (uint32_t)round(share * (domain->levels - 1)), sampler->pool);
    }
}

static void draw_morris(const Sampler *sampler)
{
    const uint32_t keys = (uint32_t)sampler->axes.count;
    uint32_t *turns = NEW(uint32_t, keys);
    for (uint32_t i = 0; i < sampler->sampling.samples; i++) {
        Random random = random_stream(sampler->sampling.seed, i, 0);
        shuffled_order(&random, turns, keys);
        for (uint32_t k = 0; k < keys; k++) {
            DrawnValue ends[2];
            draw_step(sampler, sampler->axes.items[k], &random, ends);
            for (uint32_t point = 0; point <= keys; point++)
                add_drawn(sampler->axes.items[k], ends[point > turns[k]]);
        }
    }
    free(turns);
}

// Moves a list of values into the key's domain, and makes room for the points.
static void start_sampling(Axis *axis, size_t points, Pool *pool)
{
    if (axis->values.count > 0) {
        axis->domain = (AxisDomain){.choices = pool_adopt(pool, (void *)axis->values.items),
                                    .levels = (uint32_t)axis->values.count};
        memset(&axis->values, 0, sizeof axis->values);
    }
    axis->places = POOL_NEW(pool, double, points);
    axis->is_designed = true;
}

static bool draw(Sampler *sampler, const Settings *settings, Text *notes, Error *error)
{
    const Sampling *sampling = &sampler->sampling;
    const size_t keys = sampler->axes.count;
    if (keys == 0)
        return FAIL(
            error, FAULT_DATA,
            "%s: design = %s has no key to vary; add a range such as `crowd.speed = 1..1.6`",
            settings_place(settings, "sweep", "design"), SWEEP_DESIGN_NAMES[sampling->design]);
    const size_t each = sampling->design == SWEEP_SOBOL    ? keys + 2
                        : sampling->design == SWEEP_MORRIS ? keys + 1
                                                           : 1;
    const size_t most = min_size(MAX_AXIS_VALUES, MOST_SAMPLED_VALUES / keys);
    if (sampling->samples > most / each)
        return FAIL(
            error, FAULT_DATA,
            "%s: %" PRIu64
            " samples make %.0f points, which is over the limit of %zu; take at most %zu samples",
            settings_place(settings, "sweep", "samples"), sampling->samples,
            (double)sampling->samples * (double)each, most, most / each);
    const size_t points = sampling->samples * each;
    double crossed = 1;
    for (size_t k = 0; k < keys; k++) {
        start_sampling(sampler->axes.items[k], points, sampler->pool);
        const uint32_t levels = sampler->axes.items[k]->domain.levels;
        crossed *= levels > 0 ? (double)levels : (double)INFINITY;
    }
    if (crossed < (double)points)
        text_print(notes,
                   "the design has %zu points, but its keys have only %.0f combinations, so points "
                   "are repeated; crossing the values would run each once\n",
                   points, crossed);
    (sampling->design == SWEEP_SOBOL    ? draw_sobol
     : sampling->design == SWEEP_MORRIS ? draw_morris
                                        : draw_hypercube)(sampler);
    return true;
}

bool sampling_draw_points(Experiment *experiment, const Settings *settings, Error *error)
{
    if (experiment->sampling.design == SWEEP_CROSSING)
        return true;
    Sampler sampler = {.sampling = experiment->sampling, .pool = &experiment->pool};
    for (size_t i = 0; i < experiment->axes.count; i++) {
        if (experiment->axes.items[i].values.count != 1)
            LIST_PUSH(sampler.axes, &experiment->axes.items[i]);
    }
    const bool ok = draw(&sampler, settings, &experiment->notes, error);
    free((void *)sampler.axes.items);
    return ok;
}
