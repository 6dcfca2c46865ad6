// One step of the headway style. It is written once: scalar.c compiles it for one lane, which is
// the definition, and vector/solve.c for as many as the processor has.
#ifndef THRONG_ENGINE_LOCOMOTION_HEADWAY_SOLVE_H
#define THRONG_ENGINE_LOCOMOTION_HEADWAY_SOLVE_H

#include "engine/locomotion/headway/influence.h"
#include "engine/locomotion/vector/neighbours.h"
#include "engine/locomotion/vector/walls.h"

// The tangent of just under 60 degrees. With a wider turn, a walker could circle its goal for ever.
#define WIDEST_TURN 1.7F

#define FULL_TURN_SPEED 1.0F // m/s; a walker who wants less, as when it arrives, turns less
#define SHUFFLING_SPEED 0.5F // m/s; even someone who stands may be pushed aside this fast
#define BLOCKED_BELOW 0.1F   // m/s of progress

#define FACING_WALLS (-0.9F) // the cosine between the normals of an aisle's two walls
#define WALL_PUSH 2.0F       // against 1 for a person, since a wall does not step back as well
#define SLIGHT_CONFLICT 0.1F
#define RECOVERY 3.0F // the time blocked falls this many times as fast as it rises

// How fast a walker may close in on a neighbour.
typedef struct {
    Vectors toward;
    Floats fastest;
} LaneApproach;

// The agents in the lanes. Spare lanes repeat the last.
typedef struct {
    LaneWalker self;
    LaneNeighbours neighbours;
    LaneInfluence influence;
    LaneApproach approaches[MAX_NEIGHBOURS]; // nearest first
    Floats nearest_sq, least_gap;
    Floats width; // between walls on either side; INFINITY without
    uint32_t begin, count, approach_count;
    uint32_t walled; // a bit for each lane that has walls near
    Constraints walls[LANES];
} HeadwayBlock;

ALWAYS_INLINE Vectors turned(Vectors way, Floats tangent)
{
    return scale(add(way, scale(left_of(way), tangent)),
                 splat(1) / square_root(splat(1) + tangent * tangent));
}

// `are_alike` says that there are no groups and that all bodies have one size, which saves reading
// them.
ALWAYS_INLINE void meet_neighbours(const SolverInput *input, const LaneRules *rules, bool are_alike,
                                   HeadwayBlock *block)
{
    const HeadwayState *state = input->style;
    const LaneWalker self = block->self;
    const LaneNeighbours *neighbours = &block->neighbours;
    LaneInfluence sum = {.in_lane = splat(INFINITY)};
    LaneApproach *approach = block->approaches;
    block->nearest_sq = block->least_gap = splat(INFINITY);
    for (uint32_t k = 0; k < neighbours->count; k++) {
        const RecordOffsets offsets = offsets_of_neighbours(neighbours, k);
        const Vectors body =
            are_alike ? vectors(self.radius, splat(NAN)) : gather(state->bodies, &offsets).front;
        LaneEncounter other = encounter_of(
            &self, neighbours->exists[k], gather(input->bodies, &offsets),
            gather(state->intents, &offsets), (self.radius + body.x) * rules->width_share);
        if (!are_alike)
            note_group(&self, body.y, &other);
        add_dodge(rules, &self, &other, &sum);
        add_crowding(rules, &other, &sum);
        add_headway(rules, &self, &other, &sum);
        if (k == 0)
            block->nearest_sq =
                pick(neighbours->exists[0], dot(other.offset, other.offset), splat(INFINITY));
        if (!are_alike)
            block->least_gap = least(block->least_gap, other.distance - self.radius - body.x);
        if (lane_bits(less_than(other.gap, rules->near_gap)) == 0)
            continue;
        const Floats share = pick(other.is_led, self.leader_share, splat(1));
        add_turn(rules, &other, share, &sum);
        add_push(rules, &other, share,
                 are_alike ? splat(1) : (self.radius + body.x) / splat(2 * input->radius), &sum);
        approach->toward = scale(other.offset, other.per_distance);
        approach->fastest =
            positive(other.distance - other.contact * rules->core_share) * rules->closing_rate;
        approach++;
    }
    block->approach_count = (uint32_t)(approach - block->approaches);
    block->influence = sum;
}

