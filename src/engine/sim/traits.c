#include "engine/sim/traits.h"

#include "base/maths.h"
#include "base/number.h"

#include <stdio.h>
#include <string.h>

const char *const TRAIT_NAMES[TRAIT_COUNT] = {"O", "C", "E", "A", "N"};

static bool parse_ends(const char *text, const char *between, TraitScale *scale)
{
    char copy[64];
    if (snprintf(copy, sizeof copy, "%s", text + (*text == '"')) >= (int)sizeof copy ||
        *copy == '\0')
        return false;
    copy[strcspn(copy, "\"")] = '\0';
    // From the second character, since the first may be a minus sign.
    char *mark = *copy != '\0' ? strstr(copy + 1, between) : NULL;
    if (mark == NULL)
        return false;
    *mark = '\0';
    return number_parse(text_trim_in_place(copy), &scale->low) &&
           number_parse(text_trim_in_place(mark + strlen(between)), &scale->high) &&
           scale->low < scale->high && isfinite(scale->high - scale->low);
}

bool trait_scale_parse(const char *text, TraitScale *scale, Error *error)
{
    static const char *const BETWEEN[] = {":", "..", "to", "-"};
    *scale = (TraitScale){.is_stated = text != NULL};
    for (size_t i = 0; i < COUNT_OF(BETWEEN); i++) {
        if (text == NULL || parse_ends(text, BETWEEN[i], scale))
            return true;
    }
    return FAIL(
        error, FAULT_DATA,
        "'%.60s' is not a scale; write the lowest and the highest possible score, as in 1:5", text);
}

bool trait_rescale(TraitScale scale, double *score, Error *error)
{
    if (!scale.is_stated)
        return !(*score < 0 || *score > 1) ||
               FAIL(error, FAULT_DATA,
                    "%.12g is outside the range of 0 to 1; for scores on a questionnaire's own "
                    "scale, state it, as in crowd.trait_scale = 1:5",
                    *score);
    if (*score < scale.low || *score > scale.high)
        return FAIL(error, FAULT_DATA,
                    "%.12g is outside crowd.trait_scale, which is %g to %g; correct one of them",
                    *score, scale.low, scale.high);
    *score = (*score - scale.low) / (scale.high - scale.low);
    return true;
}

// At the full root, every score would be 0 or 1.
double trait_largest_sd(double mean)
{
    return 0.99 * sqrt(mean * (1 - mean));
}

// The logarithm of a gamma variate, by the method of Marsaglia and Tsang (2000). With a small
// shape, the variate itself would underflow.
static double log_gamma_variate(Random *random, double shape)
{
    const double boost = shape < 1 ? portable_log(1 - random_uniform(random)) / shape : 0;
    const double d = (shape < 1 ? shape + 1 : shape) - 1.0 / 3;
    for (;;) {
        const double x = random_gaussian(random);
        const double root = 1 + x / sqrt(9 * d);
        if (root <= 0)
            continue;
        const double v = root * root * root;
        if (portable_log(1 - random_uniform(random)) <= x * x / 2 + d * (1 - v + portable_log(v)))
            return portable_log(d * v) + boost;
    }
}

double trait_draw(Random *random, double mean, double sd)
{
    const double negligible = 1e-6;
    if (sd < negligible)
        return mean;
    const double shapes = mean * (1 - mean) / (sd * sd) - 1;
    const double toward_one = log_gamma_variate(random, mean * shapes);
    const double toward_zero = log_gamma_variate(random, (1 - mean) * shapes);
    return 1 / (1 + portable_exp(fmax(fmin(toward_zero - toward_one, 600), -600)));
}
