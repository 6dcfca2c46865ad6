// Finds everyone in a photograph, with models that were made for one person at a time.
#ifndef THRONG_SYNTHESIS_DETECTION_SEARCH_H
#define THRONG_SYNTHESIS_DETECTION_SEARCH_H

#include "synthesis/photo/keypoints.h"

#include "base/error.h"

// As photo_find_people, with people from left to right. The result does not depend on `threads`.
// `untried` counts the heads that were left when the limit on the work was reached.
MUST_USE bool search_photograph(SeenPicture *picture, uint32_t threads, uint32_t *untried,
                                Error *error);

#endif