// Walls stop every centre at the usual radius, so a larger body steps off them by itself. It does
// so only sideways, which still lets it reach an exit or a goal that lies against a wall.
ALWAYS_INLINE void push_off_wall(HeadwayBlock *block, uint32_t lane, Vec2 way, Vec2 overlap)
{
    const Vec2 sideways = vec_step(overlap, way, -vec_dot(overlap, way));
    block->influence.push.x[lane] += WALL_PUSH * sideways.x;
    block->influence.push.y[lane] += WALL_PUSH * sideways.y;
}

ALWAYS_INLINE void meet_walls(const SolverInput *input, HeadwayBlock *block)
{
    const HeadwayRules *rules = &((const HeadwayState *)input->style)->rules;
    block->walled = 0;
    block->width = splat(INFINITY);
    const uint32_t near = lanes_near_walls(input->walls, block->self.position, block->count);
    for (uint32_t bits = near; bits != 0; bits &= bits - 1) {
        const uint32_t lane = (uint32_t)__builtin_ctz(bits);
        const Vec2 position = input->bodies[block->begin + lane].position;
        if (is_departing(input, block->begin + lane))
            continue;
        Constraints *walls = &block->walls[lane];
        walls_constrain(input, edge_grid_near(input->walls, position), position, walls);
        block->walled |= (uint32_t)(walls->count > 0) << lane;
        const Vec2 way = {block->self.way.x[lane], block->self.way.y[lane]};
        for (const HalfPlane *wall = walls->planes; wall < walls->planes + walls->count; wall++) {
            if (vec_dot(wall->normal, walls->planes[0].normal) < FACING_WALLS)
                block->width[lane] =
                    min_float(block->width[lane], walls_distance(input, *wall) +
                                                      walls_distance(input, walls->planes[0]));
            const float gap = walls_distance(input, *wall) - block->self.radius[lane];
            const float rest = clamp_float(1 - gap * rules->per_wall_range, 0, 1);
            block->influence.turn[lane] +=
                rules->wall_strength * rest * rest * vec_cross(way, wall->normal);
            if (input->least_gap != NULL && gap < 0 && block->self.radius[lane] > input->radius)
                push_off_wall(block, lane, way, vec_scale(wall->normal, -gap));
        }
    }
}

ALWAYS_INLINE Floats speed_for_room(const HeadwayRules *rules, const LaneInfluence *sum)
{
    const Floats in_crowd =
        splat(rules->crowd_speed) *
        (splat(1) / greatest(sum->crowding, splat(1e-6F)) - splat(rules->per_crowd_limit));
    return greatest(least(sum->in_lane, in_crowd), splat(rules->least_speed));
}

// The share of its preferred speed that a walker should give up. A parabola rounds the corner where
// the allowed speed meets the preferred one.
ALWAYS_INLINE Floats slowing_for(const HeadwayRules *rules, Floats wanted, Floats allowed,
                                 Floats conflict)
{
    const Floats shortfall = splat(1) - allowed / greatest(wanted, splat(1e-9F));
    const Floats rounding = positive(splat(rules->easing) - magnitude(shortfall));
    const Floats for_room =
        positive(shortfall) + rounding * rounding * splat(0.25F / rules->easing);
    return greatest(for_room, splat(1) - splat(1) / (splat(1) + conflict * splat(rules->caution)));
}

// The velocity nearest to `wanted` that respects this lane's walls and neighbours together.
static inline Vec2 keep_lane_clear(const SolverInput *input, const HeadwayBlock *block,
                                   uint32_t lane, Vec2 wanted)
{
    Constraints all;
    all.count = all.wall_count = 0;
    all.max_speed = input->max_speed;
    if (block->walled >> lane & 1) {
        const Constraints *walls = &block->walls[lane];
        memcpy(all.planes, walls->planes, walls->count * sizeof *all.planes);
        all.count = all.wall_count = walls->count;
        all.max_speed = walls->max_speed;
    }
    for (const LaneApproach *near = block->approaches;
         near < block->approaches + block->approach_count; near++) {
        if (near->fastest[lane] < input->max_speed)
            all.planes[all.count++] =
                (HalfPlane){{-near->toward.x[lane], -near->toward.y[lane]}, -near->fastest[lane]};
    }
    return constraints_choose(&all, wanted);
}

