// frame_cost TRACE OUT: listens through the first person's ears for the last 20 s, with a chime
// halfway. It prints what that costs, and writes the sound as pairs of floats at 48 kHz.
#include "view/sound/rendered.h"

#include <stdio.h>
#include <stdlib.h>
#include <time.h>

enum {
    FRAMES_A_SECOND = 100,
    FRAMES = 20 * FRAMES_A_SECOND,
    PAIRS = RENDERED_RATE / FRAMES_A_SECOND
};

static double processor_milliseconds(void)
{
    struct timespec now;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return 1e3 * (double)now.tv_sec + 1e-6 * (double)now.tv_nsec;
}

static int compare_costs(const void *a, const void *b)
{
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

static void print_note(const char *lines)
{
    fputs(lines, stderr);
}

static bool listen_to(Playback *playback, FILE *out, Error *error)
{
    static double costs[FRAMES];
    Sound *sound = NULL;
    const double before = processor_milliseconds();
    if (!sound_open_to(&sound, &(SoundSetup){"builtin", .note = print_note}, MIX_TO_MEMORY, error))
        return false;
    const double opening = processor_milliseconds() - before;
    double mixing = 0;
    bool ok = playback_seek(playback, playback->replay.end - 20, error);
    for (int i = 0; ok && i < FRAMES; i++) {
        ok = playback_advance(playback, 1.0 / FRAMES_A_SECOND, error);
        const Axes3 head = playback->animator.figures[0].bones[BONE_HEAD];
        const Prompts prompts = {.chimes = i >= FRAMES / 2, .chime_at = head.origin};
        const double start = processor_milliseconds();
        sound_update(sound,
                     &(SoundFrame){playback, 0, head, playback->replay.agent_samples[0].agent,
                                   &prompts, 1.0 / FRAMES_A_SECOND});
        costs[i] = processor_milliseconds() - start;
        float pairs[2 * PAIRS];
        sound_render(sound, pairs, PAIRS);
        mixing += processor_milliseconds() - start - costs[i];
        fwrite(pairs, sizeof pairs, 1, out);
    }
    sound_close(sound);
    qsort(costs, FRAMES, sizeof *costs, compare_costs);
    printf("%u people: opening %.0f ms; a frame %.3f ms, and %.3f ms at the 99th percentile; "
           "mixing %.1f%% of a core\n",
           playback->replay.count, opening, costs[FRAMES / 2], costs[FRAMES * 99 / 100],
           mixing / 200);
    return ok;
}

int main(int count, char **arguments)
{
    FILE *out = count == 3 ? fopen(arguments[2], "wb") : NULL;
    if (out == NULL)
        return FAULT_USAGE;
    static Playback playback;
    Text notes = {0};
    Error error = {0};
    if (!playback_open(&playback, &(PlaybackSetup){arguments[1], .time = NAN, .speed = 1}, &notes,
                       &error) ||
        !listen_to(&playback, out, &error))
        fprintf(stderr, "%s\n", error.message);
    playback_close(&playback);
    text_free(&notes);
    fclose(out);
    return (int)error.fault;
}
