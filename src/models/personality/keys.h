// The [personality] section.
#ifndef THRONG_MODELS_PERSONALITY_KEYS_H
#define THRONG_MODELS_PERSONALITY_KEYS_H

#include "base/config/key.h"
#include "math/linkage/method.h"
#include "models/interval.h"

enum { MAX_HISTORY = 32 };

// Seconds.
typedef struct {
    bool formations, exploration, expression, memory;
    Interval stop, grouping, cohesion, expressing;
    ClusterMethod clustering;
    uint32_t history;
    double decay_rate, group_speed, group_slowing, give_up_time;
} PersonalitySettings;

extern const Section PERSONALITY_SECTION;

#endif
