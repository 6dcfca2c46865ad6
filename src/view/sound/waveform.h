// One channel of sound, in memory.
#ifndef THRONG_VIEW_SOUND_WAVEFORM_H
#define THRONG_VIEW_SOUND_WAVEFORM_H

#include <stdbool.h>
#include <stdint.h>

typedef struct {
    float *samples; // full scale is 1. Release with free()
    uint32_t count;
    uint32_t rate; // samples a second
} Waveform;

static inline float waveform_seconds(const Waveform *waveform)
{
    return (float)waveform->count / (float)waveform->rate;
}

// Scales it to a peak of 1, and returns the peak that it had.
float waveform_normalise(Waveform *waveform);

// Fades its first and last milliseconds, so that it does not click. A loop whose ends already meet
// is left as it is.
void waveform_soften_ends(Waveform *waveform, bool is_looped);

#endif
