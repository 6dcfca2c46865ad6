// A model may hold a whole landscape about its room, which would hide the floor and spread the
// samples thin.
#ifndef THRONG_SYNTHESIS_SCAN_SURROUNDINGS_H
#define THRONG_SYNTHESIS_SCAN_SURROUNDINGS_H

#include "io/models/cloud.h"

// If the model names a floor, and most of its named furniture is over that floor, this removes the
// points of other objects that are well beyond it.
void surroundings_remove(Cloud *cloud);

#endif
