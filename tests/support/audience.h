// An audience's trace, measured from its frames alone.
#ifndef THRONG_TESTS_SUPPORT_AUDIENCE_H
#define THRONG_TESTS_SUPPORT_AUDIENCE_H

#include "support/loaded_trace.h"

enum { GAZE_AWAY, HEAD, FACE, LEAN, OPENNESS, CHANNELS_WATCHED };
enum { ANY = -1, NOD = 1, SHAKE = 2, SMILE = 1, FROWN = 2 };

typedef struct {
    LoadedTrace recording;
    float (*values)[CHANNELS_WATCHED]; // by frame, and then by member
} Watched;

// Writes s.ini. `more` goes under [audience], and may start other sections.
void write_audience(unsigned members, const char *more);

// Runs `crowdrun run ARGUMENTS -o t.h5`. Fails if gaze and head ever play together.
Watched watch_with_habits(const char *arguments);
// The same with no spread of posture, so that each member shows just what is asked of it.
Watched watch(const char *arguments);
void watched_free(Watched *watched);

static inline float watched_at(const Watched *watched, size_t frame, uint32_t member, int channel)
{
    return watched->values[frame * watched->recording.agents + member][channel];
}

// The share of the frames between two times in which a channel has this value, or ANY but 0.
double watched_share(const Watched *watched, uint32_t member, int channel, int value, double from,
                     double to);

#endif
