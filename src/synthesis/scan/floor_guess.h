// What a scan would be like if a given direction were up. Lengths are in the file's unit.
#ifndef THRONG_SYNTHESIS_SCAN_FLOOR_GUESS_H
#define THRONG_SYNTHESIS_SCAN_FLOOR_GUESS_H

#include "synthesis/scan/patches.h"

typedef struct {
    Vec3 at, normal;    // the floor's middle, and the way up from it
    double area;        // of the floor that was seen; 0 if there is none, and then no more is known
    double share;       // of all surfaces that is floor
    double level_share; // that is level, as the floor is
    double share_below; // that lies under it
    double share_above; // that rises over it
    double height;      // of the ceiling, or else of nearly everything
    double ceiling_cover; // the ceiling's area over the floor's, up to 1
    double depth;         // of the floor, along the one of y and z that is not up
    double ends_share;    // of all surfaces that face along that axis
    // The contents are all that is no floor, ceiling or wall.
    double contents_height;  // their mean distance from the floor, drawn toward half of `height` if
                             // they are few
    double furniture_height; // the median of their tops; NAN if there are hardly any
    double covered_share;    // of the floor that lies under them
} FloorGuess;

// The floor may be tilted from `up`, which has length 1, by up to about 15 degrees.
FloorGuess floor_guess(const SurfacePatches *patches, Vec3 up);

#endif
