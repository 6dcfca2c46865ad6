// The one low-polygon figure, with every part that anyone may wear or hold.
#ifndef THRONG_VIEW_ANIMATION_BODY_H
#define THRONG_VIEW_ANIMATION_BODY_H

#include "view/animation/body_builder.h"

// The far one has fewer sides, no face, and nothing in its hands.
typedef enum { DETAIL_NEAR, DETAIL_FAR, DETAIL_COUNT } DetailLevel;

// The caller frees both lists.
BodyMesh body_build(DetailLevel detail);

#endif
