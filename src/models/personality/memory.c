// Whom agents have grouped with: the further relation that the paper proposes for its agent graph.
#include "models/personality/state.h"

enum { COMPANIONS_KEPT = 12 };

static uint32_t *companions_of(const PersonalityState *personality, uint32_t agent)
{
    return personality->companions + (size_t)agent * COMPANIONS_KEPT;
}

// COMPANIONS_KEPT if the agent does not remember the other.
static uint32_t place_in_memory(const PersonalityState *personality, uint32_t agent, uint32_t other)
{
    const uint32_t *companions = companions_of(personality, agent);
    uint32_t place = 0;
    while (place < COMPANIONS_KEPT && companions[place] != other)
        place++;
    return place;
}

void memory_start(Sim *sim, PersonalityState *personality)
{
    if (!personality->settings->memory)
        return;
    const size_t count = (size_t)sim->crowd.count * COMPANIONS_KEPT;
    personality->companions = POOL_NEW(&sim->pool, uint32_t, count);
    for (size_t i = 0; i < count; i++)
        personality->companions[i] = ALONE;
}

void memory_note_group(PersonalityState *personality, const uint32_t *members, uint32_t size)
{
    for (uint32_t i = 0; personality->companions != NULL && i < size; i++) {
        uint32_t *companions = companions_of(personality, members[i]);
        for (uint32_t k = 0; k < size; k++) {
            if (k == i)
                continue;
            const uint32_t place =
                min_u32(place_in_memory(personality, members[i], members[k]), COMPANIONS_KEPT - 1);
            memmove(companions + 1, companions, place * sizeof *companions);
            companions[0] = members[k];
        }
    }
}

static bool is_in_circle(const PersonalityState *personality, uint32_t agent, uint32_t other)
{
    return other == agent || place_in_memory(personality, agent, other) < COMPANIONS_KEPT;
}

static bool waits_with(const PersonalityState *personality, uint32_t agent, uint32_t other)
{
    return other != ALONE && personality->action[other] != ACTION_WALK &&
           personality->people[other].group == ALONE &&
           personality->people[other].target == personality->people[agent].target;
}

uint32_t memory_prefer_companions(const PersonalityState *personality, uint32_t *waiting,
                                  uint32_t count, uint32_t size)
{
    for (uint32_t i = 0; personality->companions != NULL && i < count; i++) {
        const uint32_t agent = waiting[i];
        // This quick count may include someone whom a rule holds, so the list is counted too.
        uint32_t circle = 1;
        for (uint32_t k = 0; k < COMPANIONS_KEPT; k++)
            circle += waits_with(personality, agent, companions_of(personality, agent)[k]);
        uint32_t listed = 0;
        for (uint32_t k = 0; circle >= size && k < count; k++)
            listed += is_in_circle(personality, agent, waiting[k]);
        if (listed < size)
            continue;
        for (uint32_t k = 0, kept = 0; k < count; k++) {
            if (is_in_circle(personality, agent, waiting[k]))
                waiting[kept++] = waiting[k];
        }
        return listed;
    }
    return count;
}

void memory_transfer(const Sim *sim, PersonalityState *personality, StateStream *stream)
{
    STATE_ARRAY(stream, personality->companions, (size_t)sim->crowd.count * COMPANIONS_KEPT);
}
