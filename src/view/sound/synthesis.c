#include "view/sound/synthesis.h"

#include "base/memory.h"
#include "base/random.h"
#include "view/animation/direction.h"

#include <stdlib.h>

enum { SYNTHESIS_RATE = 48000, SYNTHESIS_SEED = 1, FORMANT_COUNT = 3 };
typedef enum { DRAW_FOOTSTEP, DRAW_MURMUR, DRAW_CALL, DRAW_BACKGROUND } SynthesisDraw;

static const float TURN = 6.2831853F;
static const float TICK = 1.0F / SYNTHESIS_RATE;

// In Hz, for a low voice: about a, e, i, o, u and the neutral vowel.
static const float VOWELS[][FORMANT_COUNT] = {{700, 1150, 2450}, {500, 1800, 2500},
                                              {320, 2100, 2800}, {480, 880, 2450},
                                              {340, 850, 2300},  {500, 1450, 2450}};

// A state-variable filter, which stays smooth while its frequency moves.
typedef struct {
    float low, band;
} Resonator;

typedef struct {
    float seconds, loudness;
    float pitch; // as a multiple of the voice's own
    size_t vowel;
} Syllable;

typedef struct {
    Random random;
    float own_pitch, formant_scale;
    float pitch, phase, formants[FORMANT_COUNT];
    Resonator tract[FORMANT_COUNT], muffle;
    float muffle_hertz;
} SyntheticVoice;

static uint32_t samples_in(float seconds)
{
    return (uint32_t)(seconds * SYNTHESIS_RATE);
}

static Waveform silence_of(float seconds)
{
    return (Waveform){NEW(float, samples_in(seconds)), samples_in(seconds), SYNTHESIS_RATE};
}

static Waveform finished(Waveform waveform, bool is_looped)
{
    waveform_soften_ends(&waveform, is_looped);
    waveform_normalise(&waveform);
    return waveform;
}

static float draw_between(Random *random, float low, float high)
{
    return low + (high - low) * (float)random_uniform(random);
}

// Returns the low-pass output.
static float resonate(Resonator *resonator, float input, float hertz, float bandwidth)
{
    resonator->low += TURN * TICK * hertz * resonator->band;
    resonator->band +=
        TURN * TICK * (hertz * (input - resonator->low) - bandwidth * resonator->band);
    return resonator->low;
}

// Rises smoothly for `attack` seconds from 0, and dies away with the time constant `decay`.
static float struck(float seconds, float attack, float decay)
{
    const float risen = clamp_float(seconds / attack, 0, 1);
    return risen * risen * (3 - 2 * risen) * (float)portable_exp(-max_float(seconds, 0) / decay);
}

// The heel's thud and tap, and then the sole's scuff.
Waveform synthesise_footstep(uint32_t variant)
{
    Random random = random_stream(SYNTHESIS_SEED, variant, DRAW_FOOTSTEP);
    const float thud_hertz = draw_between(&random, 85, 125);
    const float tap_hertz = draw_between(&random, 600, 1000);
    const float sole_delay = draw_between(&random, 0.055F, 0.08F);
    const Waveform step = silence_of(0.22F);
    Resonator tap = {0};
    Resonator scuff = {0};
    for (uint32_t i = 0; i < step.count; i++) {
        const float time = (float)i * TICK;
        const float noise = draw_between(&random, -1, 1);
        resonate(&tap, noise, tap_hertz, 900);
        resonate(&scuff, noise, 1900, 2400);
        step.samples[i] =
            0.2F * struck(time, 0.004F, 0.02F) * direction_at(TURN * thud_hertz * time).y +
            1.6F * struck(time, 0.003F, 0.014F) * tap.band +
            0.3F * struck(time - sole_delay, 0.012F, 0.022F) * scuff.band;
    }
    return finished(step, false);
}

static SyntheticVoice voice_of(uint32_t variant, SynthesisDraw purpose, float muffle_hertz)
{
    const bool is_high = variant % 2 == 1;
    SyntheticVoice voice = {.random = random_stream(SYNTHESIS_SEED, variant, purpose),
                            .formant_scale = is_high ? 1.16F : 1,
                            .formants = {500, 1450, 2450},
                            .muffle_hertz = muffle_hertz};
    voice.own_pitch = (is_high ? 200.0F : 112.0F) * draw_between(&voice.random, 0.92F, 1.08F);
    voice.pitch = voice.own_pitch;
    return voice;
}

