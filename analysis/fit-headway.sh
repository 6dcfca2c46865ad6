#!/usr/bin/env bash
# Repeats the fit of the headway style's defaults: fit-headway.sh DATA_DIR OUT_DIR [OPTION...]
# DATA_DIR holds recordings/recordings.csv and trajectories/rimea16_band.csv; docs/validation.md
# describes both.
set -euo pipefail
data=${1:?name the folder of reference data} out=${2:?name a folder for the results}
PATH=${THRONG_BIN:+$THRONG_BIN:}$PATH

# The ranges keep to values with which walking also looks right: turns are not abrupt, people
# overtake, bodies stay apart, and a jam creeps on.
options=()
while read -r key start range; do
    options+=("--set=motion.$key=$start" "--fit=motion.$key=$range")
done <<END
pressing_room 0.244 0.18:0.28
pressing_speed 0.031 0:0.06
headway_time 0.6 0.5:0.75
standstill_gap 0.13 0.09:0.16
lane_width 0.7 0.62:0.78
anticipation 5.3 4:6.5
lead_gap 1 0.7:1.3
crowd_range 1.7 1.4:2
crowd_speed 2.1 1.8:2.5
crowd_limit 4.6 3.8:5.4
creep_speed 0.055 0.05:0.07
easing 0.47 0.35:0.6
caution 0.85 0.6:1.1
speed_lag 0.18 0.12:0.25
turn_strength 1.6 1.2:2
turn_range 0.37 0.3:0.45
turn_lag 0.33 0.3:0.42
dodge_strength 1.3 1:1.5
dodge_range 3.6 3:4.2
dodge_width 1.8 1.6:2.4
overtaking 0.35 0.3:0.5
wall_strength 3.5 2.6:4.2
wall_range 0.22 0.18:0.28
corner_clearance 0.3 0.25:0.35
push_rate 2.2 1.8:2.6
push_range 0.06 0.05:0.09
core_share 0.77 0.75:0.82
leader_share 0.9 0.8:1
insistence 2 1.2:2.8
END
crowdrun calibrate "$data/recordings/recordings.csv" "${options[@]}" \
    --criteria "$(dirname "$0")/../configs/walk/fit.csv" --data "$data" \
    --seeds 1:6 --evaluations 90 -o "$out" "${@:3}"
