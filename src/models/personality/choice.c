// Choosing the next waypoint: the paper's section III-C.
#include "models/personality/state.h"

// The paper gives its curve only as a figure: exponential, from 1 for the newest visit down to 0.
double choice_decay(const PersonalitySettings *settings, uint32_t place)
{
    const double fraction = (double)place / settings->history;
    const double rate = settings->decay_rate;
    if (rate < 1e-6)
        return 1 - fraction;
    const double floor = portable_exp(-rate);
    return (portable_exp(-rate * fraction) - floor) / (1 - floor);
}

void choice_start(Sim *sim, Society *society)
{
    const PersonalitySettings *settings = society->settings;
    for (uint32_t i = 0; i < settings->history; i++)
        society->decay[i] = choice_decay(settings, i);
    society->weights = POOL_NEW(&sim->pool, double, society->waypoints->list.count);
}

static double weight_of(const Society *society, uint32_t agent, uint32_t waypoint)
{
    const Person *person = &society->people[agent];
    const double attractiveness = society->waypoints->list.items[waypoint].attractiveness;
    for (uint32_t i = 0; i < min_u32(person->visit_count, society->settings->history); i++) {
        if (visits_of(society, agent)[i] == waypoint)
            return attractiveness * (1 - society->decay[i]);
    }
    return attractiveness;
}

// The options are the neighbours of `here`, or every waypoint but `here`.
static uint32_t option_at(const Society *society, uint32_t here, bool among_all, uint32_t index)
{
    return among_all ? index + (index >= here)
                     : society->waypoints->list.items[here].neighbours.items[index];
}

uint32_t choice_next_waypoint(Sim *sim, Society *society, const Party *party)
{
    const uint32_t leader = party->members[0];
    const Person *person = &society->people[leader];
    const uint16_t *visits = visits_of(society, leader);
    // After giving up, it chooses again from where it last was.
    const uint32_t here = person->visit_count > 0 ? visits[0] : person->target;
    Random random = sim_random(sim, leader, DRAW_CHOICE);
    const bool among_all = random_uniform(&random) < traits_of(society, leader)[TRAIT_O] &&
                           society->settings->exploration;
    const size_t count = among_all ? society->waypoints->list.count - 1
                                   : society->waypoints->list.items[here].neighbours.count;
    for (uint32_t i = 0; i < count; i++)
        society->weights[i] = weight_of(society, leader, option_at(society, here, among_all, i));
    const uint32_t chosen =
        count == 0 ? here
                   : option_at(society, here, among_all,
                               (uint32_t)random_weighted(&random, society->weights, count));

    society->tally.choices++;
    society->tally.random_choices += among_all;
    society->tally.backtracks += person->visit_count > 1 && chosen == visits[1];
    sim_emit(sim,
             (Event){.kind = EVENT_CHOOSE,
                     .detail = among_all ? DETAIL_RANDOM : DETAIL_GREEDY,
                     .place = (int32_t)chosen},
             party->members, party->count);
    return chosen;
}
