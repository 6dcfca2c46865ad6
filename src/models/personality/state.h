// The state of a personality crowd, and what its parts offer one another.
#ifndef THRONG_MODELS_PERSONALITY_STATE_H
#define THRONG_MODELS_PERSONALITY_STATE_H

#include "base/ticks.h"
#include "engine/navigation/waypoints.h"
#include "engine/sim/sim.h"
#include "models/personality/formation.h"
#include "models/personality/keys.h"

// After the two plain actions come the high and the low pole of C, E, A and N: the paper's table I.
typedef enum {
    ACTION_LOOKING = FIRST_OWN_ACTION,
    ACTION_SEARCHING_POCKETS,
    ACTION_WAVING,
    ACTION_TEXTING,
    ACTION_AGREEING,
    ACTION_ANGRY,
    ACTION_SAD,
    ACTION_HAPPY,
} PersonalityAction;

typedef enum {
    EVENT_CHOOSE,
    EVENT_PASS,
    EVENT_STOP,
    EVENT_GIVE_UP,
    EVENT_EXPRESS,
    EVENT_ATTEMPT,
    EVENT_FORM,
    EVENT_DISBAND
} PersonalityEvent;

typedef enum {
    DETAIL_GREEDY = FIRST_OWN_DETAIL,
    DETAIL_RANDOM,
    DETAIL_FIRST_SHAPE,
    DETAIL_FIRST_EXPRESSION = DETAIL_FIRST_SHAPE + SHAPE_COUNT,
} PersonalityEventDetail;

enum { DRAW_TRAITS = DRAW_MODEL, DRAW_CHOICE, DRAW_SPOT, DRAW_STAY, DRAW_EXPRESSION, DRAW_ATTEMPT };

#define ALONE UINT32_MAX
#define NEVER UINT32_MAX

// How a group's member finds its place: what it last saw a clear line to. One who is in another
// sheet than the anchor follows it across.
typedef enum { FOLLOW_SLOT, FOLLOW_TRAIL, FOLLOW_ROUTE, FOLLOW_ACROSS } FollowMode;

typedef struct {
    uint32_t target;     // the waypoint it is bound for, or stands at
    uint32_t leave_at;   // tick; only while it stands at a stop
    uint32_t express_at; // likewise
    uint32_t group;      // index into the live groups, or ALONE
    uint8_t member;      // its place in that group
    uint8_t expressed;   // a bit for each expression shown so far
    uint8_t visit_count; // in its record of visits
    bool needs_route;    // to `spot`
    FollowMode following;
    Vec2 spot; // its own point in the target
    // Progress, kept by whoever leads.
    Vec2 mark;
    float closest;
    uint32_t progress_tick;

} PersonalityAgent;

typedef struct {
    uint32_t members[MAX_MEMBERS]; // the first leads
    uint32_t formed_at, ends_at;
    bool has_gathered;
    Formation formation;
} Group;

// One agent, or a group's members: whoever chooses, travels and stops together.
typedef struct {
    uint32_t members[MAX_MEMBERS];
    uint32_t count;
    Group *group; // NULL for one agent
} Travellers;

typedef struct {
    uint64_t choices, random_choices, backtracks, give_ups, expressions;
    uint64_t idle_steps, grouped_steps, slot_steps, file_steps;
    uint32_t groups_formed, groups_ended, members_grouped, longest_block;
    double similarity, lifetime_ticks, slot_error, walking_speed;
} PersonalityCounts;

typedef struct {
    const PersonalitySettings *settings;
    const Waypoints *waypoints;
    PersonalityAgent *people;
    uint8_t *shown_action; // idle for those who are still reacting; NULL if nobody does
    uint8_t *action;
    double *traits; // TRAIT_COUNT an agent
    Group *groups;
    uint32_t group_count;
    Vec2 widest_turn;     // in a step, of members who stand
    uint32_t *attempt_at; // by waypoint; NEVER for a normal one
    uint32_t next_attempt;
    double decay[MAX_HISTORY]; // by place in the record
    double *weights;           // scratch, by waypoint
    uint16_t *visits;          // each agent's last appearance record, newest first
    uint32_t record_length;
    uint32_t *standing;     // by waypoint
    uint64_t *visit_counts; // by waypoint
    uint8_t *visited;       // a bit for each agent and waypoint
    uint64_t distinct_visits;
    uint32_t *companions; // each agent's last few, newest first; NULL without personality.memory
    PersonalityCounts tally;
} PersonalityState;

