#!/usr/bin/env bash
# The cost of a frame in crowdview, and its memory: viewer.sh WORK_DIR
set -euo pipefail
work=$1
bin=${THRONG_BIN:?run this through make bench}
configs=$(dirname "$0")/../../configs
[[ -x $bin/crowdview ]] || {
    echo "crowdview was not built, so it is not measured"
    exit
}

# profile FRAMES: the instructions outside the driver's libraries, and the draw calls. Mesa's driver
# that draws nothing keeps this quick; the C library's work for it still counts as ours.
profile() {
    GALLIUM_NOOP=1 valgrind --tool=callgrind --compress-strings=no --compress-pos=no \
        "--callgrind-out-file=$work/callgrind" "$bin/crowdview" "$work/view.h5" --png "$work/view.png" \
        --size 64x64 --time 50 --frames "$1" 2>/dev/null
    awk '/^ob=/ { ours = /crowdview|libhdf5|libm[.-]|libc[.-]/ }
        /^cfn=/ { is_draw = /=gl_draw(_indexed)?$/ }
        /^calls=/ { if (is_draw) draws += substr($1, 7); getline; next }
        /^[0-9]/ && ours { instructions += $2 }
        END { printf "%.0f %d\n", instructions, draws }' "$work/callgrind"
}

# The difference between two lengths of run leaves out the start.
frame_cost() {
    local agents short short_draws long long_draws
    agents=$("$bin/crowdrun" run "$configs/$2" --set "crowd.agents=$3" --set run.duration=53 --format csv \
        -o "$work/view.h5" 2>/dev/null | awk -F, '$1 == "agents" { print $2 }')
    read -r short short_draws < <(profile 10)
    read -r long long_draws < <(profile 40)
    echo "$1 of $agents: $(((long - short) / 30 / agents)) instructions an agent a frame (at most 10000)," \
        "$(((long_draws - short_draws) / 30)) draw calls"
}

frame_cost city personality/city.ini 1000
frame_cost city personality/city.ini 10000
frame_cost village village/mertola.ini 1000

for minutes in 10 100; do
    "$bin/crowdrun" run "$configs/personality/city.ini" --set run.duration=$((60 * minutes)) \
        -o "$work/view.h5" >/dev/null 2>&1
    /usr/bin/time -f %M -o "$work/peak" "$bin/crowdview" "$work/view.h5" --png "$work/view.png" --size 64x64 \
        --speed $((18 * minutes)) --frames 100 2>/dev/null
    echo "city of $minutes minutes, played to its end: $(awk '{ printf "%.0f", $1 * 1024 / 1e6 }' "$work/peak") MB"
done
