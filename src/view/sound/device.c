#include "view/sound/device.h"

#include <optional_libraries.h>

#if HAS_OPENAL

#define AL_ALEXT_PROTOTYPES
#include <AL/alext.h>
#include <fcntl.h>
#include <stdlib.h>
#include <unistd.h>

// ALSA, JACK and OpenAL each print their own lines about a missing device, and share no switch.
// Returns the real standard error, or -1 if it was left alone.
static int hide_standard_error(void)
{
    if (getenv("ALSOFT_LOGLEVEL") != NULL)
        return -1;
    const int kept = fcntl(STDERR_FILENO, F_DUPFD_CLOEXEC, STDERR_FILENO + 1);
    const int nowhere = kept >= 0 ? open("/dev/null", O_WRONLY | O_CLOEXEC) : -1;
    if (nowhere >= 0) {
        dup2(nowhere, STDERR_FILENO);
        close(nowhere);
    }
    return kept;
}

static void restore_standard_error(int kept)
{
    if (kept < 0)
        return;
    dup2(kept, STDERR_FILENO);
    close(kept);
}

// OpenAL passes over what it does not know or cannot give, and the user's alsoft.conf overrides it.
static ALCcontext *create_context(ALCdevice *device, MixerOutput output)
{
    const ALCint hrtf = output == MIX_TO_MEMORY_PANNED ? ALC_FALSE : ALC_TRUE;
    const ALCint for_device[] = {ALC_HRTF_SOFT, hrtf, ALC_OUTPUT_LIMITER_SOFT, ALC_TRUE, 0};
    // Without the limiter, the samples show what we ask for.
    const ALCint for_memory[][2] = {{ALC_HRTF_SOFT, hrtf},
                                    {ALC_OUTPUT_LIMITER_SOFT, ALC_FALSE},
                                    {ALC_FORMAT_CHANNELS_SOFT, ALC_STEREO_SOFT},
                                    {ALC_FORMAT_TYPE_SOFT, ALC_FLOAT_SOFT},
                                    {ALC_FREQUENCY, RENDERED_RATE},
                                    {0, 0}};
    return alcCreateContext(device, output == MIX_TO_DEVICE ? for_device : &for_memory[0][0]);
}

bool sound_device_open(MixerOutput output, Error *error)
{
    const int kept = hide_standard_error();
    ALCdevice *device =
        output == MIX_TO_DEVICE ? alcOpenDevice(NULL) : alcLoopbackOpenDeviceSOFT(NULL);
    ALCcontext *context = device != NULL ? create_context(device, output) : NULL;
    if (context != NULL)
        alcMakeContextCurrent(context);
    else if (device != NULL)
        alcCloseDevice(device);
    restore_standard_error(kept);
    return context != NULL || FAIL(error, FAULT_UNAVAILABLE, "no sound device could be opened");
}

void sound_device_close(void)
{
    ALCcontext *context = alcGetCurrentContext();
    ALCdevice *device = alcGetContextsDevice(context);
    alcMakeContextCurrent(NULL);
    alcDestroyContext(context);
    alcCloseDevice(device);
}

void sound_device_render(float *pairs, uint32_t count)
{
    alcRenderSamplesSOFT(alcGetContextsDevice(alcGetCurrentContext()), pairs, (ALCsizei)count);
}

#endif
