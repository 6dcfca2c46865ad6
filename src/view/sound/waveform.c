#include "view/sound/waveform.h"

#include "base/maths.h"

enum { FADES_A_SECOND = 250 };

float waveform_normalise(Waveform *waveform)
{
    float peak = 0;
    for (uint32_t i = 0; i < waveform->count; i++)
        peak = max_float(peak, fabsf(waveform->samples[i]));
    for (uint32_t i = 0; peak > 0 && i < waveform->count; i++)
        waveform->samples[i] /= peak;
    return peak;
}

// Whether the step from its end to its start is no greater than the steps on either side.
static bool ends_meet(const Waveform *waveform, size_t span)
{
    const float *first = waveform->samples;
    const float *last = first + waveform->count - 1;
    float steepest = 0;
    for (size_t i = 1; i < span; i++)
        steepest = max_float(steepest, max_float(fabsf(first[i] - first[i - 1]),
                                                 fabsf(*(last - i) - *(last - i + 1))));
    return fabsf(*first - *last) <= 1.1F * steepest;
}

void waveform_soften_ends(Waveform *waveform, bool is_looped)
{
    const size_t span = min_size(waveform->rate / FADES_A_SECOND, waveform->count / 2);
    if (span == 0 || (is_looped && ends_meet(waveform, span)))
        return;
    for (size_t i = 0; i < span; i++) {
        const float share = (float)i / (float)span;
        waveform->samples[i] *= share;
        waveform->samples[waveform->count - 1 - i] *= share;
    }
}