// Most steps are clear already, and only the others are solved, one at a time.
ALWAYS_INLINE Vectors keep_clear(const SolverInput *input, const HeadwayBlock *block,
                                 Vectors velocity)
{
    Mask is_too_fast = splat(0);
    for (const LaneApproach *near = block->approaches;
         near < block->approaches + block->approach_count; near++)
        is_too_fast = either(is_too_fast, greater_than(dot(velocity, near->toward), near->fastest));
    for (uint32_t bits = block->walled | lane_bits(both(is_too_fast, first_lanes(block->count)));
         bits != 0; bits &= bits - 1) {
        const uint32_t lane = (uint32_t)__builtin_ctz(bits);
        const Vec2 clear =
            keep_lane_clear(input, block, lane, (Vec2){velocity.x[lane], velocity.y[lane]});
        velocity.x[lane] = clear.x;
        velocity.y[lane] = clear.y;
    }
    return velocity;
}

ALWAYS_INLINE Mask is_roomy(const SolverInput *input, const HeadwayBlock *block)
{
    return greater_than(block->width, splat(4 * input->radius));
}

// Nobody is pushed forward, so a large crowd presses no harder on a door than a small one. Nor is a
// queue in single file pushed back, since its people have nowhere to spread to.
ALWAYS_INLINE Vectors step_velocity(const SolverInput *input, const HeadwayBlock *block,
                                    Vectors heading, Floats speed, Mask queues)
{
    const HeadwayRules *rules = &((const HeadwayState *)input->style)->rules;
    const Vectors push = scale(block->influence.push, splat(rules->push_rate));
    const Floats forward = dot(push, heading);
    const Floats ignored = pick(unless(queues, is_roomy(input, block)), forward, positive(forward));
    const Floats fastest =
        least(greatest(block->self.wanted, splat(SHUFFLING_SPEED)), splat(input->max_speed));
    return keep_clear(input, block, limit(add(push, scale(heading, speed - ignored)), fastest));
}

// Waiting one's turn in a queue is not being blocked. Someone who has begun to squeeze past needs
// more progress to stop, or the first centimetres gained would end the attempt.
ALWAYS_INLINE Floats time_blocked(Records intent, Vectors velocity, Floats allowed,
                                  Mask is_squeezing, float dt)
{
    const Floats so_far = intent.back.y;
    const Floats share =
        pick(greater_than(so_far, splat(SQUEEZE_AFTER)), splat(0.6F), splat(0.25F));
    const Floats enough = least(splat(BLOCKED_BELOW), least(allowed, intent.back.x) * share);
    const Mask is_blocked = both(greater_than(intent.back.x, splat(HEADWAY_STANDING_SPEED)),
                                 less_than(dot(intent.front, velocity), enough));
    const Floats recovery = pick(is_squeezing, splat(0), splat(-RECOVERY * dt));
    return clamp(so_far + pick(is_blocked, splat(dt), recovery), 0, SQUEEZE_AFTER + SQUEEZE_OVER);
}

// It does not in a queue. In an aisle too narrow for two it would undo the squeezing past someone,
// so there it is the last resort.
ALWAYS_INLINE Mask stepping_back_helps(const SolverInput *input, const HeadwayBlock *block,
                                       Mask must_pass, Mask queues, Floats blocked)
{
    const Mask is_last_resort = greater_than(blocked, splat(SQUEEZE_AFTER + SQUEEZE_OVER - 1));
    return pick(must_pass, either(is_roomy(input, block), is_last_resort),
                unless(all_lanes(), queues));
}

