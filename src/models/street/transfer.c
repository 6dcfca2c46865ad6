// Saving and restoring a street.
#include "models/street/state.h"

static void character_transfer(Character *character, StateStream *stream)
{
    STATE_VALUE(stream, character->phase);
    STATE_VALUE(stream, character->was_reached);
    STATE_VALUE(stream, character->has_observer);
    STATE_VALUE(stream, character->facing);
    STATE_VALUE(stream, character->start_tick);
    STATE_VALUE(stream, character->active_ticks);
    STATE_VALUE(stream, character->seen_ticks);
}

void street_transfer(Sim *sim, StateStream *stream)
{
    StreetState *street = sim->state;
    const uint32_t agents = sim->crowd.count;
    for (uint32_t agent = FIRST_CHARACTER; agent < agents; agent++)
        character_transfer(&street->characters[agent], stream);
    STATE_VALUE(stream, street->next_stop);
    STATE_VALUE(stream, street->deadline);
    STATE_VALUE(stream, street->is_seeking);
    STATE_VALUE(stream, street->watched);
    STATE_VALUE(stream, street->gaze);
    STATE_VALUE(stream, street->arrival_time);
    STATE_VALUE(stream, street->nearest_gap);
    STATE_ARRAY(stream, street->action, agents);
    STATE_ARRAY(stream, street->active, agents);
    STATE_ARRAY(stream, street->affect, agents);
}
