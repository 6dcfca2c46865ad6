// Shortest paths on a roadmap: A* to a point, and Dijkstra's field to the nearest exit.
#ifndef THRONG_ENGINE_NAVIGATION_SEARCH_H
#define THRONG_ENGINE_NAVIGATION_SEARCH_H

#include "engine/navigation/landmarks.h"

#define NO_NODE UINT32_MAX

// As a candidate's `via`: its `node` is a patch, and no first leg into that beats its estimate.
#define WHOLE_PATCH (NO_NODE - 1)

typedef struct {
    float estimate; // of the whole path's length
    uint32_t node;
    uint32_t via; // the node before; NO_NODE for a first leg that is not yet known to be clear
} OpenNode;

typedef struct {
    float length;
    uint32_t via;
    uint32_t opened, closed; // the searches that last did so, which saves clearing the array
} NodeVisit;

// One thread's scratch memory, and the last path found. Start with `{.map = map}`.
typedef struct {
    const Roadmap *map;
    NodeVisit *visits, *slope_visits;
    uint32_t serial, slope_serial;
    LIST(OpenNode) heap;
    LIST(uint32_t) nodes;     // of the path, in order
    float length;             // of the path
    float limit;              // on the length of the paths that are tried
    const GoalBounds *bounds; // during a search for a far goal
    uint32_t exit_edge;       // where a path to an exit ends
} PathSearch;

void search_free(PathSearch *search);

// Both points must have room for a body. False if there is no path.
MUST_USE bool search_to_point(PathSearch *search, Vec2 from, Vec2 to);

// Gives the same answer, often sooner, but no path.
bool search_can_reach(PathSearch *search, Vec2 from, Vec2 to);

// A plane that lies under the lengths of the ways from a patch's nodes.
typedef struct {
    Vec2 downhill; // of length 1
    float length;  // at the patch's centre
} DistanceBound;

typedef struct SlopeField SlopeField;

// For each node, the way to the nearest edge of an area.
typedef struct {
    const Outline *area;
    float *length;               // INFINITY if there is no way
    uint32_t *onward;            // the next node; NO_NODE if the last leg starts here
    uint32_t *edge;              // that the last leg reaches
    DistanceBound *slopes;       // by patch
    const SlopeField *on_slopes; // NULL without a terrain
} ExitField;

ExitField exit_field_build(const Roadmap *map, const Outline *area, Pool *pool);

// The length of the shortest clear line to the area, and the edge that it meets; INFINITY with
// none. If none of the area's corners is in view, the line can only meet an edge at a right angle.
float exit_straight_length(const Roadmap *map, const Outline *area, Vec2 from, bool may_see_corner,
                           uint32_t *edge);

// As dijkstra_spread, but it chooses among equally short ways as version 0.2.0 did.
void search_spread_field(const Roadmap *map, const ExitField *field);

MUST_USE bool search_to_exit(PathSearch *search, const ExitField *field, Vec2 from);

#endif
