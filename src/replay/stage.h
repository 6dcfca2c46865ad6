// All that stands still in a replay, as triangles: the ground, walls, buildings and furniture.
#ifndef THRONG_REPLAY_STAGE_H
#define THRONG_REPLAY_STAGE_H

#include "geom/edge_grid.h"
#include "replay/figure.h"
#include "replay/replay.h"

// The pattern that the renderer lays over a surface's colour.
typedef enum { FINISH_PLAIN, FINISH_PAVING } Finish;

typedef struct {
    Vec3 at, normal;
    Colour colour;
    float finish;
} StageVertex;

typedef struct {
    LIST(StageVertex) vertices; // three a triangle, anticlockwise from outside
    Outline floor;              // the walkable area, which is drawn at z = 0
    EdgeGrid walls;             // of the floor
    float ground;               // the floor's height in the trace's own terms
    float tallest;
    Pool pool;
} Stage;

// It may seek the replay. The stage needs stage_free even after a failure.
MUST_USE bool stage_build(Stage *stage, Replay *replay, Error *error);
void stage_free(Stage *stage);

// Whether someone could stand there.
bool stage_is_walkable(const Stage *stage, Vec2 point);

#endif
