// Synthetic clouds of the shipped rooms, in any axes and unit. Each piece is a plain prism, and
// places are relative to the lower left corner of the floor's box.
#ifndef THRONG_TESTS_SUPPORT_POSED_CLOUDS_H
#define THRONG_TESTS_SUPPORT_POSED_CLOUDS_H

#include "io/models/cloud.h"
#include "support/testing.h"
#include "synthesis/scan/reading.h"

typedef struct {
    const char *room; // as "home/old"
    size_t points;    // about so many
    double walls;     // their height, or 0 for none
    bool has_ceiling, is_empty;
    double noise;             // SD in metres
    double strays, reflected; // shares of the points: anywhere nearby, and mirrored in the floor
    double bearing, tilt;     // degrees about z, and then about x
    CloudPoint shift;         // after those
    ScanUp up;                // z if unknown
    double unit;              // 1 if 0
    uint64_t seed;
} CloudRecipe;

// Where a point of the room is in the file.
CloudPoint recipe_place(const CloudRecipe *recipe, CloudPoint point);

// Release it with cloud_free.
Cloud recipe_cloud(const CloudRecipe *recipe);

// As a binary PLY file of doubles.
void write_points(const char *path, const Cloud *cloud);
void write_recipe(const char *path, const CloudRecipe *recipe);

#endif
