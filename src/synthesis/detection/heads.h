// The detector, which finds heads and guesses where their bodies are.
#ifndef THRONG_SYNTHESIS_DETECTION_HEADS_H
#define THRONG_SYNTHESIS_DETECTION_HEADS_H

#include "synthesis/detection/crop.h"
#include "synthesis/detection/network.h"

// Its input is a square of this side, with this value for black.
enum { DETECTOR_SIDE = 224, DETECTOR_BLACK = -1 };

typedef struct {
    PicturePoint centre;
    float size; // of the square around the face
    PictureCrop body;
    float score;
    float support; // the sum of the scores that this head got in all tiles
} DetectedHead;

typedef LIST(DetectedHead) DetectedHeads;
typedef LIST(PictureCrop) PictureCrops;

// The squares to show the detector, which is made for one person who fills much of its view.
PictureCrops heads_plan_tiles(uint32_t width, uint32_t height);

// Appends those of the tile that is in its input.
MUST_USE bool heads_detect(Network *detector, const PhotoPixels *picture, PictureCrop tile,
                           DetectedHeads *heads, Error *error);

bool heads_coincide(const DetectedHead *a, const DetectedHead *b);

// Puts the heads of all tiles in an order that does not depend on the one before, with the surest
// first, and sums their support. Sure heads come again at the end with their bodies in other
// directions, since the detector often misjudges that for someone who lies.
void heads_rank(DetectedHeads *heads);

#endif
