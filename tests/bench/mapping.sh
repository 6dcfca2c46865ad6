#!/usr/bin/env bash
# The cost of starting a run on a large site, and of roaming there: mapping.sh WORK_DIR
set -euo pipefail
work=$1
crowdrun=${THRONG_BIN:?run this through make bench}/crowdrun

printf '%s\n' '[run]' 'model = personality' 'duration = 0.1' '[world]' 'geometry = town.wkt' \
    '[crowd]' 'agents = 100' >"$work/roam.ini"
printf '%s\n' '[run]' 'model = walk' 'duration = 0.1' '[world]' 'geometry = town.wkt' \
    '[crowd]' 'agents = 100' '[walk]' 'exit = exit.wkt' >"$work/leave.ini"
echo 'POLYGON ((0 1, 5 1, 5 5, 0 5, 0 1))' >"$work/exit.wkt"

# cost SCENARIO ARGUMENTS...: of the cheaper of two runs.
cost() {
    for _ in 1 2; do
        /usr/bin/time -f '%U %S %M' -o "$work/cost" "$crowdrun" run "$work/$1" -j 1 "${@:2}" >/dev/null 2>&1
        awk '{ printf "%.2f CPU s, %.0f MB\n", $1 + $2, $3 * 1024 / 1e6 }' "$work/cost"
    done | sort -n | sed -n 1p
}

# start KIND SIDE [VERTICES]
start() {
    "$(dirname "$0")/town.sh" "$@" >"$work/town.wkt"
    echo "$1 town of $(($2 * $2)) buildings: with made waypoints $(cost roam.ini);" \
        "with quickest routing $(cost leave.ini)"
}

roam() {
    echo "  5,000 people with personalities for 5 minutes:" \
        "$(cost roam.ini --set crowd.agents=5000 --set run.duration=300)"
}

echo "The start of a run on 10,000 buildings should take at most 2 CPU s."
start jittered 25
start jittered 50
start jittered 100
roam
start touching 100
start aligned 100
roam
start round 100 98
