// Saving and restoring a village.
#include "models/village/state.h"

static void shown_transfer(const VillageChannels *shown, uint32_t agents, StateStream *stream)
{
    STATE_ARRAY(stream, shown->action, agents);
    STATE_ARRAY(stream, shown->gait, agents);
    STATE_ARRAY(stream, shown->gesture, agents);
    STATE_ARRAY(stream, shown->state, agents);
    STATE_ARRAY(stream, shown->partner, agents);
    for (Resource r = RESOURCE_A; r < RESOURCE_COUNT; r++)
        STATE_ARRAY(stream, shown->stock[r], agents);
    STATE_ARRAY(stream, shown->valence, agents);
    STATE_ARRAY(stream, shown->arousal, agents);
    STATE_ARRAY(stream, shown->mood_valence, agents);
    STATE_ARRAY(stream, shown->mood_arousal, agents);
    STATE_ARRAY(stream, shown->energy, agents);
    STATE_ARRAY(stream, shown->bonding, agents);
}

static void statistics_transfer(VillageStatistics *tally, StateStream *stream)
{
    uint64_t *visits = tally->visits;
    STATE_ARRAY(stream, visits, (size_t)tally->squares.columns * tally->squares.rows);
    tally->visits = NULL; // its only pointer, which is not stored
    STATE_VALUE(stream, *tally);
    tally->visits = visits;
}

// The producers' grid is filled only once, at the start.
void village_transfer(Sim *sim, StateStream *stream)
{
    VillageState *village = sim->state;
    const uint32_t agents = sim->crowd.count;
    STATE_ARRAY(stream, village->activities, agents);
    STATE_ARRAY(stream, village->citizens, village->map->citizens);
    STATE_ARRAY(stream, village->bound_for, village->map->waypoints.list.count);
    shown_transfer(&village->shown, agents, stream);
    hash_table_transfer(&village->acquaintances, stream);
    spatial_hash_transfer(&village->citizen_grid, agents, stream);
    statistics_transfer(&village->tally, stream);
}
