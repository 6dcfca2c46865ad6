// A scan of a room as plain data: points in metres, with z up and a level floor at z = 0.
#ifndef THRONG_SYNTHESIS_SCAN_SCAN_H
#define THRONG_SYNTHESIS_SCAN_SCAN_H

#include "math/geometry/vec3.h"

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define SCAN_NO_OBJECT UINT32_MAX

enum { MOST_SCAN_POINTS = 2000000 };

typedef struct {
    uint8_t red, green, blue; // sRGB
} ScanColour;

// A cloud is thinned to one of its own points for each cube of side `spacing`, and may be much
// sparser. A mesh is sampled evenly over its faces, with about one point for each square of that
// side. Stray points nearby, a ceiling and reflections under the floor are all still there.
typedef struct {
    Vec3 *points;        // finite; x and y are relative to `origin`
    Vec3 *normals;       // NULL if unknown. Each has length 1, or is 0. Files often flip them
    ScanColour *colours; // NULL if unknown, and for a mesh
    uint32_t *objects; // NULL if no object has a name; else an index of `names`, or SCAN_NO_OBJECT
    size_t count;
    char **names; // as the file has them, so perhaps "Cube.003", and perhaps twice
    uint32_t name_count;
    double origin[2];  // the room's x and y of the points' 0
    float spacing;     // about 0.015 m in a room, and more where the points would be too many
    float floor_noise; // the SD of the floor's points about z = 0
    bool is_from_mesh;
} Scan;

// Frees every array and every name.
void scan_free(Scan *scan);

#endif
