// engine/locomotion/pedestrian/steering.c for several agents at once. The functions there explain
// the rules.
#ifndef THRONG_ENGINE_LOCOMOTION_VECTOR_STEERING_H
#define THRONG_ENGINE_LOCOMOTION_VECTOR_STEERING_H

#include "engine/locomotion/pedestrian/steering.h"
#include "engine/locomotion/vector/lanes.h"

typedef struct {
    Vectors direction;
    Floats blocked, group;
    Floats leader_ahead, oncoming_aside, crowding, lean;
} LaneNeighbourSummary;

typedef struct {
    Floats contact, per_horizon;
} LaneAvoidance;

ALWAYS_INLINE LaneNeighbourSummary lanes_start_summary(Records intent)
{
    return (LaneNeighbourSummary){intent.front, intent.back.x, intent.back.y,
                                  .leader_ahead = splat(INFINITY),
                                  .oncoming_aside = splat(INFINITY)};
}

ALWAYS_INLINE Floats weight_in(Vec2 fading, Floats ahead, Floats left)
{
    return greatest(splat(1) - ahead * splat(fading.x), splat(0)) *
           greatest(splat(1) - magnitude(left) * splat(fading.y), splat(0));
}

ALWAYS_INLINE Mask stands(Vectors direction)
{
    return equal(dot(direction, direction), splat(0));
}

ALWAYS_INLINE LaneAvoidance lanes_add_neighbour(const SteeringParameters *steering,
                                                LaneNeighbourSummary *self, Mask exists,
                                                Vectors offset, Records other)
{
    const Floats ahead = dot(self->direction, offset);
    const Floats left = cross(self->direction, offset);
    const Floats agreement = dot(self->direction, other.front);
    const Floats lag = ahead + dot(other.front, offset);
    const Mask goes_along = greater_than(agreement, splat(SAME_WAY));
    const Floats overdue = greatest(self->blocked, other.back.x) - splat(steering->patience);
    const Floats girth =
        pick(less_than(agreement, splat(ANOTHER_WAY)),
             clamp(splat(1) - overdue * splat(1 / SQUEEZE_SECONDS), LEAST_GIRTH, 1), splat(1));
    const Mask counts =
        unless(both(exists, greater_than(ahead, splat(0))), equal(other.back.y, self->group));
    self->crowding += both(both(counts, greater_than(lag, splat(LEVEL))),
                           weight_in(steering->crowd_fading, ahead, left) *
                               pick(goes_along, splat(1), splat(OTHERS_WEIGHT) * girth));
    const Mask is_followed = both(counts, goes_along);
    const Floats veer = weight_in(steering->veer_fading, ahead, left);
    self->lean += both(is_followed, pick_by_sign(left, veer, -veer));
    const Mask leads =
        both(is_followed, less_than(magnitude(left), splat(steering->lane_half_width)));
    self->leader_ahead = least(self->leader_ahead, pick(leads, ahead, splat(INFINITY)));
    const Mask comes = both(less_than(agreement, splat(ONCOMING)),
                            less_than(ahead, splat(steering->sidestep_distance)));
    const Floats aside = left * splat(steering->hand);
    const Mask may_meet =
        both(both(counts, comes), greater_than(aside, splat(steering->near_side)));
    self->oncoming_aside = least(self->oncoming_aside, pick(may_meet, aside, splat(INFINITY)));
    const Mask yields =
        pick(stands(self->direction),
             both(less_than(lag, splat(-LEVEL)), greater_than(other.back.x, splat(0))),
             unless(greater_than(lag, splat(LEVEL)), stands(other.front)));
    const Floats room =
        both(yields, least((splat(1) - agreement) * splat(GIVE_WAY_ONSET), splat(1)) *
                         splat(steering->give_way));
    const Floats reach = (splat(2 * steering->radius) + room) * girth;
    return (LaneAvoidance){reach,
                           pick(greater_than(agreement, splat(ONCOMING)),
                                splat(steering->per_follow_horizon), splat(steering->per_horizon))};
}

ALWAYS_INLINE Floats allowed_speed(const SteeringParameters *steering,
                                   const LaneNeighbourSummary *self, Floats wanted)
{
    const Floats spacing = square_root(splat(steering->crowd_area) / self->crowding);
    const Floats in_crowd = wanted * least((spacing - splat(steering->standstill_spacing)) *
                                               splat(steering->per_free_spacing),
                                           splat(1));
    const Floats in_file =
        (self->leader_ahead - splat(2 * steering->radius)) * splat(steering->per_time_gap);
    return least(greatest(in_crowd, splat(CREEPING_SPEED)),
                 greatest(in_file, splat(steering->least_speed)));
}

ALWAYS_INLINE Vectors lanes_choose(const SteeringParameters *steering,
                                   const LaneNeighbourSummary *self, Records desired,
                                   Floats *allowed)
{
    const Floats wanted = square_root(dot(desired.front, desired.front));
    *allowed = allowed_speed(steering, self, wanted);
    const Vectors velocity = limit(desired.front, *allowed);
    const Floats veer = clamp(self->lean, -steering->most_veer, steering->most_veer);
    const Floats cosine = splat(1) / square_root(splat(1) + veer * veer);
    const Mask is_met =
        less_than(self->oncoming_aside,
                  splat(steering->far_side) - splat(steering->narrowing) * (*allowed / wanted));
    const Floats sideways =
        pick(is_met, greatest(*allowed, least(wanted, splat(SHIFTING_SPEED))), *allowed);
    const Vectors turn =
        pick_vectors(is_met, vectors(splat(steering->sidestep.x), splat(steering->sidestep.y)),
                     vectors(cosine, veer * cosine));
    return add(add(scale(velocity, turn.x), scale(left_of(self->direction), sideways * turn.y)),
               desired.back);
}

#endif
