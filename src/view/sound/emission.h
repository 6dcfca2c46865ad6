// What is to be heard at one moment, as plain data. A sound plays for as long as it is listed.
#ifndef THRONG_VIEW_SOUND_EMISSION_H
#define THRONG_VIEW_SOUND_EMISSION_H

#include "math/geometry/vec3.h"

#include <stdbool.h>
#include <stdint.h>

enum {
    MAX_FOOTSTEPS = 12,
    MAX_VOICES = 12, // and recordings of actions
    BACKGROUND_SIDES = 2,
    MAX_CHIMES = 3,
    MAX_EMISSIONS = MAX_FOOTSTEPS + MAX_VOICES + BACKGROUND_SIDES + MAX_CHIMES
};

// The crowd's sounds count their keys up from the first.
enum {
    KEY_OF_BACKGROUND = 1,
    FIRST_CROWD_KEY = KEY_OF_BACKGROUND + BACKGROUND_SIDES,
};
#define FIRST_CHIME_KEY (UINT64_C(1) << 63)

typedef struct {
    uint64_t key; // the same from one moment to the next, and never 0
    uint32_t waveform;
    Vec3 at;     // forward, left and up from the head
    float level; // its peak at the head
    float pitch; // 1 leaves it as it is
    float age;   // seconds since it began
    bool is_looped;
} Emission;

typedef struct {
    Emission items[MAX_EMISSIONS];
    uint32_t count;
} Emissions;

static inline Vec3 emission_place(const Axes3 *head, Vec3 at)
{
    const Vec3 offset = vec3_sub(at, head->origin);
    return (Vec3){vec3_dot(offset, head->x), vec3_dot(offset, head->y), vec3_dot(offset, head->z)};
}

#endif
