// Forming, leading and disbanding groups: the paper's section III-B.
#include "base/ticks.h"
#include "math/linkage/early_stop.h"
#include "math/linkage/similarity.h"
#include "models/personality/state.h"

#include <stdlib.h>

static const double TURNING_RATE = 150;   // degrees a second, of members who stand
static const float SLOT_PULL = 1.5F;      // m/s for each metre from the slot
static const float CATCH_UP = 0.4F;       // m/s above the group's speed
static const float IN_PLACE = 0.5F;       // m of lag within which a new group has gathered
static const float SLOWEST_GROUP = 0.05F; // m/s

typedef LIST(uint32_t) AgentList;

static uint32_t review_ticks(const Sim *sim)
{
    return max_u32(sim->ticks_per_second / 3, 1);
}

static void schedule_attempt(const Sim *sim, PersonalityState *personality, uint32_t stop,
                             Random *random)
{
    personality->attempt_at[stop] =
        sim->tick + draw_ticks(sim, random, personality->settings->grouping, true);
}

void groups_start(Sim *sim, PersonalityState *personality)
{
    personality->groups = POOL_NEW(&sim->pool, Group, sim->crowd.count / 2);
    personality->widest_turn = vec_at_degrees(fmin(TURNING_RATE * sim->scenario->run.dt, 180));
    personality->attempt_at = POOL_NEW(&sim->pool, uint32_t, personality->waypoints->list.count);
    for (uint32_t i = 0; i < personality->waypoints->list.count; i++) {
        Random random = sim_random(sim, i, DRAW_ATTEMPT);
        personality->attempt_at[i] = NEVER;
        if (personality->settings->formations && personality->waypoints->list.items[i].is_stop)
            schedule_attempt(sim, personality, i, &random);
    }
}

// The caller frees `values`.
static DataMatrix gather_traits(const PersonalityState *personality, const uint32_t *agents,
                                uint32_t count, double **values)
{
    *values = NEW(double, (size_t)count *TRAIT_COUNT);
    return samples_pick((DataMatrix){personality->traits, .dimensions = TRAIT_COUNT}, agents, count,
                        *values);
}

static void form(Sim *sim, PersonalityState *personality, FormationShape shape,
                 const uint32_t *members, uint32_t stop)
{
    const PersonalitySettings *settings = personality->settings;
    const uint32_t size = formation_size(shape);
    double *values = NULL;
    const double similarity =
        fmax(cluster_mean_similarity(gather_traits(personality, members, size, &values)), 0);
    free(values);
    const double cohesion =
        settings->cohesion.min + (settings->cohesion.max - settings->cohesion.min) * similarity;
    Group *group = &personality->groups[personality->group_count];
    *group =
        (Group){.formed_at = sim->tick,
                .ends_at = sim->tick +
                           (uint32_t)fmax(
                               seconds_to_ticks(cohesion, sim->scenario->run.dt, TICK_NEAREST), 1)};
    Vec2 positions[MAX_MEMBERS];
    for (uint8_t i = 0; i < size; i++) {
        group->members[i] = members[i];
        positions[i] = sim->crowd.position[members[i]];
        personality->people[members[i]].group = personality->group_count;
        personality->people[members[i]].member = i;
        personality->people[members[i]].following = FOLLOW_SLOT;
        sim->crowd.group[members[i]] = (int32_t)personality->tally.groups_formed;
    }
    const double speed = fmin(settings->group_speed - settings->group_slowing * size,
                              sim->scenario->motion.max_speed);
    formation_start(&group->formation, shape, max_float((float)speed, SLOWEST_GROUP), positions);
    memory_note_group(personality, members, size);
    personality->group_count++;
    personality->tally.groups_formed++;
    personality->tally.members_grouped += size;
    personality->tally.similarity += similarity;
    sim_emit(sim,
             (Event){.kind = EVENT_FORM,
                     .detail = (uint16_t)(DETAIL_FIRST_SHAPE + shape),
                     .place = (int32_t)stop,
                     .value = similarity},
             members, size);
    const Travellers party = party_of(personality, members[0]);
    travel_move_on(sim, personality, &party);
}

