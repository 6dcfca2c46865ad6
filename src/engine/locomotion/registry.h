// Every style of locomotion, and the keys that they share.
#ifndef THRONG_ENGINE_LOCOMOTION_REGISTRY_H
#define THRONG_ENGINE_LOCOMOTION_REGISTRY_H

#include "engine/locomotion/locomotion.h"

// In the order of the values of motion.style; ends with NULL.
extern const Locomotion *const LOCOMOTIONS[];

extern const Section MOTION_SECTION;

// `pedestrian`, the default of version 0.2.0. A scenario that names no style keeps it if it sets a
// key that would otherwise have no effect.
enum { FIRST_STYLE = 0 };
bool motion_key_keeps_first_style(const char *key);

static inline const Locomotion *locomotion_of(const MotionSettings *settings)
{
    return LOCOMOTIONS[settings->style];
}

#endif
