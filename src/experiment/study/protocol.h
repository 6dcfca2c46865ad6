// A study's protocol: its conditions, their order, and the rating scales. throng-protocol(5)
// describes the file.
#ifndef THRONG_EXPERIMENT_STUDY_PROTOCOL_H
#define THRONG_EXPERIMENT_STUDY_PROTOCOL_H

#include "base/config/settings.h"
#include "math/geometry/outline.h"

enum { MAX_TRIAL_CONDITIONS = 99, MAX_RATING_ITEMS = 100, MAX_OBSERVATION_POINTS = 100 };

typedef enum { ORDER_BALANCED, ORDER_SHUFFLED, ORDER_FIXED } ConditionOrder;
typedef enum { VARY_NEVER, VARY_BY_PARTICIPANT, VARY_BY_TRIAL } SeedVariation;
typedef enum { ENDS_BY_TIME, ENDS_AT_POINTS, ENDS_AT_STREET, ENDS_BY_SIGNAL } TrialEnding;

// In the order of TrialEnding; ends with NULL.
extern const char *const TRIAL_ENDING_NAMES[];

// The keys of [protocol].
typedef struct {
    const char *title, *conditions, *table, *condition_column, *ratings, *welcome, *farewell;
    const char *next_word, *start_word, *finish_word, *practice_word, *scene_word, *question_word;
    ConditionOrder order;
    SeedVariation seeds, looks;
    double fade;
} ProtocolSettings;

// The keys of [trial], [practice] and [condition NAME].
typedef struct {
    const char *scenario, *instructions, *reminder, *controls, *points;
    TrialEnding ends;
    bool countdown, reverse, carried;
    double carried_speed, wait;
} TrialSettings;

extern const Section PROTOCOL_SECTION, TRIAL_SECTION;

typedef struct {
    const char *name;
    const char *level; // or ""
    const char *place; // its file and line
    Point at;
    double radius, wait;
} ObservationPoint;

typedef struct {
    const char *name;
    const char *place; // for messages, such as "protocol.ini, condition low"
    TrialSettings settings;
    bool allows_walking, allows_teleport, allows_turn;
    Words assignments; // to the scenario, each SECTION.KEY=VALUE
    ObservationPoint *points;
    size_t point_count;
} TrialCondition;

typedef struct {
    const char *name, *question, *low_label, *high_label;
    const char *score; // the column of the mean that it counts toward, or ""
    const char *place;
    int32_t low, high;
} RatingItem;

typedef struct {
    const char *file;
    ProtocolSettings settings;
    TrialCondition *conditions;
    uint32_t condition_count;
    TrialCondition *practice; // or NULL
    RatingItem *items;
    size_t item_count;
    Settings source;
    Pool pool;
} Protocol;

void protocol_free(Protocol *protocol);

#endif
