// The keys of the headway style, which are typed under [motion].
#ifndef THRONG_ENGINE_LOCOMOTION_HEADWAY_SETTINGS_H
#define THRONG_ENGINE_LOCOMOTION_HEADWAY_SETTINGS_H

#include "base/config/key.h"

// m. The most that wall_range may be.
#define LONGEST_WALL_RANGE 0.5

typedef struct {
    double urgency, pressing_speed, pressing_room;
    double headway_time, standstill_gap, lane_width, anticipation, lead_gap;
    double crowd_range, crowd_speed, crowd_limit;
    double creep_speed, easing, caution, speed_lag;
    double turn_strength, turn_range, dodge_strength, dodge_range, dodge_width, overtaking;
    double wall_strength, wall_range, corner_clearance, turn_lag;
    double push_rate, push_range, leader_share, insistence, core_share;
} HeadwaySettings;

extern const Section HEADWAY_SECTION;

#endif
