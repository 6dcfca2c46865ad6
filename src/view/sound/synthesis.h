// The built-in sounds, made from seeded noise, pulses and sines. Each has a peak of 1, and starts
// and ends without a click. Their constants are assumed, and fitted to no recording.
#ifndef THRONG_VIEW_SOUND_SYNTHESIS_H
#define THRONG_VIEW_SOUND_SYNTHESIS_H

#include "view/sound/waveform.h"

// Of a voice, the even variants are low and the odd ones are high.
Waveform synthesise_footstep(uint32_t variant);
Waveform synthesise_murmur(uint32_t variant);     // a loop of one person's wordless talk
Waveform synthesise_call(uint32_t variant);       // two raised syllables
Waveform synthesise_background(uint32_t variant); // a loop of many distant voices
Waveform synthesise_chime(uint32_t variant);

#endif
