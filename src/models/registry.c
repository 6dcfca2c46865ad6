#include "models/registry.h"

#include "models/audience/audience.h"
#include "models/personality/personality.h"
#include "models/street/street.h"
#include "models/village/village.h"
#include "models/walk/walk.h"

const Model *const MODELS[] = {&PERSONALITY_MODEL, &BASIC_MODEL,    &WALK_MODEL, &STREET_MODEL,
                               &VILLAGE_MODEL,     &AUDIENCE_MODEL, NULL};
