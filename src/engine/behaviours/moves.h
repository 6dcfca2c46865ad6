// The movements of rules: where each leads, and the velocity and facing on the way.
#ifndef THRONG_ENGINE_BEHAVIOURS_MOVES_H
#define THRONG_ENGINE_BEHAVIOURS_MOVES_H

#include "engine/behaviours/rules.h"
#include "engine/behaviours/stage.h"

// Where the observer will pass, as seen from someone beside its path.
typedef struct {
    Vec2 across; // of length 1, toward the path
    float distance;
} ObserverLine;

typedef struct {
    Movement kind;
    bool is_moving;
    bool has_arrived; // in the area of `go to`
    Vec2 goal;
    double seconds; // after which it stops, wherever it is
    uint32_t area;
    Vec2 last_at;
    Route route;
} Move;

// The line of the observer's present heading.
ObserverLine observer_line_now(const RuleStage *stage, uint32_t agent);

// Returns false if there is no way to go. An approach lasts `seconds`; other movements get as much
// on top of the time that they should take.
MUST_USE bool move_plan(Move *move, const RuleStage *stage, const RuleBook *book, const Rule *rule,
                        uint32_t agent, ObserverLine line, double seconds);

// Safe in parallel, with each thread's own `paths`.
Vec2 move_velocity(Move *move, const RuleStage *stage, const RuleBook *book, PathContext paths,
                   uint32_t agent, bool checks_route);

// Notes an arrival, `ticks` after the start.
void move_review(Move *move, const RuleStage *stage, const RuleBook *book, uint32_t agent,
                 uint32_t ticks);

// The facing a step later. Walkers face where they go, and others the observer if they look at it.
Vec2 move_turn(const Move *move, const RuleStage *stage, uint32_t agent, Vec2 facing, bool looks);

// `target` is the area's `inside` or its `goal`.
static inline bool area_holds(const RuleArea *area, const Target *target, Vec2 point)
{
    return target != NULL ? target_contains(target, point)
                          : vec_distance_sq(point, area->named.centre) <=
                                area->named.radius * area->named.radius;
}

#endif
