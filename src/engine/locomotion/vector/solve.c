// engine/locomotion/scalar.c for several agents at once. The functions of the same names there
// explain the maths.
#include "engine/locomotion/vector/half_planes.h"
#include "engine/locomotion/vector/neighbours.h"
#include "engine/locomotion/vector/steering.h"
#include "engine/locomotion/vector/walls.h"

// A fifth of a dense crowd has no allowed velocity. Those agents wait here until they fill the
// lanes.
typedef struct {
    LaneConstraints constraints;
    Vectors velocity;
    uint32_t slots[LANES];
    uint32_t count;
} InfeasibleAgents;

// A neighbour, part of the way to becoming a plane. The work is done in short passes over all the
// neighbours, because one long chain of dependent steps would leave the processor waiting.
typedef struct {
    Vectors offset, closing;
    LaneAvoidance avoidance;
    Vectors direction; // of the normal
    Floats divisor, cap_change;
    Mask on_leg;
} NeighbourTerms;

ALWAYS_INLINE void find_nearest_edge(const SolverInput *input, NeighbourTerms *encounter,
                                     LaneAvoidance avoidance)
{
    const Floats contact = avoidance.contact;
    const Vectors offset = encounter->offset;
    const Floats distance_sq = dot(offset, offset);
    const Floats contact_sq = contact * contact;
    const Mask is_apart = greater_than(distance_sq, contact_sq);
    const Floats rate = pick(is_apart, avoidance.per_horizon, splat(input->per_parting));
    const Vectors from_cap = sub(encounter->closing, scale(offset, rate));
    const Floats from_cap_sq = dot(from_cap, from_cap);
    const Floats inward = dot(from_cap, offset);
    const Mask on_leg =
        unless(is_apart, both(less_than(inward, splat(0)),
                              greater_than(inward * inward, contact_sq * from_cap_sq)));
    // One root, and later one division, serve both the cap and the legs.
    const Floats root = square_root(pick(on_leg, distance_sq - contact_sq, from_cap_sq));
    const Floats side = pick(greater_than(cross(offset, from_cap), splat(0)), root, -root);
    const Vectors across = sub(scale(left_of(offset), side), scale(offset, contact));
    encounter->on_leg = on_leg;
    encounter->direction = pick_vectors(on_leg, across, from_cap);
    encounter->divisor = pick(on_leg, distance_sq, root);
    encounter->cap_change = contact * rate - root;
}

ALWAYS_INLINE LanePlane avoid(const NeighbourTerms *encounter, Vectors velocity)
{
    const Vectors normal =
        scale(encounter->direction, splat(1) / greatest(encounter->divisor, splat(1e-12F)));
    const Floats change =
        pick(encounter->on_leg, -dot(normal, encounter->closing), encounter->cap_change);
    return lane_plane(normal, dot(normal, velocity) + splat(0.5F) * change);
}

static void open_wall_planes(LaneConstraints *constraints, uint32_t first)
{
    while (constraints->first > first)
        constraints->planes[--constraints->first] = no_plane();
}

static void constrain_by_walls(const SolverInput *input, uint32_t begin, uint32_t near,
                               LaneConstraints *lanes)
{
    lanes->first = MAX_WALL_PLANES;
    lanes->max_speed = splat(input->max_speed);
    for (; near != 0; near &= near - 1) {
        const uint32_t lane = (uint32_t)__builtin_ctz(near);
        const Vec2 position = input->bodies[begin + lane].position;
        if (is_departing(input, begin + lane))
            continue;
        Constraints own;
        walls_constrain(input, edge_grid_near(input->walls, position), position, &own);
        open_wall_planes(lanes, MAX_WALL_PLANES - own.count);
        for (uint32_t i = 0; i < own.count; i++) {
            LanePlane *plane = &lanes->planes[MAX_WALL_PLANES - own.count + i];
            plane->normal.x[lane] = own.planes[i].normal.x;
            plane->normal.y[lane] = own.planes[i].normal.y;
            plane->offset[lane] = own.planes[i].offset;
        }
        lanes->max_speed[lane] = own.max_speed;
    }
}