static inline const double *traits_of(const PersonalityState *personality, uint32_t agent)
{
    return personality->traits + (size_t)agent * TRAIT_COUNT;
}

static inline uint16_t *visits_of(const PersonalityState *personality, uint32_t agent)
{
    return personality->visits + (size_t)agent * personality->record_length;
}

// A uniform number of ticks, at least 1, within the interval.
static inline uint32_t draw_ticks(const Sim *sim, Random *random, Interval interval,
                                  bool includes_max)
{
    const double dt = sim->scenario->run.dt;
    const double fewest = fmax(seconds_to_ticks(interval.min, dt, TICK_AT_OR_AFTER), 1);
    const double most =
        seconds_to_ticks(interval.max, dt, includes_max ? TICK_AT_OR_BEFORE : TICK_BEFORE);
    return (uint32_t)fewest + random_below(random, (uint32_t)fmax(most - fewest + 1, 1));
}

// As they lie in the anchor's sheet.
static inline void group_positions(const Sim *sim, const Group *group, Vec2 *positions)
{
    for (uint32_t i = 0; i < group->formation.size; i++)
        positions[i] = sim->crowd.position[group->members[i]];
    const Sheets *sheets = sim->scenario->world.sheets;
    for (uint32_t i = 0; sheets != NULL && i < group->formation.size; i++)
        positions[i] = sheets_seen_from(sheets, group->formation.anchor, positions[i]);
}

// travel.c
Travellers party_of(const PersonalityState *personality, uint32_t agent);
void travel_start(Sim *sim, PersonalityState *personality);
void travel_head_for(Sim *sim, PersonalityState *personality, const Travellers *party,
                     uint32_t target);
void travel_move_on(Sim *sim, PersonalityState *personality, const Travellers *party);
void travel_resolve(Sim *sim, PersonalityState *personality);

// choice.c
// The share of its attractiveness that a visit takes, by its place in the record; 0 is the newest.
double choice_decay(const PersonalitySettings *settings, uint32_t place);
void choice_start(Sim *sim, PersonalityState *personality);
uint32_t choice_next_waypoint(Sim *sim, PersonalityState *personality, const Travellers *party);

// expression.c
void expression_schedule(const Sim *sim, PersonalityState *personality, uint32_t agent);
void expression_show(Sim *sim, PersonalityState *personality, uint32_t agent);

// groups.c
void groups_start(Sim *sim, PersonalityState *personality);
void groups_resolve(Sim *sim, PersonalityState *personality);
Vec2 group_member_velocity(const Sim *sim, const PathContext *path_context, uint32_t agent);
// Ends a group before its time.
void groups_disband(Sim *sim, PersonalityState *personality, uint32_t index);

// memory.c
void memory_start(Sim *sim, PersonalityState *personality);
void memory_transfer(const Sim *sim, PersonalityState *personality, StateStream *stream);
void memory_note_group(PersonalityState *personality, const uint32_t *members, uint32_t size);
// If one of those waiting remembers enough of the others to make `size`, moves that circle to the
// front and returns its size. Otherwise it returns `count`.
uint32_t memory_prefer_companions(const PersonalityState *personality, uint32_t *waiting,
                                  uint32_t count, uint32_t size);

// behaviours.c
extern const struct BehaviourHooks PERSONALITY_HOOKS;

// metrics.c
extern const MetricInfo PERSONALITY_METRICS[];
void personality_measure(const Sim *sim, double *values);

// transfer.c
void personality_transfer(Sim *sim, StateStream *stream);

#endif
