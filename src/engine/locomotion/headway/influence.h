// What a walker makes of each neighbour. Written for any number of lanes; see solve.h.
#ifndef THRONG_ENGINE_LOCOMOTION_HEADWAY_INFLUENCE_H
#define THRONG_ENGINE_LOCOMOTION_HEADWAY_INFLUENCE_H

#include "engine/locomotion/headway/state.h"
#include "engine/locomotion/vector/lanes.h"

// The keys' defaults were fitted with these constants: after a change to one, fit them again.

// Two people's intended directions are compared by their cosine.
#define SIDE_BY_SIDE 0.5F
#define OTHER_WAY 0.3F
#define HEAD_ON (-0.95F)

// Someone blocked for this many seconds turns sideways, bit by bit. At worst they go down to a
// share of their width that lets two pass wherever one fits.
#define SQUEEZE_AFTER 3.0F
#define SQUEEZE_OVER 10.0F
#define SQUEEZED_WIDTH 0.05F

#define ONCOMING_DISCOUNT 0.35F // someone oncoming counts this much less as crowding
#define STANDING_CROWDING 0.4F // and someone standing this much, since they are no queue to wait in
#define STANDING_CONFLICT 0.5F // against 1 for someone oncoming
#define FORESIGHT 0.5F         // s for each metre ahead, over which a sideways motion is carried on
#define KEEP_RIGHT 0.02F       // m: settles on which side two pass who meet exactly head on
#define OUT_OF_SIGHT 1e6F      // m

// The part of HeadwayRules that is needed for every neighbour, spread over the lanes beforehand.
typedef struct {
    Floats anticipation, dodge_strength, dodge_width, headway_time, lane_width, lead_gap,
        overtaking, per_crowd_range, per_dodge_range, per_turn_range, push_range, standstill_gap,
        turn_strength, width_share, near_gap, closing_rate, core_share;
} LaneRules;

typedef struct {
    Vectors position;
    Vectors way, heading; // of length 1, or 0 without a preferred velocity
    Floats wanted, radius, blocked, group;
    // Of two who converge, the one in front feels this share of the turn and the push. If both gave
    // way alike, arches would lock across a door.
    Floats leader_share;
} LaneWalker;

// How a neighbour stands to the walker.
typedef struct {
    Vectors offset, velocity;
    Floats distance, per_distance;
    Floats ahead, left;  // along and across the walker's way
    Floats wanted;       // speed
    Floats agreement;    // the cosine between the directions in which the two want to go
    Floats opposition;   // from 0, going the same way, to 1, oncoming
    Floats width;        // the share of their widths that the two present
    Floats contact, gap; // the distance at which they would touch, and what is left of it
    Mask is_stranger, is_heeded, stands, is_led;
} LaneEncounter;

// The sum over the neighbours so far.
typedef struct {
    Floats turn;     // a tangent, anticlockwise
    Floats in_lane;  // the speed that those straight ahead allow
    Floats crowding; // a weighted count of those ahead
    Floats conflict; // a weighted count of those who are oncoming or stand in the way
    Vectors push;    // m too near
} LaneInfluence;

ALWAYS_INLINE LaneRules spread_rules(const HeadwayRules *rules)
{
    return (LaneRules){
        splat(rules->anticipation),   splat(rules->dodge_strength),  splat(rules->dodge_width),
        splat(rules->headway_time),   splat(rules->lane_width),      splat(rules->lead_gap),
        splat(rules->overtaking),     splat(rules->per_crowd_range), splat(rules->per_dodge_range),
        splat(rules->per_turn_range), splat(rules->push_range),      splat(rules->standstill_gap),
        splat(rules->turn_strength),  splat(rules->width_share),     splat(rules->near_gap),
        splat(rules->closing_rate),   splat(rules->core_share)};
}

ALWAYS_INLINE Floats positive(Floats a)
{
    return greatest(a, splat(0));
}

// 1 at a gap of 0, falling smoothly to 0 at the range.
ALWAYS_INLINE Floats nearness(Floats gap, Floats per_range)
{
    const Floats rest = positive(splat(1) - gap * per_range);
    return rest * rest;
}

// People squeeze past those who go another way, and never press into their own queue. Two walkers
// do so only if both are blocked, since otherwise one of them need only wait.
ALWAYS_INLINE Floats squeezed_width(const LaneWalker *self, Records intent, Mask stands,
                                    Floats agreement)
{
    const Floats longer = greatest(self->blocked, intent.back.y);
    const Mask one_is_enough =
        either(either(stands, less_than(self->wanted, splat(HEADWAY_STANDING_SPEED))),
               equal(longer, splat(INFINITY)));
    const Floats overdue =
        pick(one_is_enough, longer, least(self->blocked, intent.back.y)) - splat(SQUEEZE_AFTER);
    return pick(less_than(agreement, splat(OTHER_WAY)),
                clamp(splat(1) - overdue * splat(1 / SQUEEZE_OVER), SQUEEZED_WIDTH, 1), splat(1));
}