static void empty(InfeasibleAgents *infeasible)
{
    infeasible->count = 0;
    infeasible->constraints.first = infeasible->constraints.end = MAX_WALL_PLANES;
}

static void settle(const SolverInput *input, InfeasibleAgents *infeasible)
{
    lanes_least_violating(&infeasible->constraints, first_lanes(infeasible->count),
                          &infeasible->velocity);
    lanes_respect_walls(&infeasible->constraints, &infeasible->velocity);
    for (uint32_t lane = 0; lane < infeasible->count; lane++)
        input->outcomes[infeasible->slots[lane]].velocity =
            (Vec2){infeasible->velocity.x[lane], infeasible->velocity.y[lane]};
    empty(infeasible);
}

// Which lanes of a block go to which lanes of the infeasible.
typedef struct {
    Integers sources;
    Mask is_filled;
} LaneMove;

ALWAYS_INLINE void move_lanes(Floats *to, Floats from, LaneMove move)
{
    *to = pick(move.is_filled, permute(from, move.sources), *to);
}

// Takes as many of the lanes whose bits are set as there is room for, and returns the rest.
ALWAYS_INLINE uint32_t set_aside(InfeasibleAgents *infeasible, const LaneConstraints *from,
                                 Vectors velocity, uint32_t bits, uint32_t begin)
{
    LaneConstraints *to = &infeasible->constraints;
    const uint32_t before = infeasible->count;
    uint32_t count = before;
    int32_t sources[LANES] = {0};
    for (; bits != 0 && count < LANES; bits &= bits - 1, count++) {
        sources[count] = __builtin_ctz(bits);
        infeasible->slots[count] = begin + (uint32_t)sources[count];
    }
    infeasible->count = count;
    LaneMove move = {.is_filled = unless(first_lanes(count), first_lanes(before))};
    memcpy(&move.sources, sources, sizeof sources);
    open_wall_planes(to, from->first);
    const LanePlane none = no_plane();
    for (size_t i = to->end; i < from->end; i++)
        to->planes[i] = none;
    to->end = max_u32(to->end, from->end);
    for (size_t i = from->first, end = from->end; i < end; i++) {
        move_lanes(&to->planes[i].normal.x, from->planes[i].normal.x, move);
        move_lanes(&to->planes[i].normal.y, from->planes[i].normal.y, move);
        move_lanes(&to->planes[i].offset, from->planes[i].offset, move);
    }
    move_lanes(&to->max_speed, from->max_speed, move);
    move_lanes(&infeasible->velocity.x, velocity.x, move);
    move_lanes(&infeasible->velocity.y, velocity.y, move);
    return bits;
}

