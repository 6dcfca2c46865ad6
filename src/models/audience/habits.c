// How members differ in their posture.
#include "base/radix_sort.h"
#include "models/audience/state.h"

static const double USUAL_SPREAD = 0.4;

// The values are evenly spaced and only their order is drawn, so their mean is exactly 0.
static void spread_over(const Sim *sim, Audience *audience, BehaviourPart part, bool is_showing,
                        double spread)
{
    enum { MEMBER_BITS = 32 };
    uint32_t count = 0;
    for (uint32_t member = 0; member < sim->crowd.count; member++) {
        if (audience->members[member].is_showing != is_showing)
            continue;
        Random random = sim_random(sim, member, part == LEAN ? DRAW_LEAN : DRAW_OPENNESS);
        audience->keys[count++] =
            (uint64_t)random_below(&random, UINT32_MAX) << MEMBER_BITS | member;
    }
    radix_sort(audience->keys, count, MEMBER_BITS);
    for (uint32_t place = 0; place < count; place++)
        audience->habit[part][(uint32_t)audience->keys[place]] =
            (float)(spread * ((2.0 * place + 1) / count - 1));
}

void habits_draw(Sim *sim, Audience *audience)
{
    const AudienceSettings *settings = sim->scenario->model_settings;
    const double usual = sim->scenario->run.edition >= EDITION_0_3 ? USUAL_SPREAD : 0;
    const double spread = isnan(settings->posture_spread) ? usual : settings->posture_spread;
    for (BehaviourPart part = LEAN; spread > 0 && part <= OPENNESS; part++) {
        audience->habit[part] = POOL_NEW(&sim->pool, float, sim->crowd.count);
        spread_over(sim, audience, part, true, spread);
        spread_over(sim, audience, part, false, spread);
    }
}