// As if the two were strangers. `contact` is for their full widths.
ALWAYS_INLINE LaneEncounter encounter_of(const LaneWalker *self, Mask exists, Records body,
                                         Records intent, Floats contact)
{
    LaneEncounter other;
    other.offset = sub(body.front, self->position);
    other.velocity = body.back;
    other.wanted = intent.back.x;
    other.distance =
        pick(exists, square_root(dot(other.offset, other.offset)), splat(OUT_OF_SIGHT));
    other.per_distance = splat(1) / other.distance;
    other.ahead = dot(self->way, other.offset);
    other.left = cross(self->way, other.offset);
    other.agreement = dot(self->way, intent.front);
    other.opposition = splat(0.5F) - splat(0.5F) * other.agreement;
    other.stands = less_than(other.wanted, splat(HEADWAY_STANDING_SPEED));
    // Along the sum of their directions, so that of two who converge just one is in front.
    const Mask is_behind = less_than(other.ahead + dot(intent.front, other.offset), splat(0));
    other.is_led =
        unless(both(is_behind, greater_than(other.agreement, splat(HEAD_ON))), other.stands);
    other.width = splat(1);
    other.contact = contact;
    if (lane_bits(greater_than(greatest(self->blocked, intent.back.y), splat(SQUEEZE_AFTER))) !=
        0) {
        other.width = squeezed_width(self, intent, other.stands, other.agreement);
        other.contact *= other.width;
    }
    other.gap = other.distance - other.contact;
    other.is_stranger = other.is_heeded = exists;
    return other;
}

// A group that walks together keeps its formation, and only its bodies keep it apart.
ALWAYS_INLINE void note_group(const LaneWalker *self, Floats group, LaneEncounter *other)
{
    const Mask is_mate = equal(group, self->group);
    other->is_stranger = unless(other->is_stranger, is_mate);
    other->is_heeded = unless(other->is_heeded,
                              both(is_mate, greater_than(other->agreement, splat(SIDE_BY_SIDE))));
}

// Away from someone near, most of all if they are ahead and to one side.
ALWAYS_INLINE void add_turn(const LaneRules *rules, const LaneEncounter *other, Floats share,
                            LaneInfluence *sum)
{
    const Floats weight = share * other->width * nearness(other->gap, rules->per_turn_range);
    const Floats sine = other->left * other->per_distance;
    sum->turn -= both(other->is_heeded, rules->turn_strength * weight * sine *
                                            (splat(1) + other->ahead * other->per_distance));
}

// Early, and to the side on which the two would pass anyway.
ALWAYS_INLINE void add_dodge(const LaneRules *rules, const LaneWalker *self,
                             const LaneEncounter *other, LaneInfluence *sum)
{
    const Floats drift = cross(scale(self->way, splat(FORESIGHT)), other->velocity);
    const Floats passing = other->left + other->ahead * drift + splat(KEEP_RIGHT);
    const Floats in_the_way =
        both(both(other->is_stranger, greater_than(other->ahead, splat(0))),
             positive(splat(1) - other->ahead * rules->per_dodge_range) *
                 positive(splat(1) - magnitude(passing) / (other->contact * rules->dodge_width)));
    const Floats conflict =
        pick(other->stands, splat(STANDING_CONFLICT), other->opposition * other->opposition);
    // By the speed that the other would like, since nothing is gained by passing someone who
    // queues.
    const Floats gain = positive(self->wanted - other->wanted) * positive(other->agreement);
    const Floats dodge = in_the_way * (conflict * rules->dodge_strength + gain * rules->overtaking);
    sum->conflict += in_the_way * conflict;
    sum->turn -= either(both(passing, splat(-0.0F)), dodge); // with the sign of `passing`
}

ALWAYS_INLINE void add_crowding(const LaneRules *rules, const LaneEncounter *other,
                                LaneInfluence *sum)
{
    const Floats weight = pick(other->stands, splat(STANDING_CROWDING),
                               splat(1) - splat(ONCOMING_DISCOUNT) * other->opposition);
    sum->crowding += both(unless(other->is_heeded, other->is_led),
                          nearness(other->gap, rules->per_crowd_range) *
                              positive(other->ahead * other->per_distance) * other->width * weight);
}

// The speed v that solves v headway_time = gap + anticipation (their speed - v). Solving for v,
// in place of using the last step's, keeps a file of people steady at any time step. Someone toward
// the edge of the lane counts as farther ahead.
ALWAYS_INLINE void add_headway(const LaneRules *rules, const LaneWalker *self,
                               const LaneEncounter *other, LaneInfluence *sum)
{
    const Floats aside = cross(self->heading, other->offset);
    const Floats lane = other->contact * rules->lane_width;
    const Floats inside = lane * lane - aside * aside;
    const Mask is_ahead = both(greater_than(inside, splat(0)),
                               greater_than(dot(self->heading, other->offset), splat(0)));
    const Floats anticipation = rules->anticipation * (splat(1) - other->opposition);
    const Floats spare = both(either(other->is_led, other->stands), rules->lead_gap) -
                         other->contact - rules->standstill_gap +
                         anticipation * dot(self->heading, other->velocity);
    const Floats speed = (other->distance * lane * lane + spare * inside) /
                         ((rules->headway_time + anticipation) * inside);
    sum->in_lane =
        least(sum->in_lane, pick(both(other->is_heeded, is_ahead), speed, splat(INFINITY)));
}

// `size` is that of the two over the usual, since larger people keep more room.
ALWAYS_INLINE void add_push(const LaneRules *rules, const LaneEncounter *other, Floats share,
                            Floats size, LaneInfluence *sum)
{
    const Floats too_near = positive(rules->push_range * other->width * size - other->gap);
    sum->push = sub(sum->push, scale(scale(other->offset, other->per_distance), share * too_near));
}

#endif
