#include "view/sound/device.h"

#include "base/standard_error.h"

#include <optional_libraries.h>

#if HAS_OPENAL

#define AL_ALEXT_PROTOTYPES
#include <AL/alext.h>
#include <stdlib.h>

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
    // ALSA, JACK and OpenAL each print their own lines about a missing device, and share no switch.
    const int kept = getenv("ALSOFT_LOGLEVEL") == NULL ? standard_error_hide() : -1;
    ALCdevice *device =
        output == MIX_TO_DEVICE ? alcOpenDevice(NULL) : alcLoopbackOpenDeviceSOFT(NULL);
    ALCcontext *context = device != NULL ? create_context(device, output) : NULL;
    if (context != NULL)
        alcMakeContextCurrent(context);
    else if (device != NULL)
        alcCloseDevice(device);
    standard_error_restore(kept);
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
