// The [audience] section.
#ifndef THRONG_MODELS_AUDIENCE_KEYS_H
#define THRONG_MODELS_AUDIENCE_KEYS_H

#include "base/config/key.h"
#include "models/audience/behaviour.h"

typedef struct {
    const char *attitude, *others, *attitudes, *timeline;
    double share;
    double valence, arousal, gaze_away, head_share, face_share, lean, openness; // NAN if not set
    double posture_spread;                                                      // NAN if not set
    double period, threshold;
    const char *seats;
    uint32_t rows, columns; // 0 if not set
    double row_spacing, seat_spacing, front_distance;
    double row_rise;             // NAN if not set
    double speaker_x, speaker_y; // NAN if not set
} AudienceSettings;

extern const Section AUDIENCE_SECTION;

#endif
