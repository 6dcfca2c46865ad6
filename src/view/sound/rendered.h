// Sound that goes to memory in place of a device, at the caller's pace.
#ifndef THRONG_VIEW_SOUND_RENDERED_H
#define THRONG_VIEW_SOUND_RENDERED_H

#include "view/sound/mixer.h"
#include "view/sound/sound.h"

// As sound_open, which is this with MIX_TO_DEVICE.
MUST_USE bool sound_open_to(Sound **sound, const SoundSetup *setup, MixerOutput output,
                            Error *error);

// The next `count` pairs of left and right, at RENDERED_RATE.
void sound_render(Sound *sound, float *pairs, uint32_t count);

#endif
