#include "support/audience.h"

void write_audience(unsigned members, const char *more)
{
    write_file("s.ini", "[run]\nmodel = audience\n[crowd]\nagents = %u\n[audience]\n%s", members,
               more);
}

Watched watch(const char *arguments)
{
    char alike[1024];
    snprintf(alike, sizeof alike, "%s --set audience.posture_spread=0", arguments);
    return watch_with_habits(alike);
}

Watched watch_with_habits(const char *arguments)
{
    static const char *const NAMES[CHANNELS_WATCHED] = {"gaze_away", "head", "face", "lean",
                                                        "openness"};
    run_ok("%s -o t.h5", arguments);
    Watched watched = {.recording = loaded_trace_read("t.h5")};
    LoadedTrace *recording = &watched.recording;
    watched.values = memory_new(recording->frames * recording->agents, sizeof *watched.values);
    for (size_t index = 0; index < recording->frames; index++) {
        Frame frame;
        Error error;
        require(trace_read_frame(&recording->trace, index, &frame, &error), "%s", error.message);
        assert_int_equal(frame.count, recording->agents);
        for (uint32_t member = 0; member < frame.count; member++) {
            float *values = watched.values[index * frame.count + member];
            for (int channel = 0; channel < CHANNELS_WATCHED; channel++)
                values[channel] =
                    channel_at(&recording->trace.header, &frame, NAMES[channel], member);
            require(values[GAZE_AWAY] == 0 || values[HEAD] == 0,
                    "member %u plays gaze and head in frame %zu", member, index);
        }
    }
    return watched;
}

void watched_free(Watched *watched)
{
    loaded_trace_free(&watched->recording);
    free(watched->values);
}

double watched_share(const Watched *watched, uint32_t member, int channel, int value, double from,
                     double to)
{
    const double fps = watched->recording.trace.header.fps;
    const size_t first = (size_t)lround(from * fps);
    const size_t end = (size_t)lround(to * fps);
    require(first < end && end <= watched->recording.frames, "%g to %g s is not in the trace", from,
            to);
    double count = 0;
    for (size_t frame = first; frame < end; frame++) {
        const float seen = watched_at(watched, frame, member, channel);
        count += value == ANY ? seen != 0 : seen == value;
    }
    return count / (double)(end - first);
}
