#!/usr/bin/env bash
# The cost of Mértola's historical population, and how memory grows: village.sh WORK_DIR
set -euo pipefail
work=$1
crowdrun=${THRONG_BIN:?run this through make bench}/crowdrun
mertola=$(dirname "$0")/../../configs/village/mertola.ini

last() { awk -F, -v name="$1" '$1 == name { printf "%.0f", $2 * '"${2:-1}"' }' "$work/summary"; }

for citizens in 100 2500; do
    valgrind --tool=callgrind "--callgrind-out-file=$work/callgrind" "$crowdrun" run "$mertola" -j 1 \
        --set crowd.agents=$citizens --format csv --set run.duration=$((citizens > 100 ? 600 : 3600)) \
        >"$work/summary" 2>/dev/null
    echo "village of $citizens: $(($(awk '/^summary:/ { print $2 }' "$work/callgrind") / $(last agent_steps)))" \
        "instructions an agent-step (at most 3000)"
done

# One citizen to 10 square metres of an open square.
memory() {
    awk -v n="$1" 'BEGIN { s = sqrt(10 * n); printf "POLYGON ((0 0, %g 0, %g %g, 0 %g, 0 0))\n", s, s, s, s }' \
        >"$work/square.wkt"
    printf '%s\n' '[run]' 'model = village' 'dt = 0.25' "duration = $2" '[world]' 'geometry = square.wkt' \
        "waypoint_count = $(($1 / 100))" '[crowd]' "agents = $1" >"$work/square.ini"
    /usr/bin/time -f %M -o "$work/peak" "$crowdrun" run "$work/square.ini" --format csv >"$work/summary" 2>/dev/null
    echo "  $1 citizens for $2 s: $(last acquaintances "$1 / 2") acquainted pairs," \
        "$(awk '{ printf "%.1f", $1 * 1024 / 1e6 }' "$work/peak") MB"
}

memory 2500 600
memory 2500 7200
memory 25000 600
