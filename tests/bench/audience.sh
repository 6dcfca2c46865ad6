#!/usr/bin/env bash
# The cost of an audience without a trace: audience.sh WORK_DIR
set -euo pipefail
work=$1
crowdrun=${THRONG_BIN:?run this through make bench}/crowdrun

printf '%s\n' '[run]' 'model = audience' 'duration = 600' '[audience]' 'attitude = critical' >"$work/hall.ini"
printf '%s\n' 'time,who,what,value,seconds' '0,everyone,attitude,bored,600' >"$work/fade.csv"
hall=("$crowdrun" run "$work/hall.ini" -j 1 --format csv)

instructions() {
    valgrind --tool=callgrind "--callgrind-out-file=$work/callgrind" "${hall[@]}" \
        --set crowd.agents=10000 "$@" >"$work/summary" 2>/dev/null
    awk '/^summary:/ { print $2 }' "$work/callgrind"
}

coarse=$(instructions)
events=$(awk -F, '$1 == "timer_events" { print $2 }' "$work/summary")
echo "audience of 10,000: $((coarse / events)) instructions a timer event, of $events"
echo "  instructions at dt 0.01: $((100 * $(instructions --set run.dt=0.01) / coarse))% of those at 0.1 (about the same)"
echo "  when nobody does anything: $((100 * $(instructions --set audience.attitude=neutral) / coarse))%"

# speed LABEL ARGUMENTS...: the median of five runs.
speed() {
    for _ in 1 2 3 4 5; do
        /usr/bin/time -f '%e %M' -o "$work/peak" "${hall[@]}" --set crowd.agents=100000 "${@:2}" >/dev/null 2>&1
        cat "$work/peak"
    done | sort -n | awk -v label="$1" '
        NR == 3 { printf "%s: %.0f times real time (at least 100), in %.0f MB\n", label, 600 / $1, $2 * 1024 / 1e6 }'
}

speed "audience of 100,000, critical"
speed "  at dt 0.01" --set run.dt=0.01
speed "  with everyone changing gradually throughout" --set "audience.timeline=$work/fade.csv"
