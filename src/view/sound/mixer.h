// Plays emissions through OpenAL, and fades each in and out as it comes and goes.
#ifndef THRONG_VIEW_SOUND_MIXER_H
#define THRONG_VIEW_SOUND_MIXER_H

#include "base/error.h"
#include "view/sound/emission.h"
#include "view/sound/waveform.h"

#include <stddef.h>

enum { RENDERED_RATE = 48000 };

typedef enum {
    MIX_TO_DEVICE,
    MIX_TO_MEMORY,        // for headphones, as a device is
    MIX_TO_MEMORY_PANNED, // for loudspeakers
} MixerOutput;

typedef struct Mixer Mixer;

// One may be open at a time. A failure's message says why there is no sound.
MUST_USE bool mixer_open(Mixer **mixer, MixerOutput output, Error *error);
void mixer_close(Mixer *mixer);

// Once. It takes copies, and passes over waveforms that are empty.
MUST_USE bool mixer_start(Mixer *mixer, const Waveform *waveforms, size_t count, Error *error);

// Never waits: OpenAL takes locks that its mixing holds, so only our own thread calls it.
void mixer_set(Mixer *mixer, const Emissions *emissions);

// For output to memory: the next `count` pairs of left and right.
void mixer_render(Mixer *mixer, float *pairs, uint32_t count);

#endif
