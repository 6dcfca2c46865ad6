// Going from waypoint to waypoint, alone or as a group: the paper's section III-A.
#include "models/personality/state.h"

static const float AT_STOP = 0.3F;   // m from one's own spot, to have arrived
static const float AT_NORMAL = 0.6F; // a normal waypoint is only passed through
static const float MOVED = 0.5F;     // m that count as progress along the way,
static const float CLOSER = 0.2F;    // and on the last leg
static const float GATHERED = 1.0F;  // m of lag within which a group can arrive
static const float STANDING_ROOM =
    2.0F; // radii: n people standing fill a disc of this times root n
// Someone who cannot get nearer for this long stops where they are, if that is inside the waypoint.
// The longer they wait the farther out will do, so a full waypoint holds nobody up for ever.
static const float SETTLE_SECONDS = 2.0F;
static const float OVERFLOW_SPEED = 0.25F; // m/s

static Travellers party_of_group(Group *group)
{
    Travellers party = {.count = group->formation.size, .group = group};
    memcpy(party.members, group->members, sizeof party.members);
    return party;
}

Travellers party_of(const PersonalityState *personality, uint32_t agent)
{
    if (personality->people[agent].group == ALONE)
        return (Travellers){.members = {agent}, .count = 1};
    return party_of_group(&personality->groups[personality->people[agent].group]);
}

void travel_head_for(Sim *sim, PersonalityState *personality, const Travellers *party,
                     uint32_t target)
{
    const uint32_t leader = party->members[0];
    const bool has_stood = personality->action[leader] != ACTION_WALK;
    Random random = sim_random(sim, leader, DRAW_SPOT);
    const Vec2 spot = waypoint_sample(&personality->waypoints->list.items[target],
                                      &sim->scenario->world.roadmap, &random);
    if (has_stood)
        personality->standing[personality->people[leader].target] -= party->count;
    for (uint32_t i = 0; i < party->count; i++) {
        PersonalityAgent *person = &personality->people[party->members[i]];
        personality->action[party->members[i]] = ACTION_WALK;
        person->target = target;
        person->spot = spot;
        person->needs_route = true;
        person->mark = sim->crowd.position[party->members[i]];
        person->closest = INFINITY;
        person->progress_tick = sim->tick;
    }
    if (party->group != NULL) {
        const PathContext path_context = sim_path_context(sim, 0);
        Vec2 positions[MAX_MEMBERS];
        group_positions(sim, party->group, positions);
        // The new front must be a place in the anchor's own sheet.
        const Vec2 anchor = party->group->formation.anchor;
        for (uint32_t i = 0; i < party->count; i++) {
            if (sheets_differ(sim->scenario->world.sheets, anchor,
                              sim->crowd.position[party->members[i]]))
                positions[i] = anchor;
        }
        formation_set_out(&party->group->formation, &path_context, spot, has_stood, positions);
    }
}

void travel_move_on(Sim *sim, PersonalityState *personality, const Travellers *party)
{
    travel_head_for(sim, personality, party, choice_next_waypoint(sim, personality, party));
}

void travel_start(Sim *sim, PersonalityState *personality)
{
    const size_t waypoints = personality->waypoints->list.count;
    // The last two visits are always kept: they tell where an agent is, and where it came from.
    personality->record_length = max_u32(personality->settings->history, 2);
    personality->visits =
        POOL_NEW(&sim->pool, uint16_t, (size_t)sim->crowd.count * personality->record_length);
    personality->standing = POOL_NEW(&sim->pool, uint32_t, waypoints);
    personality->visit_counts = POOL_NEW(&sim->pool, uint64_t, waypoints);
    personality->visited = POOL_NEW(&sim->pool, uint8_t, sim->crowd.count * waypoints / 8 + 1);
    for (uint32_t agent = 0; agent < sim->crowd.count; agent++) {
        personality->people[agent].group = ALONE;
        const Travellers party = party_of(personality, agent);
        travel_head_for(sim, personality, &party,
                        waypoints_nearest(personality->waypoints, sim->crowd.position[agent]));
        sim->routes[agent].aim = personality->people[agent].spot;
    }
}

static void record_visit(PersonalityState *personality, uint32_t agent)
{
    PersonalityAgent *person = &personality->people[agent];
    uint16_t *visits = visits_of(personality, agent);
    memmove(visits + 1, visits, (personality->record_length - 1) * sizeof *visits);
    visits[0] = (uint16_t)person->target;
    person->visit_count = (uint8_t)min_u32(person->visit_count + 1U, personality->record_length);
    personality->visit_counts[person->target]++;
    const size_t bit = agent * personality->waypoints->list.count + person->target;
    const uint8_t mask = (uint8_t)(1U << bit % 8);
    personality->distinct_visits += (personality->visited[bit / 8] & mask) == 0;
    personality->visited[bit / 8] |= mask;
}

static void arrive(Sim *sim, PersonalityState *personality, const Travellers *party)
{
    const uint32_t target = personality->people[party->members[0]].target;
    for (uint32_t i = 0; i < party->count; i++)
        record_visit(personality, party->members[i]);
    if (!personality->waypoints->list.items[target].is_stop) {
        sim_emit(sim, (Event){.kind = EVENT_PASS, .place = (int32_t)target}, party->members,
                 party->count);
        travel_move_on(sim, personality, party);
        return;
    }
    personality->standing[target] += party->count;
    Random random = sim_random(sim, party->members[0], DRAW_STAY);
    const uint32_t stay = draw_ticks(sim, &random, personality->settings->stop, false);
    sim_emit(sim,
             (Event){.kind = EVENT_STOP, .place = (int32_t)target, .value = sim_seconds(sim, stay)},
             party->members, party->count);
    for (uint32_t i = 0; i < party->count; i++) {
        personality->action[party->members[i]] = ACTION_IDLE;
        personality->people[party->members[i]].leave_at = sim->tick + stay;
        expression_schedule(sim, personality, party->members[i]);
    }
}

