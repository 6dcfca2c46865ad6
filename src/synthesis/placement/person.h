// One person: where they are, in what posture, and how large.
#ifndef THRONG_SYNTHESIS_PLACEMENT_PERSON_H
#define THRONG_SYNTHESIS_PLACEMENT_PERSON_H

#include "math/geometry/outline.h"
#include "synthesis/placement/posture.h"
#include "synthesis/placement/skeleton.h"

// The sizes that a body may have, in metres.
#define LEAST_HEIGHT 0.3
#define MOST_HEIGHT 2.8
#define LEAST_WIDTH 0.1
#define MOST_WIDTH 1.5

typedef struct {
    Point at;
    double heading; // degrees; for someone lying, towards the head
} Stance;

typedef struct {
    const char *id;
    uint32_t line; // of the file
    Stance stance; // in the file's coordinates
    Posture posture;
    double height, width;
    const Skeleton *pose; // as they were seen, in the axes of body_pose.h; NULL if they were not
} Person;

#endif
