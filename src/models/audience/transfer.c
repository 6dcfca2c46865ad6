// Saving and restoring an audience. Its channels are worked out on demand.
#include "models/audience/state.h"

void audience_transfer(Sim *sim, StateStream *stream)
{
    Audience *audience = sim->state;
    const TimingWheel *wheel = &audience->wheel;
    STATE_VALUE(stream, audience->steady);
    STATE_ARRAY(stream, audience->members, sim->crowd.count);
    STATE_ARRAY(stream, audience->timers, sim->crowd.count);
    STATE_ARRAY(stream, wheel->links, (size_t)wheel->count + wheel->mask + 1);
    STATE_VALUE(stream, audience->next_cue);
    STATE_VALUE(stream, audience->played_cues);
    STATE_VALUE(stream, audience->overload);
    STATE_VALUE(stream, audience->timer_events);
    STATE_VALUE(stream, audience->deferrals);
    STATE_VALUE(stream, audience->interruptions);
    STATE_ARRAY(stream, audience->onsets, (size_t)BEHAVIOUR_COUNT * audience->period);
}