// Pulses from the vocal folds, through the formants. Pitch and formants glide to the syllable's.
static uint32_t say(SyntheticVoice *voice, Syllable syllable, float *samples)
{
    static const float BANDWIDTHS[FORMANT_COUNT] = {130, 170, 260};
    static const float OPEN_SHARE = 0.65F;
    const uint32_t count = samples_in(syllable.seconds);
    float breath = 0;
    for (uint32_t i = 0; i < count; i++) {
        voice->pitch += (voice->own_pitch * syllable.pitch - voice->pitch) * TICK / 0.07F;
        voice->phase += voice->pitch * TICK * (1 + breath);
        if (voice->phase >= 1) {
            voice->phase -= 1;
            breath = draw_between(&voice->random, -0.025F, 0.025F); // even periods would buzz
        }
        const float open = voice->phase / OPEN_SHARE;
        float value = open < 1 ? open * (2 - 3 * open) : 0;
        for (size_t f = 0; f < FORMANT_COUNT; f++) {
            const float wanted = voice->formant_scale * VOWELS[syllable.vowel][f];
            voice->formants[f] += (wanted - voice->formants[f]) * TICK / 0.035F;
            value = resonate(&voice->tract[f], value, voice->formants[f], BANDWIDTHS[f]);
        }
        value = resonate(&voice->muffle, value, voice->muffle_hertz, 1.5F * voice->muffle_hertz);
        const float arch = direction_at(TURN / 2 * (float)i / (float)count).y;
        samples[i] += syllable.loudness * arch * arch * (2 - arch * arch) * value;
    }
    return count;
}

// Phrases that fall in pitch, with pauses between them.
static void add_talk(SyntheticVoice *voice, Waveform *talk)
{
    static const float LONGEST_SYLLABLE = 0.28F; // s
    Random *random = &voice->random;
    const uint32_t last_start = talk->count - samples_in(LONGEST_SYLLABLE + 0.01F);
    for (uint32_t at = 0; at < last_start; at += samples_in(draw_between(random, 0.2F, 0.6F))) {
        const uint32_t count = 4 + random_below(random, 7);
        for (uint32_t i = 0; i < count && at < last_start; i++) {
            Syllable syllable = {.vowel = random_below(random, COUNT_OF(VOWELS))};
            const float stress = draw_between(random, 0, 1);
            syllable.seconds = LONGEST_SYLLABLE * (0.4F + 0.6F * stress);
            syllable.loudness = 0.45F + 0.55F * stress;
            syllable.pitch = 1.02F + 0.2F * stress - 0.25F * (float)i / (float)count;
            at += say(voice, syllable, talk->samples + at);
        }
    }
}

Waveform synthesise_murmur(uint32_t variant)
{
    SyntheticVoice voice = voice_of(variant, DRAW_MURMUR, 1600);
    Waveform talk = silence_of(7 + 0.6F * (float)variant);
    add_talk(&voice, &talk);
    return finished(talk, true);
}

Waveform synthesise_call(uint32_t variant)
{
    SyntheticVoice voice = voice_of(variant, DRAW_CALL, 3000);
    const Waveform call = silence_of(0.75F);
    const uint32_t at = say(&voice, (Syllable){0.3F, 1, 1.85F, .vowel = 1}, call.samples);
    say(&voice, (Syllable){0.42F, 0.8F, 1.45F, .vowel = 0}, call.samples + at);
    return finished(call, false);
}

// A few voices, each added many times with a delay that wraps around, so the loop has no seam. The
// variants differ in length, and so do not repeat together.
Waveform synthesise_background(uint32_t variant)
{
    enum { VOICES = 4, COPIES = 8 };
    const float seconds = 7 + 1.3F * (float)variant;
    const Waveform sum = silence_of(seconds);
    for (uint32_t v = 0; v < VOICES; v++) {
        SyntheticVoice voice = voice_of(variant * VOICES + v, DRAW_BACKGROUND, 900);
        Waveform talk = silence_of(seconds);
        add_talk(&voice, &talk);
        for (int copy = 0; copy < COPIES; copy++) {
            const uint32_t delay = random_below(&voice.random, sum.count);
            for (uint32_t i = 0; i < sum.count; i++)
                sum.samples[i] += talk.samples[i >= delay ? i - delay : i + sum.count - delay];
        }
        free(talk.samples);
    }
    return finished(sum, true);
}

// Two rising notes, A5 and E6, above most of the voices' energy.
Waveform synthesise_chime(uint32_t variant)
{
    static const struct {
        float start, hertz;
    } NOTES[] = {{0, 880}, {0.16F, 1318.5F}};
    static const struct {
        float ratio, loudness, decay;
    } PARTIALS[] = {{1, 1, 0.24F}, {2, 0.3F, 0.14F}, {4.2F, 0.12F, 0.05F}};
    (void)variant;
    const Waveform chime = silence_of(1.7F);
    for (size_t n = 0; n < COUNT_OF(NOTES); n++) {
        for (size_t p = 0; p < COUNT_OF(PARTIALS); p++) {
            const double cycles = (double)NOTES[n].hertz * PARTIALS[p].ratio / SYNTHESIS_RATE;
            float *samples = chime.samples + samples_in(NOTES[n].start);
            for (uint32_t i = 0; samples + i < chime.samples + chime.count; i++)
                samples[i] += PARTIALS[p].loudness *
                              struck((float)i * TICK, 0.005F, PARTIALS[p].decay) *
                              direction_at(TURN * (float)(cycles * i - floor(cycles * i))).y;
        }
    }
    return finished(chime, false);
}
