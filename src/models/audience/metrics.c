// What was asked against what was achieved, and how far the members are out of step.
#include "models/audience/state.h"
#include "models/audience/values.h"

// Each behaviour has an asked and an achieved share, in that order, before these.
enum {
    WORST_ERROR = 2 * BEHAVIOUR_COUNT,
    SYNCHRONY,
    SHOWING,
    SCALED,
    CUES,
    TIMER_EVENTS,
    DEFERRALS,
    INTERRUPTIONS
};
const MetricInfo AUDIENCE_METRICS[] = {
    {"gaze_asked", "Looking away, asked", "share",
     "The share of the run for which a member was asked to look away, as a mean over members. A "
     "mix that cannot be played is scaled down first."},
    {"gaze_achieved", "Looking away, achieved", "share",
     "The share of the run for which a member did look away, as a mean over members."},
    {"head_asked", "Head movement, asked", "share",
     "The share of the run for which a member was asked to nod or to shake their head."},
    {"head_achieved", "Head movement, achieved", "share",
     "The share of the run for which a member did so."},
    {"face_asked", "Expression, asked", "share",
     "The share of the run for which a member was asked to smile or to frown."},
    {"face_achieved", "Expression, achieved", "share",
     "The share of the run for which a member did so."},
    {"worst_share_error", "Worst error of a share", "share",
     "The largest difference between an asked and an achieved share, for any member and "
     "behaviour."},
    {"synchrony", "Synchrony", "0 to 1",
     "How closely the starts of behaviours gather at one point of the period (their mean resultant "
     "length). It is 1 when all are in step, and about 1/√N when N members are out of step."},
    {"showing", "Showing the attitude", "people", "The number of members within audience.share."},
    {"scaled_members", "Members scaled", "people",
     "The number of members whose mix of behaviours ever had to be scaled down."},
    {"cues", "Cues", "count",
     "The number of cues that were played, from the timeline or from a tutor."},
    {"timer_events", "Timer events", "count",
     "The number of times that a member's timer fired. The cost of a run follows this number."},
    {"deferrals", "Deferrals", "count",
     "The number of times that looking away and a head movement clashed, so that one had to wait."},
    {"interruptions", "Interruptions", "count",
     "The number of times that a behaviour had waited up to the threshold, and interrupted the "
     "other."},
    {0},
};

void metrics_accumulate(Audience *audience, AudienceMember *member, uint32_t now)
{
    const double rounding = 1e-9;
    if (now == member->changed)
        return;
    for (BehaviourPart part = GAZE; part <= FACE; part++)
        member->asked[part] += target_total(&member->target, part, member->changed, now);
    const double peak = target_peak(&member->target, member->changed, now);
    Overload *overload = &audience->overload;
    if (peak > 1 + rounding) {
        overload->members += !member->was_scaled;
        member->was_scaled = true;
        if (peak > overload->peak)
            *overload = (Overload){overload->members, peak, member->changed};
    }
    member->changed = now;
}

static double asked_share(const Sim *sim, uint32_t member, BehaviourPart part)
{
    const Audience *audience = sim->state;
    return ratio(audience->members[member].asked[part], audience->members[member].changed);
}

static double achieved_share(const Sim *sim, uint32_t member, BehaviourPart part)
{
    const Audience *audience = sim->state;
    return ratio(timers_played(&audience->timers[member], part, sim->tick), sim->tick);
}

void metrics_close(Sim *sim, Audience *audience)
{
    static const uint16_t DETAILS[BEHAVIOUR_COUNT] = {DETAIL_GAZE, SET_HEAD, SET_FACE};
    for (uint32_t member = 0; member < sim->crowd.count; member++) {
        metrics_accumulate(audience, &audience->members[member], sim->tick);
        for (BehaviourPart part = GAZE; part <= FACE; part++) {
            Event event = {.kind = EVENT_ASKED,
                           .detail = DETAILS[part],
                           .place = NOWHERE,
                           .value = asked_share(sim, member, part)};
            sim_emit(sim, event, &member, 1);
            event.kind = EVENT_ACHIEVED;
            event.value = achieved_share(sim, member, part);
            sim_emit(sim, event, &member, 1);
        }
    }
    const Overload *overload = &audience->overload;
    if (overload->members > 0)
        text_print(
            &sim->message,
            "warning: gaze_away and head_share cannot play together, yet add up to as much "
            "as %.4g (set at %g s); both were scaled down to a sum of 1 for %u of the members\n",
            overload->peak, sim_seconds(sim, overload->since), overload->members);
}

// The length of the mean of unit vectors, one for each start, at its angle within the period.
static double synchrony(const Audience *audience)
{
    double length = 0;
    double starts = 0;
    for (BehaviourPart part = GAZE; part <= FACE; part++) {
        double x = 0;
        double y = 0;
        for (size_t tick = 0; tick < audience->period; tick++) {
            const double count = (double)audience->onsets[tick * BEHAVIOUR_COUNT + part];
            const double degrees = 360 * (double)tick / audience->period;
            x += count * portable_sine(degrees + 90);
            y += count * portable_sine(degrees);
            starts += count;
        }
        length += sqrt(x * x + y * y);
    }
    return ratio(length, starts);
}

void metrics_measure(const Sim *sim, double *values)
{
    const Audience *audience = sim->state;
    const uint32_t count = sim->crowd.count;
    values[WORST_ERROR] = NAN;
    for (BehaviourPart part = GAZE; part <= FACE; part++) {
        double asked_sum = 0;
        double achieved_sum = 0;
        for (uint32_t member = 0; member < count; member++) {
            const double asked = asked_share(sim, member, part);
            const double achieved = achieved_share(sim, member, part);
            asked_sum += asked;
            achieved_sum += achieved;
            values[WORST_ERROR] = fmax(values[WORST_ERROR], fabs(achieved - asked));
        }
        // Nine places, so that a sum's rounding does not show in a share such as 0.1.
        values[2 * (size_t)part] = round(asked_sum / count * 1e9) / 1e9;
        values[2 * (size_t)part + 1] = round(achieved_sum / count * 1e9) / 1e9;
    }
    values[SYNCHRONY] = synchrony(audience);
    values[SHOWING] = audience->showing;
    values[SCALED] = audience->overload.members;
    values[CUES] = (double)audience->played_cues;
    values[TIMER_EVENTS] = (double)audience->timer_events;
    values[DEFERRALS] = (double)audience->deferrals;
    values[INTERRUPTIONS] = (double)audience->interruptions;
}