static void attempt(Sim *sim, PersonalityState *personality, uint32_t stop, const AgentList *idle)
{
    AgentList waiting = {0};
    for (size_t i = 0; i < idle->count; i++) {
        if (personality->action[idle->items[i]] != ACTION_WALK &&
            personality->people[idle->items[i]].target == stop)
            LIST_PUSH(waiting, idle->items[i]);
    }
    Random random = sim_random(sim, stop, DRAW_ATTEMPT);
    const FormationShape shape = random_below(&random, SHAPE_COUNT);
    schedule_attempt(sim, personality, stop, &random);
    sim_emit(sim,
             (Event){.kind = EVENT_ATTEMPT,
                     .detail = (uint16_t)(DETAIL_FIRST_SHAPE + shape),
                     .place = (int32_t)stop,
                     .value = (double)waiting.count},
             NULL, 0);
    double *values = NULL;
    uint32_t members[MAX_MEMBERS];
    if (waiting.count > 0)
        waiting.count = memory_prefer_companions(personality, waiting.items,
                                                 (uint32_t)waiting.count, formation_size(shape));
    if (waiting.count > 0 &&
        cluster_fill(gather_traits(personality, waiting.items, (uint32_t)waiting.count, &values),
                     personality->settings->clustering, formation_size(shape), members)) {
        for (uint32_t i = 0; i < formation_size(shape); i++)
            members[i] = waiting.items[members[i]];
        form(sim, personality, shape, members, stop);
    }
    free(values);
    free(waiting.items);
}

static void make_due_attempts(Sim *sim, PersonalityState *personality)
{
    AgentList idle = {0}; // alone, at the stops that are due
    for (uint32_t agent = 0; agent < sim->crowd.count; agent++) {
        const PersonalityAgent *person = &personality->people[agent];
        if (personality->action[agent] != ACTION_WALK && person->group == ALONE &&
            !sim_is_taken(sim, agent) && personality->attempt_at[person->target] <= sim->tick)
            LIST_PUSH(idle, agent);
    }
    personality->next_attempt = NEVER;
    for (uint32_t stop = 0; stop < personality->waypoints->list.count; stop++) {
        if (personality->attempt_at[stop] <= sim->tick)
            attempt(sim, personality, stop, &idle);
        personality->next_attempt =
            min_u32(personality->next_attempt, personality->attempt_at[stop]);
    }
    free(idle.items);
}

// The members go on alone: to the same waypoint, or to the end of the same stay.
void groups_disband(Sim *sim, PersonalityState *personality, uint32_t index)
{
    const Group group = personality->groups[index];
    const uint32_t size = group.formation.size;
    personality->groups[index] = personality->groups[--personality->group_count];
    for (uint32_t i = 0; i < personality->groups[index].formation.size; i++)
        personality->people[personality->groups[index].members[i]].group = index;
    personality->tally.groups_ended++;
    personality->tally.lifetime_ticks += sim->tick - group.formed_at;
    sim_emit(sim,
             (Event){.kind = EVENT_DISBAND,
                     .detail = (uint16_t)(DETAIL_FIRST_SHAPE + group.formation.shape),
                     .place = NOWHERE,
                     .value = sim_seconds(sim, sim->tick - group.formed_at)},
             group.members, size);
    for (uint32_t i = 0; i < size; i++) {
        PersonalityAgent *person = &personality->people[group.members[i]];
        person->group = ALONE;
        person->member = 0;
        sim->crowd.group[group.members[i]] = NO_GROUP;
        const Travellers party = party_of(personality, group.members[i]);
        if (personality->action[group.members[i]] == ACTION_WALK)
            travel_head_for(sim, personality, &party, person->target);
    }
}

static void lead(Sim *sim, PersonalityState *personality, const PathContext *path_context,
                 Group *group)
{
    Formation *formation = &group->formation;
    Vec2 positions[MAX_MEMBERS] = {0};
    group_positions(sim, group, positions);
    if (group->has_gathered) {
        PersonalityCounts *tally = &personality->tally;
        for (uint32_t i = 0; i < formation->size; i++)
            tally->slot_error += vec_distance(positions[i], formation_slot(formation, i)->at);
        tally->slot_steps += formation->size;
        tally->file_steps += formation->spread < 0.5F ? formation->size : 0;
    }
    formation_advance(formation, path_context, positions,
                      sim_is_due(sim, group->members[0], review_ticks(sim)));
    group->has_gathered |= formation->lag < IN_PLACE;
}

// Only headings change, so the members stay where they stopped. A behaviour's own turn comes first.
static void face_each_other(Sim *sim, const Group *group, Vec2 widest_turn)
{
    const uint32_t size = group->formation.size;
    Vec2 positions[MAX_MEMBERS] = {0};
    group_positions(sim, group, positions);
    for (uint32_t i = 0; i < size; i++) {
        if (sim_is_taken(sim, group->members[i]))
            continue;
        Vec2 to_centre = {0, 0};
        for (uint32_t other = 0; other < size; other++)
            to_centre = vec_add(to_centre, vec_sub(positions[other], positions[i]));
        Vec2 *facing = &sim->crowd.facing[group->members[i]];
        const Vec2 now = vec_unit_or(*facing, group->formation.heading);
        *facing = vec_turn_toward(now, vec_unit_or(to_centre, now), widest_turn);
    }
}

