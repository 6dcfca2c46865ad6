// The state of a village, and what its parts offer one another.
#ifndef THRONG_MODELS_VILLAGE_STATE_H
#define THRONG_MODELS_VILLAGE_STATE_H

#include "base/ticks.h"
#include "engine/sim/sim.h"
#include "engine/sim/spatial_hash.h"
#include "models/village/acquaintances.h"
#include "models/village/keys.h"
#include "models/village/markov_chain.h"
#include "models/village/sites.h"

// In each pair of a meeting's gestures, the first is that of the one who approaches.
typedef enum {
    ACTION_GREET = FIRST_OWN_ACTION,
    ACTION_BOW,
    ACTION_ASK,
    ACTION_ACCEPT,
    ACTION_REFUSE,
    ACTION_TALK,
    ACTION_LISTEN,
    ACTION_OFFER,
    ACTION_RECEIVE,
    ACTION_WORK,
    ACTION_HAWK, // this and the next two are in the order of SiteKind
    ACTION_HOE,
    ACTION_FISH,
    ACTION_STOW,
} VillageAction;

typedef enum {
    EVENT_MEET,
    EVENT_TALK,
    EVENT_TRADE,
    EVENT_GIVE_UP_PARTNER,
    EVENT_EAT,
    EVENT_WORK,
    EVENT_PRODUCE,
    EVENT_RUN_OUT
} VillageEvent;

typedef enum {
    DETAIL_KNOWN = FIRST_OWN_DETAIL,
    DETAIL_UNKNOWN,
    DETAIL_ACCEPTED,
    DETAIL_REFUSED,
    DETAIL_ABANDONED,
    DETAIL_FIRST_RESOURCE
} VillageEventDetail;

enum {
    DRAW_CITIZEN_TRAITS = DRAW_MODEL,
    DRAW_STARTING_STATE,
    DRAW_LINK,
    DRAW_WANDER,
    DRAW_WORK_SPOT
};
enum { AVOIDED_LIMIT = 4, MANNERS = 5 };

#define NO_ONE UINT32_MAX
#define NEVER UINT32_MAX

typedef enum { PART_NONE, PART_APPROACHES, PART_APPROACHED } MeetingRole;
typedef enum { AIM_NONE, AIM_WAYPOINT, AIM_PARTNER, AIM_WORKPLACE } DestinationKind;

// What every step reads of an agent, kept apart from the rest for the cache.
typedef struct {
    CitizenState state;
    uint32_t entered, ends_at; // ticks
    MeetingRole part;          // in a meeting
    uint32_t partner;          // met or sought; else NO_ONE
    DestinationKind aim;       // of the route
    bool is_walking, needs_route;
    Vec2 goal, facing;
    float speed;
} Activity;

typedef struct {
    double rate, hunger_threshold, loneliness_threshold;
    Feeling temperament;
} CitizenTraits;

typedef struct {
    uint32_t agent, until;
} AvoidedPartner;

typedef struct {
    CitizenTraits traits;
    AffectiveState affective_state;
    double energy, bonding;
    MarkovChain chain;
    CitizenState chosen_in; // the state whose link led to this one; STATE_COUNT if it was no choice
    bool knows_partner, is_accepted, has_run_out;
    uint32_t units; // agreed in this trade
    uint32_t seeking_since;
    AvoidedPartner avoided[AVOIDED_LIMIT];
    uint32_t waypoint, workplace;
    Vec2 wander_spot;
    float blocked; // seconds
} Citizen;

typedef struct {
    uint64_t accepted, refused;
} MeetingCounts;

typedef struct {
    MeetingCounts trades, talks;
    uint64_t meetings, known_meetings, abandoned, give_ups, units, shifts;
    uint32_t states_seen, longest_wait;
    int64_t ledger[RESOURCE_COUNT]; // start + produced + earned + made - consumed
    // Sums over each citizen's seconds.
    double samples, hungry, lonely, energy, bonding, mood_valence, mood_arousal;
    double mood_movement, emotion_movement, arousal, arousal_sq, bonding_sq, arousal_bonding;
    GridCells squares;
    uint64_t *visits; // by square
} VillageStatistics;

// The trace's channels, by agent.
typedef struct {
    uint8_t *action, *gait, *gesture;
    int32_t *state, *partner, *stock[RESOURCE_COUNT];
    float *valence, *arousal, *mood_valence, *mood_arousal, *energy, *bonding;
} VillageChannels;

typedef struct {
    const VillageSettings *settings;
    const VillageMap *map;
    Activity *activities; // by agent
    Citizen *citizens;
    Resource *makes;     // by agent
    uint32_t *bound_for; // wanderers, by waypoint
    VillageChannels shown;
    Acquaintances acquaintances;
    SpatialHash citizen_grid, producer_grid; // by where each stood when last listed
    Vec2 widest_turn;                        // in a step
    VillageStatistics tally;
} VillageState;

static inline bool is_producer(const VillageState *village, uint32_t agent)
{
    return agent >= village->map->citizens;
}

// At least 1.
static inline uint32_t ticks_of(const Sim *sim, double seconds)
{
    return (uint32_t)fmax(seconds_to_ticks(seconds, sim->scenario->run.dt, TICK_AT_OR_AFTER), 1);
}

// population.c
void population_add_producers(Scenario *scenario, const VillageMap *map);
MUST_USE bool population_reserve_stands(Scenario *scenario, VillageMap *map, Error *error);
void population_start(Sim *sim, VillageState *village);

// state_machine.c
void state_machine_start(Sim *sim, VillageState *village, uint32_t agent);
void state_machine_step(Sim *sim, VillageState *village, uint32_t agent);

// partners.c
typedef enum { PURPOSE_TALK, PURPOSE_TRADE } MeetingPurpose;
void partners_check_patience(Sim *sim, VillageState *village, uint32_t agent);
uint32_t partners_find(const Sim *sim, const VillageState *village, uint32_t agent,
                       MeetingPurpose purpose);
bool partners_can_meet(const Sim *sim, const VillageState *village, uint32_t agent, uint32_t other);
void partners_avoid(const Sim *sim, VillageState *village, uint32_t agent, uint32_t other);

// meetings.c
void meeting_advance(Sim *sim, VillageState *village, uint32_t agent, uint32_t partner,
                     CitizenState next);
void meeting_end(Sim *sim, VillageState *village, uint32_t agent);

// needs.c
Inventory needs_inventory(const VillageState *village, uint32_t agent);
Feeling needs_appraise(const Sim *sim, const VillageState *village, uint32_t agent);
void needs_show(const Sim *sim, VillageState *village, uint32_t agent);
void needs_update_second(Sim *sim, VillageState *village, uint32_t agent);
void needs_finish_work(Sim *sim, VillageState *village, uint32_t agent);

// travel.c
void travel_set_out(Sim *sim, VillageState *village, uint32_t agent);
void travel_follow(Sim *sim, VillageState *village, uint32_t agent);
void travel_decide(Sim *sim, Range range);

// producers.c
void producer_start(Sim *sim, VillageState *village, uint32_t agent);
void producer_step(Sim *sim, VillageState *village, uint32_t agent);

// behaviours.c
extern const struct BehaviourHooks VILLAGE_HOOKS;

// metrics.c
extern const MetricInfo VILLAGE_METRICS[];
void metrics_start(Sim *sim, VillageState *village);
void metrics_add_second(const Sim *sim, VillageState *village, uint32_t agent, AffectiveState last);
void village_measure(const Sim *sim, double *values);

// transfer.c
void village_transfer(Sim *sim, StateStream *stream);

#endif
