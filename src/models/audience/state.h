// The state of an audience, and what its parts offer one another. Times are in ticks.
#ifndef THRONG_MODELS_AUDIENCE_STATE_H
#define THRONG_MODELS_AUDIENCE_STATE_H

#include "engine/sim/sim.h"
#include "models/audience/target.h"
#include "models/audience/timeline.h"
#include "models/audience/timing_wheel.h"

enum { EVENT_CUE, EVENT_ASKED, EVENT_ACHIEVED };
enum { DRAW_ORDER = DRAW_MODEL, DRAW_PHASE, DRAW_DELAY, DRAW_LEAN, DRAW_OPENNESS };

typedef struct {
    Attitudes attitudes;
    MemberBehaviour shown, others;
    Seating seating;
    Timeline timeline;
} AudienceMap;

// The loop of one behaviour.
typedef struct {
    double owed;      // play that is due before `renewal`; negative after playing ahead
    double share;     // once the course is steady; negative for shaking and frowning
    uint32_t played;  // until the member's `updated`
    uint32_t renewal; // when its next period starts; stale while nothing is asked
    uint32_t ready;   // it does not start before this
    uint32_t until;   // from then on nothing is asked
    uint32_t turn;    // before this it shows the opposite of `share`
    SignalKind shows;
} BehaviourTimer;

// All that a timer touches, kept apart from the rest of a member for the cache's sake.
typedef struct {
    BehaviourTimer tracks[BEHAVIOUR_COUNT];
    uint32_t updated;
    uint32_t steady;    // from when no share changes
    uint32_t interrupt; // when gaze or head, having waited, takes over; NEVER if neither waits
} MemberTimers;

typedef struct {
    MemberBehaviour behaviour; // what it shows, or would if it were within the share
    BehaviourTarget target;
    double asked[BEHAVIOUR_COUNT]; // until `changed`
    uint32_t changed;
    uint32_t rank; // in the seeded order
    bool is_showing, was_scaled;
} AudienceMember;

// Mixes of gaze and head that could not be played as asked.
typedef struct {
    uint32_t members;
    double peak;
    uint32_t since; // the change that led to the peak
} Overload;

typedef struct {
    const AudienceMap *map;
    uint32_t period, threshold;
    uint32_t showing; // members within audience.share
    uint32_t steady;  // the latest of the members'
    AudienceMember *members;
    MemberTimers *timers;
    TimingWheel wheel;
    uint32_t *due; // scratch, like `keys`
    uint64_t *keys;
    size_t next_cue, played_cues;
    Overload overload;
    uint64_t timer_events, deferrals, interruptions;
    uint64_t *onsets;                         // by tick within the period, and then by behaviour
    uint8_t *action, *named[BEHAVIOUR_COUNT]; // room for the channels
    int32_t *gaze_away;
    float *posture[PART_COUNT];
    float *habit[PART_COUNT]; // what each member adds to its posture; NULL if they are all alike
} Audience;

// timers.c
void timers_start(const Sim *sim, Audience *audience);
// Gives a member a new course from now on.
void timers_redirect(const Sim *sim, Audience *audience, uint32_t member,
                     const BehaviourTarget *target);
void timers_fire(Audience *audience, uint32_t now);
uint32_t timers_played(const MemberTimers *timers, BehaviourPart part, uint32_t now);

// cues.c
// Draws the seeded order, and gives each member the attitude or that of the others.
void cues_assign_behaviours(const Sim *sim, Audience *audience);
void cues_play(Sim *sim, Audience *audience);

// habits.c
void habits_draw(Sim *sim, Audience *audience);

// metrics.c
extern const MetricInfo AUDIENCE_METRICS[];
// Adds up what has been asked of a member since its last change.
void metrics_accumulate(Audience *audience, AudienceMember *member, uint32_t now);
// Books everyone, emits the asked and achieved shares, and warns of scaling.
void metrics_close(Sim *sim, Audience *audience);
void metrics_measure(const Sim *sim, double *values);

// transfer.c
void audience_transfer(Sim *sim, StateStream *stream);

#endif