// Returns the ticks since the last progress.
static uint32_t watch_progress(const Sim *sim, PersonalityAgent *leader, const Route *route,
                               Vec2 position)
{
    const bool is_last_leg = route_is_on_last_leg(route);
    const float distance = is_last_leg ? vec_distance(position, leader->spot) : INFINITY;
    if (is_last_leg ? distance < leader->closest - CLOSER
                    : vec_distance_sq(position, leader->mark) > MOVED * MOVED) {
        leader->closest = distance;
        leader->mark = position;
        leader->progress_tick = sim->tick;
    }
    return sim->tick - leader->progress_tick;
}

// People stop at the edge of a crowd that has outgrown its waypoint, and do not press into it.
static bool is_at_full_waypoint(const Sim *sim, const PersonalityState *personality,
                                uint32_t target, Vec2 position)
{
    const Waypoint *waypoint = &personality->waypoints->list.items[target];
    const float room = STANDING_ROOM * sim->scenario->world.roadmap.radius;
    const float crowd_radius_sq = room * room * (float)personality->standing[target];
    return crowd_radius_sq > waypoint->radius * waypoint->radius &&
           vec_distance_sq(position, waypoint->centre) < crowd_radius_sq;
}

static bool has_arrived(const Sim *sim, const PersonalityState *personality,
                        const PersonalityAgent *leader, const Formation *formation, Vec2 position,
                        float seconds_blocked)
{
    const Waypoint *waypoint = &personality->waypoints->list.items[leader->target];
    const float near = waypoint->is_stop ? AT_STOP : AT_NORMAL;
    const bool is_there = vec_distance_sq(position, leader->spot) < near * near &&
                          (formation == NULL || formation->lag < GATHERED);
    const bool settles = seconds_blocked >= SETTLE_SECONDS &&
                         vec_distance(position, waypoint->centre) <
                             waypoint->radius + OVERFLOW_SPEED * (seconds_blocked - SETTLE_SECONDS);
    return is_there || settles || is_at_full_waypoint(sim, personality, leader->target, position);
}

static void follow_journey(Sim *sim, PersonalityState *personality, uint32_t agent)
{
    PersonalityAgent *leader = &personality->people[agent];
    const Formation *formation =
        leader->group != ALONE ? &personality->groups[leader->group].formation : NULL;
    if (formation == NULL && leader->needs_route)
        return;
    const Route *route = formation != NULL ? &formation->route : &sim->routes[agent];
    const Vec2 position = formation != NULL ? formation->anchor : sim->crowd.position[agent];
    const uint32_t blocked = watch_progress(sim, leader, route, position);
    const float seconds = (float)blocked * sim->dt;
    personality->tally.longest_block = max_u32(personality->tally.longest_block, blocked);
    if (route_is_on_last_leg(route) &&
        has_arrived(sim, personality, leader, formation, position, seconds)) {
        const Travellers party = party_of(personality, agent);
        arrive(sim, personality, &party);
    } else if (seconds >= personality->settings->give_up_time) {
        const Travellers party = party_of(personality, agent);
        personality->tally.give_ups++;
        sim_emit(sim, (Event){.kind = EVENT_GIVE_UP, .place = (int32_t)leader->target},
                 party.members, party.count);
        travel_move_on(sim, personality, &party);
    }
}

// A group neither arrives nor moves on while a rule holds one of its members.
static bool waits_for_rule(const Sim *sim, const PersonalityState *personality, uint32_t agent)
{
    const PersonalityAgent *person = &personality->people[agent];
    bool waits = sim->is_taken[agent];
    if (person->group == ALONE || person->member != 0 ||
        (personality->action[agent] != ACTION_WALK && sim->tick < person->leave_at))
        return waits;
    const Group *group = &personality->groups[person->group];
    for (uint32_t i = 1; i < group->formation.size; i++)
        waits |= sim->is_taken[group->members[i]];
    return waits;
}

void travel_resolve(Sim *sim, PersonalityState *personality)
{
    for (uint32_t i = 0; i < sim->entry_queue.admitted_count; i++)
        personality->people[sim->entry_queue.admitted[i]].progress_tick = sim->tick;
    const bool may_wait = sim->reaction_ticks != NULL || sim->is_taken != NULL;
    for (uint32_t i = 0; i < sim->crowd.present_count; i++) {
        const uint32_t agent = sim->crowd.present[i];
        const PersonalityAgent *person = &personality->people[agent];
        const bool leads = person->member == 0;
        if (may_wait && (sim_is_reacting(sim, agent) ||
                         (sim->is_taken != NULL && waits_for_rule(sim, personality, agent)))) {
            personality->people[agent].progress_tick = sim->tick;
        } else if (personality->action[agent] == ACTION_WALK) {
            if (leads)
                follow_journey(sim, personality, agent);
        } else if (sim->tick < person->leave_at) {
            if (sim->tick >= person->express_at)
                expression_show(sim, personality, agent);
        } else if (leads) {
            const Travellers party = party_of(personality, agent);
            travel_move_on(sim, personality, &party);
        }
    }
}
