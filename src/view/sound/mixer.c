#include "view/sound/mixer.h"

#include <optional_libraries.h>

#if HAS_OPENAL

#include "base/memory.h"
#include "view/sound/device.h"

#include <AL/al.h>
#include <pthread.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

// More than there are emissions, so that a new one need not cut off one that is fading.
enum { SOURCE_COUNT = 48, TICKS_A_SECOND = 200 };

static const float FADE_SECONDS = 0.06F;
static const float REST_SECONDS = 0.06F; // at no gain before a stop, for OpenAL to mix that in
static const float LATEST_ONSET = 0.05F; // s; a sound that is older joins midway, and fades in
static const float LONGEST_SILENCE = 2;  // s without a frame, after which all fades out

typedef struct {
    ALuint name;
    Emission emission; // its key is 0 while the source is free
    float fade;        // from 0 to 1
    float rested;      // seconds
} MixerSource;

typedef struct {
    ALuint name;
    float seconds;
} MixerBuffer;

struct Mixer {
    MixerOutput output;
    MixerSource sources[SOURCE_COUNT];
    LIST(MixerBuffer) buffers;
    pthread_t thread;
    bool has_thread;
    pthread_mutex_t lock; // of the rest
    Emissions wanted;
    float wanted_age; // seconds
    bool is_closing;
};

static void place_source(const MixerSource *source)
{
    const Vec3 at = source->emission.at;
    const float fade = source->fade;
    alSource3f(source->name, AL_POSITION, -at.y, at.z, -at.x);
    alSourcef(source->name, AL_GAIN, source->emission.level * fade * fade * (3 - 2 * fade));
}

static void start_source(const Mixer *mixer, MixerSource *source, const Emission *emission)
{
    const MixerBuffer *buffer = &mixer->buffers.items[emission->waveform];
    const bool is_onset = emission->age <= LATEST_ONSET;
    const float played = is_onset ? 0 : emission->age * emission->pitch;
    if (!emission->is_looped && played >= buffer->seconds)
        return;
    // A loop may start at any value, so it always fades in.
    *source =
        (MixerSource){source->name, *emission, .fade = is_onset && !emission->is_looped ? 1 : 0};
    alSourcei(source->name, AL_BUFFER, (ALint)buffer->name);
    alSourcei(source->name, AL_LOOPING, emission->is_looped);
    alSourcef(source->name, AL_PITCH, emission->pitch);
    alSourcef(source->name, AL_SEC_OFFSET, fmodf(played, buffer->seconds));
    place_source(source);
    alSourcePlay(source->name);
}

static void fade_out(MixerSource *source, float seconds)
{
    ALint state = AL_STOPPED;
    alGetSourcei(source->name, AL_SOURCE_STATE, &state);
    source->rested += source->fade == 0 ? seconds : 0;
    source->fade = max_float(source->fade - seconds / FADE_SECONDS, 0);
    if (state == AL_PLAYING && source->rested < REST_SECONDS) {
        place_source(source);
        return;
    }
    alSourceStop(source->name);
    source->emission.key = 0;
}

// Returns whether any source is in use.
static bool follow(Mixer *mixer, const Emissions *wanted, float seconds)
{
    bool is_playing[MAX_EMISSIONS] = {false};
    bool is_busy = false;
    MixerSource *const end = mixer->sources + SOURCE_COUNT;
    for (MixerSource *source = mixer->sources; source < end; source++) {
        if (source->emission.key == 0)
            continue;
        is_busy = true;
        uint32_t i = 0;
        while (i < wanted->count && wanted->items[i].key != source->emission.key)
            i++;
        if (i == wanted->count) {
            fade_out(source, seconds);
            continue;
        }
        is_playing[i] = true;
        *source = (MixerSource){source->name, wanted->items[i],
                                .fade = min_float(source->fade + seconds / FADE_SECONDS, 1)};
        place_source(source);
    }
    // The chimes are listed last, and are the first to get a source.
    MixerSource *spare = mixer->sources;
    for (uint32_t i = wanted->count; i-- > 0;) {
        while (spare < end && spare->emission.key != 0)
            spare++;
        if (!is_playing[i] && spare < end)
            start_source(mixer, spare, &wanted->items[i]);
    }
    return is_busy;
}

// Returns false once it is closing and all has faded out.
static bool tick(Mixer *mixer, float seconds)
{
    pthread_mutex_lock(&mixer->lock);
    Emissions wanted = mixer->wanted;
    const bool is_closing = mixer->is_closing;
    mixer->wanted_age += seconds;
    if (is_closing || mixer->wanted_age > LONGEST_SILENCE)
        wanted.count = 0;
    pthread_mutex_unlock(&mixer->lock);
    return follow(mixer, &wanted, seconds) || !is_closing;
}

