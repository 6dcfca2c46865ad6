// Saving and restoring a personality crowd.
#include "models/personality/state.h"

void personality_transfer(Sim *sim, StateStream *stream)
{
    PersonalityState *personality = sim->state;
    const size_t agents = sim->crowd.count;
    const size_t waypoints = personality->waypoints->list.count;
    STATE_ARRAY(stream, personality->people, agents);
    STATE_ARRAY(stream, personality->action, agents);
    STATE_ARRAY(stream, personality->groups, agents / 2);
    STATE_VALUE(stream, personality->group_count);
    STATE_ARRAY(stream, personality->attempt_at, waypoints);
    STATE_VALUE(stream, personality->next_attempt);
    STATE_ARRAY(stream, personality->visits, agents * personality->record_length);
    STATE_ARRAY(stream, personality->standing, waypoints);
    STATE_ARRAY(stream, personality->visit_counts, waypoints);
    STATE_ARRAY(stream, personality->visited, agents * waypoints / 8 + 1);
    STATE_VALUE(stream, personality->distinct_visits);
    STATE_VALUE(stream, personality->tally);
    memory_transfer(sim, personality, stream);
}
