// Who shows what: at the start, and as the timeline's cues come.
#include "base/order.h"
#include "models/audience/state.h"

#include <stdlib.h>

// A half goes up, even where the product of two doubles falls just short of it.
static uint32_t share_of(double share, uint32_t count)
{
    return (uint32_t)round(share * count + 1e-9);
}

static const MemberBehaviour *behaviour_shown(const Audience *audience,
                                              const AudienceMember *member)
{
    return member->is_showing ? &member->behaviour : &audience->map->others;
}

void cues_assign_behaviours(const Sim *sim, Audience *audience)
{
    const AudienceSettings *settings = sim->scenario->model_settings;
    const uint32_t count = sim->crowd.count;
    AudienceMember *members = audience->members;
    Random random = sim_random(sim, 0, DRAW_ORDER);
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t other = random_below(&random, i + 1);
        members[i].rank = members[other].rank;
        members[other].rank = i;
    }
    audience->showing = share_of(settings->share, count);
    for (AudienceMember *member = members; member < members + count; member++) {
        member->behaviour = audience->map->shown;
        member->is_showing = member->rank < audience->showing;
        target_aim(&member->target, behaviour_shown(audience, member), ALL_PARTS, 0, 0);
    }
}

static void redirect(const Sim *sim, Audience *audience, uint32_t index, unsigned parts,
                     uint32_t ticks)
{
    AudienceMember *member = &audience->members[index];
    BehaviourTarget target = member->target;
    metrics_accumulate(audience, member, sim->tick);
    target_aim(&target, behaviour_shown(audience, member), parts, sim->tick, ticks);
    // The timers start after the cues of time 0.
    if (sim->tick == 0)
        member->target = target;
    else
        timers_redirect(sim, audience, index, &target);
}

static void play_share(const Sim *sim, Audience *audience, const Cue *cue)
{
    uint64_t *keys = audience->keys;
    for (uint32_t i = 0; i < cue->who.count; i++) {
        const uint32_t index = who_member(&cue->who, i);
        keys[i] = (uint64_t)audience->members[index].rank << 32 | index;
    }
    qsort(keys, cue->who.count, sizeof *keys, order_u64);
    const uint32_t showing = share_of(cue->value, cue->who.count);
    for (uint32_t i = 0; i < cue->who.count; i++) {
        const uint32_t index = (uint32_t)keys[i];
        if (audience->members[index].is_showing == (i < showing))
            continue;
        audience->members[index].is_showing = i < showing;
        redirect(sim, audience, index, ALL_PARTS, cue->ticks);
    }
}

static void play_change(const Sim *sim, Audience *audience, const Cue *cue)
{
    for (uint32_t i = 0; i < cue->who.count; i++) {
        const uint32_t index = who_member(&cue->who, i);
        AudienceMember *member = &audience->members[index];
        unsigned parts = ALL_PARTS;
        if (!member->is_showing)
            member->behaviour = audience->map->others;
        member->is_showing = true;
        if (cue->parameter == SET_ATTITUDE)
            member->behaviour = audience->map->attitudes.items[(size_t)cue->value].behaviour;
        else
            parts = behaviour_set(&member->behaviour, cue->parameter, cue->value);
        redirect(sim, audience, index, parts, cue->ticks);
    }
}

static void emit(Sim *sim, const Cue *cue)
{
    const MemberSelection *who = &cue->who;
    const uint32_t ends[] = {who_member(who, 0), who_member(who, who->count - 1)};
    const Event event = {.kind = EVENT_CUE,
                         .detail = (uint16_t)cue->parameter,
                         .place = who->kind == WHO_ROWS ? (int32_t)(who->keys[0] >> 32) : NOWHERE,
                         .value = cue->value};
    sim_emit(sim, event, ends, who->kind == WHO_EVERYONE ? 0 : min_u32(who->count, 2));
}

static void play(Sim *sim, Audience *audience, const Cue *cue)
{
    if (cue->parameter == SET_SHARE)
        play_share(sim, audience, cue);
    else
        play_change(sim, audience, cue);
    emit(sim, cue);
    audience->played_cues++;
}

void cues_play(Sim *sim, Audience *audience)
{
    const Timeline *timeline = &audience->map->timeline;
    while (audience->next_cue < timeline->count &&
           timeline->cues[audience->next_cue].tick == sim->tick)
        play(sim, audience, &timeline->cues[audience->next_cue++]);
    for (size_t i = 0; i < sim->cues.count; i++) {
        if (sim->cues.items[i]->kind == ROW_OF_MODEL)
            play(sim, audience, sim->cues.items[i]->own);
    }
}
