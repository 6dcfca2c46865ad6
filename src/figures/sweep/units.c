#include "figures/sweep/units.h"

#include "base/memory.h"

#include <string.h>

// Each list has a space on both sides of every name.
static const struct {
    const char *unit, *metrics;
} UNITS[] = {
    {"s", " simulated_time evacuation_time travel_time group_lifetime longest_block observer_time "
          "longest_wait "},
    {"m", " distance nearest_neighbour_distance slot_error nearest_approach "},
    {"m/s", " mean_speed progress walking_speed area_speed "},
    {"1/m²", " density max_density "},
    {"1/s", " flow "},
    {"1/(m s)", " specific_flow "},
    {"1/min", " expression_rate "},
    {"bits", " visit_entropy "},
    {"affect × s", " affect_exposure "},
    {"people",
     " agents arrived group_size citizens acquaintances showing scaled_members crossings "},
    {"tokens", " units_traded ledger_error "},
    {"count", " agent_steps groups_formed expression_variety give_ups fired meetings trades "
              "trades_failed talks talks_refused meetings_abandoned work_shifts states_seen cues "
              "timer_events deferrals interruptions "},
    {"share", " overlaps time_in_groups time_in_file waypoint_coverage backtracking random_choices "
              "time_at_stops hungry_share lonely_share ran_out_share known_share "
              "network_largest_share space_used space_evenness gaze_asked gaze_achieved head_asked "
              "head_achieved face_asked face_achieved worst_share_error "},
    {"cosine", " group_similarity chance_similarity "},
    {"0 to 1", " affect_met affect_fired affect_peak scene_affect mood_valence mood_arousal "
               "network_clustering synchrony "},
    {"points", " mean_energy mean_bonding "},
    {"ratio", " mood_movement "},
    {"", " arousal_bonding_r "},
};

const char *metric_unit(const char *name)
{
    const size_t length = strlen(name);
    for (size_t i = 0; i < COUNT_OF(UNITS) && length > 0; i++) {
        for (const char *at = UNITS[i].metrics; (at = strstr(at + 1, name)) != NULL;) {
            if (at[-1] == ' ' && at[length] == ' ')
                return UNITS[i].unit;
        }
    }
    return NULL;
}
