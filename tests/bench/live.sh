#!/usr/bin/env bash
# The time of a frame in a live session, and how long a cue waits: live.sh WORK_DIR
set -euo pipefail
work=$1
program=${THRONG_BIN:?run this through make bench}/../tests/bench/live_frames
configs=$(dirname "$0")/../../configs
[[ -x $program ]] || {
    echo "crowdview was not built, so live sessions are not measured"
    exit
}

# session SCENARIO CUE_ROW [SECTION.KEY=VALUE]... Mesa draws nothing, and OpenAL mixes for no device.
session() {
    printf '%s, live: ' "$1"
    GALLIUM_NOOP=1 LIBGL_ALWAYS_SOFTWARE=1 ALSOFT_DRIVERS=null \
        "$program" "$configs/$1" "$(mktemp -d -p "$work")" "$2" crowd.agents=1000 "${@:3}"
}

printf '%s\n' name,when,movement,pose,seconds,again_after 'greet,cue bell,carry on,waving,1,2' >"$work/bell.csv"
session personality/city.ini everyone,cue,bell,0.2 "crowd.behaviours=$work/bell.csv"
session audience/classroom.ini everyone,attitude,critical,1