static void *keep_following(void *mixer)
{
    const struct timespec pause = {.tv_nsec = 1000000000 / TICKS_A_SECOND};
    while (tick(mixer, 1.0F / TICKS_A_SECOND))
        nanosleep(&pause, NULL);
    return NULL;
}

// Threads that start meanwhile, OpenAL's among them, leave signals to the program's own.
static sigset_t block_signals(void)
{
    sigset_t all;
    sigset_t before;
    sigfillset(&all);
    pthread_sigmask(SIG_BLOCK, &all, &before);
    return before;
}

bool mixer_open(Mixer **mixer, MixerOutput output, Error *error)
{
    *mixer = NULL;
    const sigset_t before = block_signals();
    const bool is_open = sound_device_open(output, error);
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    if (!is_open)
        return false;
    *mixer = NEW(Mixer, 1);
    (*mixer)->output = output;
    pthread_mutex_init(&(*mixer)->lock, NULL);
    alDistanceModel(AL_NONE); // an emission's level has the distance in it
    for (size_t i = 0; i < SOURCE_COUNT; i++)
        alGenSources(1, &(*mixer)->sources[i].name);
    return true;
}

static MixerBuffer buffer_of(const Waveform *waveform)
{
    if (waveform->count == 0)
        return (MixerBuffer){0};
    MixerBuffer buffer = {.seconds = waveform_seconds(waveform)};
    int16_t *samples = NEW(int16_t, waveform->count);
    for (uint32_t i = 0; i < waveform->count; i++)
        samples[i] = (int16_t)lrintf(waveform->samples[i] * INT16_MAX);
    alGenBuffers(1, &buffer.name);
    alBufferData(buffer.name, AL_FORMAT_MONO16, samples,
                 (ALsizei)(waveform->count * sizeof *samples), (ALsizei)waveform->rate);
    free(samples);
    return buffer;
}

bool mixer_start(Mixer *mixer, const Waveform *waveforms, size_t count, Error *error)
{
    for (size_t i = 0; i < count; i++)
        LIST_PUSH(mixer->buffers, buffer_of(&waveforms[i]));
    const ALenum failure = alGetError();
    if (failure != AL_NO_ERROR)
        return FAIL(error, FAULT_UNAVAILABLE, "OpenAL refused the sounds (%s)",
                    alGetString(failure));
    if (mixer->output != MIX_TO_DEVICE)
        return true;
    const sigset_t before = block_signals();
    const int refusal = pthread_create(&mixer->thread, NULL, keep_following, mixer);
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    mixer->has_thread = refusal == 0;
    return mixer->has_thread ||
           FAIL(error, FAULT_UNAVAILABLE, "no thread could be started (%s)", strerror(refusal));
}

void mixer_close(Mixer *mixer)
{
    if (mixer == NULL)
        return;
    pthread_mutex_lock(&mixer->lock);
    mixer->is_closing = true;
    pthread_mutex_unlock(&mixer->lock);
    if (mixer->has_thread)
        pthread_join(mixer->thread, NULL);
    for (size_t i = 0; i < SOURCE_COUNT; i++)
        alDeleteSources(1, &mixer->sources[i].name);
    for (size_t i = 0; i < mixer->buffers.count; i++)
        alDeleteBuffers(1, &mixer->buffers.items[i].name);
    sound_device_close();
    pthread_mutex_destroy(&mixer->lock);
    free(mixer->buffers.items);
    free(mixer);
}

// If the thread is just then taking its copy, the next frame lists the same sounds again.
void mixer_set(Mixer *mixer, const Emissions *emissions)
{
    if (pthread_mutex_trylock(&mixer->lock) != 0)
        return;
    mixer->wanted = *emissions;
    mixer->wanted_age = 0;
    pthread_mutex_unlock(&mixer->lock);
}

void mixer_render(Mixer *mixer, float *pairs, uint32_t count)
{
    for (size_t done = 0; done < count;) {
        const uint32_t part = (uint32_t)min_size(count - done, RENDERED_RATE / TICKS_A_SECOND);
        tick(mixer, (float)part / RENDERED_RATE);
        sound_device_render(pairs + 2 * done, part);
        done += part;
    }
}

#else

bool mixer_open(Mixer **mixer, MixerOutput output, Error *error)
{
    (void)output;
    *mixer = NULL;
    return FAIL(error, FAULT_UNAVAILABLE, "crowdview was built without OpenAL");
}

// No mixer ever opens, so there is nothing for the rest to do.
void mixer_close(Mixer *mixer)
{
    (void)mixer;
}

bool mixer_start(Mixer *mixer, const Waveform *waveforms, size_t count, Error *error)
{
    (void)waveforms, (void)count;
    return mixer_open(&mixer, MIX_TO_DEVICE, error);
}

void mixer_set(Mixer *mixer, const Emissions *emissions)
{
    (void)mixer, (void)emissions;
}

void mixer_render(Mixer *mixer, float *pairs, uint32_t count)
{
    (void)mixer, (void)pairs, (void)count;
}

#endif