void groups_resolve(Sim *sim, PersonalityState *personality)
{
    for (uint32_t i = personality->group_count; i-- > 0;) {
        if (sim->tick >= personality->groups[i].ends_at)
            groups_disband(sim, personality, i);
    }
    if (sim->tick >= personality->next_attempt)
        make_due_attempts(sim, personality);
    const PathContext path_context = sim_path_context(sim, 0);
    for (uint32_t i = 0; i < personality->group_count; i++) {
        if (personality->action[personality->groups[i].members[0]] == ACTION_WALK)
            lead(sim, personality, &path_context, &personality->groups[i]);
        else if (sim->scenario->run.edition >= EDITION_0_3)
            face_each_other(sim, &personality->groups[i], personality->widest_turn);
    }
}

static void review_following(const Sim *sim, const PathContext *path_context, uint32_t agent,
                             PersonalityAgent *person, const FormationSlot *slot)
{
    const Roadmap *map = path_context->search->map;
    const Vec2 position = sim->crowd.position[agent];
    Route *route = &sim->routes[agent];
    Vec2 on_trail = slot->on_trail;
    if (roadmap_is_clear(map, position, slot->at))
        person->following = FOLLOW_SLOT;
    else if (roadmap_is_clear(map, position, on_trail) || !roadmap_make_room(map, &on_trail))
        person->following = FOLLOW_TRAIL;
    else if (person->following != FOLLOW_ROUTE || person->needs_route ||
             route_is_on_last_leg(route))
        person->following =
            route_to_point(route, path_context, position, on_trail) ? FOLLOW_ROUTE : FOLLOW_TRAIL;
    person->needs_route = false;
}

static Vec2 follow_across(const Sim *sim, const PathContext *path_context, uint32_t agent,
                          PersonalityAgent *person, const Formation *formation)
{
    if (person->following != FOLLOW_ACROSS || sim_is_due(sim, agent, sim->ticks_per_second))
        route_to_point(&sim->routes[agent], path_context, sim->crowd.position[agent],
                       formation->anchor);
    person->following = FOLLOW_ACROSS;
    return sim_follow_route(sim, path_context, agent, formation->speed);
}

static inline Vec2 keep_to_slot(const Sim *sim, const PersonalityAgent *person,
                                const Formation *formation, Vec2 position)
{
    const FormationSlot *slot = formation_slot(formation, person->member);
    // The slots are already a step ahead, so the pull is towards where this one was a step ago.
    const Vec2 with_group = vec_scale(slot->forward, formation->pace);
    const Vec2 place = vec_step(person->following == FOLLOW_SLOT ? slot->at : slot->on_trail,
                                with_group, -sim->dt);
    const float pull = min_float(SLOT_PULL, 1 / sim->dt);
    return vec_limit(vec_step(with_group, vec_sub(place, position), pull),
                     formation->speed + CATCH_UP);
}

static bool is_review_due(const Sim *sim, uint32_t agent, const PersonalityAgent *person)
{
    return person->needs_route || person->following == FOLLOW_ACROSS ||
           sim_is_due(sim, agent, 2 * review_ticks(sim));
}

// Kept apart, so that the usual step, which only keeps to the slot, saves no registers.
__attribute__((noinline)) static Vec2 find_own_way(const Sim *sim, const PathContext *path_context,
                                                   uint32_t agent, PersonalityAgent *person,
                                                   const Formation *formation)
{
    const FormationSlot *slot = formation_slot(formation, person->member);
    const Sheets *sheets = sim->scenario->world.sheets;
    const Vec2 position = sim->crowd.position[agent];
    if (sheets_differ(sheets, position, formation->anchor))
        return follow_across(sim, path_context, agent, person, formation);
    // One who has come through a portal before its slot waits there, and does not go back.
    if (sheets_portal_passed(sheets, position, slot->on_trail) != NULL &&
        vec_dot(vec_sub(slot->at, position), slot->forward) < 0)
        return (Vec2){0, 0};
    if (is_review_due(sim, agent, person))
        review_following(sim, path_context, agent, person, slot);
    return person->following == FOLLOW_ROUTE
               ? sim_follow_route(sim, path_context, agent, formation->speed + CATCH_UP)
               : keep_to_slot(sim, person, formation, position);
}

Vec2 group_member_velocity(const Sim *sim, const PathContext *path_context, uint32_t agent)
{
    const PersonalityState *personality = sim->state;
    PersonalityAgent *person = &personality->people[agent];
    const Formation *formation = &personality->groups[person->group].formation;
    if (sim->scenario->world.sheets != NULL || person->following == FOLLOW_ROUTE ||
        is_review_due(sim, agent, person))
        return find_own_way(sim, path_context, agent, person, formation);
    return keep_to_slot(sim, person, formation, sim->crowd.position[agent]);
}
