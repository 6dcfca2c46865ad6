// The tutor: a table of cues that change members during the run.
#ifndef THRONG_MODELS_AUDIENCE_TIMELINE_H
#define THRONG_MODELS_AUDIENCE_TIMELINE_H

#include "engine/behaviours/selection.h"
#include "models/audience/attitudes.h"
#include "models/audience/seats.h"

typedef struct {
    SelectionKind kind;
    const uint64_t *keys; // each has an id or a row, above a member's index
    uint32_t count;       // at least 1
} MemberSelection;

static inline uint32_t who_member(const MemberSelection *who, uint32_t index)
{
    return (uint32_t)who->keys[index];
}

typedef struct {
    double time;
    uint32_t tick, ticks; // when it starts, and how long the change takes
    uint32_t line;
    MemberSelection who;
    BehaviourParameter parameter;
    double value; // of an attitude, its index
} Cue;

// The members in order of id, and in order of row.
typedef struct {
    uint64_t *by_id, *by_row;
    uint32_t count;
} MemberIndex;

typedef struct {
    Cue *cues; // by time, and then by line
    size_t count;
    MemberIndex member_index;
} Timeline;

MUST_USE bool timeline_prepare(Scenario *scenario, const Attitudes *attitudes,
                               const Seating *seating, Timeline *timeline, Error *error);

// As a model's `read_cues`.
MUST_USE bool timeline_read_live(const Timeline *timeline, const Attitudes *attitudes, double dt,
                                 const Table *table, const void **by_row, Pool *pool, Error *error);

// member_selection.c
MemberIndex member_index_create(const People *people, const Seating *seating, Pool *pool);
MUST_USE bool who_parse(const MemberIndex *member_index, const char *text, MemberSelection *who,
                        Error *error);

#endif