// Returns false, having done nothing, if the crowd is too dense for the lanes' search.
ALWAYS_INLINE bool solve_headway_block(const SolverInput *input, const LaneRules *lane_rules,
                                       uint32_t begin, uint32_t count)
{
    const HeadwayState *state = input->style;
    const HeadwayRules *rules = &state->rules;
    HeadwayBlock block;
    block.begin = begin;
    block.count = count;
    const Vectors position = gather_row(input->bodies + begin, count).front;
    const Floats reach_sq = both(first_lanes(count), load_floats(input->reach_sq + begin));
    if (!lanes_find_neighbours(input, position, reach_sq, &block.neighbours))
        return false;
    const Records intent = gather_row(state->intents + begin, count);
    RecordOffsets agents;
    for (uint32_t lane = 0; lane < LANES; lane++)
        agents.bytes[lane] =
            (size_t)RECORD_BYTES * input->strips.agent[begin + min_u32(lane, count - 1)];
    const Records memory = gather(state->memories, &agents);
    const bool are_alike = !state->has_groups && input->least_gap == NULL;
    const Vectors body = are_alike ? vectors(splat(input->radius), splat(NAN))
                                   : gather_row(state->bodies + begin, count).front;
    const Vectors preferred = gather_row(input->desired + begin, count).front;
    Floats turn = memory.front.x;
    Floats slowing = memory.front.y;
    const Floats wanted = intent.back.x;
    const Vectors way = scale(preferred, splat(1) / greatest(wanted, splat(1e-9F)));
    block.self = (LaneWalker){
        position,
        way,
        turned(way, turn),
        wanted,
        body.x,
        intent.back.y,
        body.y,
        positive(splat(rules->leader_share) - intent.back.y * splat(rules->insistence))};
    // Two calls, so that each is compiled for its own case.
    if (!are_alike)
        meet_neighbours(input, lane_rules, false, &block);
    else
        meet_neighbours(input, lane_rules, true, &block);
    meet_walls(input, &block);

    const Floats allowed = speed_for_room(rules, &block.influence);
    const Floats new_turn = clamp(block.influence.turn, -WIDEST_TURN, WIDEST_TURN) *
                            least(wanted * splat(1 / FULL_TURN_SPEED), splat(1));
    const Floats new_slowing = slowing_for(rules, wanted, allowed, block.influence.conflict);
    turn += (new_turn - turn) * splat(rules->turn_share);
    slowing += (new_slowing - slowing) * splat(rules->speed_share);
    // What has all but died away is dropped, since processors are slow with denormal numbers.
    turn = both(greater_than(magnitude(turn), splat(1e-6F)), turn);
    slowing = both(greater_than(slowing, splat(1e-6F)), slowing);
    const Mask must_pass = greater_than(block.influence.conflict, splat(SLIGHT_CONFLICT));
    const Mask queues = unless(equal(allowed, splat(rules->least_speed)), must_pass);
    const Vectors velocity =
        step_velocity(input, &block, turned(way, turn), wanted * (splat(1) - slowing), queues);
    // In an aisle too narrow for two, recovering would end the squeeze before they have passed.
    const Mask is_squeezing = unless(must_pass, is_roomy(input, &block));
    const Floats blocked = time_blocked(intent, velocity, allowed, is_squeezing, input->dt);
    const Floats may_step_back =
        both(stepping_back_helps(input, &block, must_pass, queues, blocked), splat(1));

    scatter_row(input->outcomes + begin, count, velocity,
                vectors(block.nearest_sq, block.neighbours.reach_sq));
    scatter(state->memories, &agents, vectors(turn, slowing), vectors(blocked, may_step_back));
    for (uint32_t lane = 0; input->least_gap != NULL && lane < count; lane++)
        input->least_gap[begin + lane] = block.least_gap[lane];
    return true;
}

ALWAYS_INLINE void solve_headway_slots(const SolverInput *input, uint32_t begin, uint32_t end)
{
    const HeadwayState *state = input->style;
    const LaneRules rules = spread_rules(&state->rules);
    for (uint32_t slot = begin; slot < end; slot += LANES) {
        const uint32_t count = min_u32(end - slot, LANES);
        if (!solve_headway_block(input, &rules, slot, count) && LANES > 1)
            solve_headway_scalar(input, slot, slot + count);
    }
}

#endif