// Adds the neighbours' planes. Gives the preferred velocity and the nearest distance.
ALWAYS_INLINE Vectors constrain_by_neighbours(const SolverInput *input, SlotRange slots,
                                              Records self, const LaneNeighbours *neighbours,
                                              const PedestrianState *steered,
                                              LaneConstraints *constraints, Floats *nearest_sq)
{
    const bool is_steered = steered != NULL;
    const uint32_t lanes = slots.end - slots.begin;
    LaneNeighbourSummary summary = {0};
    if (is_steered)
        summary = lanes_start_summary(gather_row(steered->intents + slots.begin, lanes));
    NeighbourTerms encounters[MAX_NEIGHBOURS];
    const uint32_t count = neighbours->count;
    const LaneAvoidance plain = {splat(2 * input->radius), splat(input->per_horizon)};
    for (uint32_t k = 0; k < count; k++) {
        const RecordOffsets offsets = offsets_of_neighbours(neighbours, k);
        const Records other = gather(input->bodies, &offsets);
        encounters[k].offset = sub(other.front, self.front);
        encounters[k].closing = sub(self.back, other.back);
        if (is_steered)
            encounters[k].avoidance =
                lanes_add_neighbour(&steered->steering, &summary, neighbours->exists[k],
                                    encounters[k].offset, gather(steered->intents, &offsets));
    }
    for (uint32_t k = 0; k < count; k++)
        find_nearest_edge(input, &encounters[k], is_steered ? encounters[k].avoidance : plain);
    for (uint32_t k = 0; k < count; k++)
        constraints->planes[MAX_WALL_PLANES + k] =
            plane_where(neighbours->exists[k], avoid(&encounters[k], self.back));
    *nearest_sq = splat(INFINITY);
    if (count > 0)
        *nearest_sq = pick(neighbours->exists[0], dot(encounters[0].offset, encounters[0].offset),
                           *nearest_sq);
    constraints->end = MAX_WALL_PLANES + neighbours->count;
    const Records desired = gather_row(input->desired + slots.begin, lanes);
    if (!is_steered)
        return desired.front;
    Floats allowed;
    const Vectors preferred = lanes_choose(&steered->steering, &summary, desired, &allowed);
    memcpy(steered->allowed_speeds + slots.begin, &allowed, lanes * sizeof(float));
    return preferred;
}

// `steered` is NULL for ORCA alone.
static void solve_block(const SolverInput *input, const PedestrianState *steered, uint32_t begin,
                        uint32_t count, InfeasibleAgents *infeasible)
{
    const SlotRange slots = {begin, begin + count};
    const Records self = gather_row(input->bodies + begin, count);
    const Floats reach_sq = both(first_lanes(count), load_floats(input->reach_sq + begin));
    LaneNeighbours neighbours;
    if (!lanes_find_neighbours(input, self.front, reach_sq, &neighbours)) {
        (steered != NULL ? solve_steered_scalar : solve_plain_scalar)(input, begin, begin + count);
        return;
    }
    LaneConstraints constraints;
    Floats nearest_sq;
    constrain_by_walls(input, begin, lanes_near_walls(input->walls, self.front, count),
                       &constraints);
    // Two calls, so that each is compiled for its own case.
    const Vectors preferred = steered != NULL
                                  ? constrain_by_neighbours(input, slots, self, &neighbours,
                                                            steered, &constraints, &nearest_sq)
                                  : constrain_by_neighbours(input, slots, self, &neighbours, NULL,
                                                            &constraints, &nearest_sq);
    Vectors velocity;
    const Mask is_solved = lanes_nearest(&constraints, &preferred, &velocity);
    Vectors safe = velocity;
    lanes_respect_walls(&constraints, &safe);
    scatter_row(input->outcomes + begin, count, safe, vectors(nearest_sq, neighbours.reach_sq));
    for (uint32_t bits = lane_bits(unless(first_lanes(count), is_solved)); bits != 0;) {
        bits = set_aside(infeasible, &constraints, velocity, bits, begin);
        if (infeasible->count == LANES)
            settle(input, infeasible);
    }
}

static void solve(const SolverInput *input, const PedestrianState *steered, uint32_t begin,
                  uint32_t end)
{
    InfeasibleAgents infeasible;
    infeasible.velocity = vectors(splat(0), splat(0));
    infeasible.constraints.max_speed = splat(0);
    empty(&infeasible);
    for (uint32_t slot = begin; slot < end; slot += LANES)
        solve_block(input, steered, slot, min_u32(end - slot, LANES), &infeasible);
    settle(input, &infeasible);
}

void IN_KERNEL(solve_plain)(const SolverInput *input, uint32_t begin, uint32_t end)
{
    solve(input, NULL, begin, end);
}

void IN_KERNEL(solve_steered)(const SolverInput *input, uint32_t begin, uint32_t end)
{
    solve(input, input->style, begin, end);
}
