// A WAV file's bytes.
#include "fuzz/support/harness.h"
#include "view/sound/wav.h"

#include <math.h>
#include <stdlib.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    Pool pool = {0};
    Text notes = {0};
    Waveform waveform;
    Error error = {0};
    const char *path = scratch_write("sound.wav", (Bytes){data, size}, &pool);
    if (accepted(wav_read(path, &waveform, &notes, &error), &error)) {
        EXPECT(waveform.count > 0 && waveform.count <= size, "%u samples", waveform.count);
        waveform_soften_ends(&waveform, size % 2 == 0);
        waveform_normalise(&waveform);
        for (uint32_t i = 0; i < waveform.count; i++)
            EXPECT(fabsf(waveform.samples[i]) <= 1, "sample %u is beyond full scale", i);
    }
    free(waveform.samples);
    text_free(&notes);
    pool_free(&pool);
    return 0;
}
