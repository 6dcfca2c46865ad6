// Chooses a scan's up axis and its unit, by how like a room each choice makes it.
#ifndef THRONG_SYNTHESIS_SCAN_UPRIGHT_H
#define THRONG_SYNTHESIS_SCAN_UPRIGHT_H

#include "synthesis/scan/floor_guess.h"
#include "synthesis/scan/reading.h"

// What a file's format leads one to expect.
typedef enum {
    CONVENTION_NONE,     // PLY and STL
    CONVENTION_MOSTLY_Y, // OBJ, FBX and COLLADA
    CONVENTION_GLTF,     // y up and metres, though not every program obeys
} ScanConvention;

typedef struct {
    ScanUp up;
    double unit;
    FloorGuess floor;
    ScanUp likelier_up; // than the one that the user gave, if there clearly is one
} Upright;

// Fails if there is no floor, or if a choice is too close to call.
MUST_USE bool upright_choose(const SurfacePatches *patches, ScanConvention convention,
                             ScanOptions options, Upright *upright, Error *error);

Vec3 scan_up_direction(ScanUp up);

#endif
