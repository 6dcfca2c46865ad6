// Opens OpenAL's output without a word on standard error. Only for a build with OpenAL.
#ifndef THRONG_VIEW_SOUND_DEVICE_H
#define THRONG_VIEW_SOUND_DEVICE_H

#include "view/sound/mixer.h"

// Each works on OpenAL's current context, which the first makes.
MUST_USE bool sound_device_open(MixerOutput output, Error *error);
void sound_device_close(void);
void sound_device_render(float *pairs, uint32_t count);

#endif
