#!/usr/bin/env bash
# Measures small traces, `statsreport measure` on a long trace, and a sweep of tiny runs that keeps
# its traces: traces.sh WORK_DIR
set -euo pipefail
work=$1
crowdrun=${THRONG_BIN:?run this through make bench}/crowdrun
city=$(dirname "$0")/../../configs/personality/city.ini
small=(--set trace.precision=0.001)

# report LABEL FORMAT AWK_EXPRESSION TARGET
report() { printf '%-62s %10s   %s\n' "$1" "$(awk "BEGIN { printf \"$2\", $3 }")" "${4:-}"; }

processor_seconds() {
    local TIMEFORMAT='%3U %3S'
    { time "$@" >/dev/null 2>&1; } 2>&1 | tr , . | awk '{ print $1 + $2 }'
}

median() { sort -g | awk '{ values[NR] = $1 } END { print values[int((NR + 1) / 2)] }'; }

rows_of() { "$crowdrun" info "$1" --format csv | awk -F, '$1 == "rows" { print $2 }'; }

# The run with and without a trace alternate, so that a busy spell falls on both.
report_tracing() {
    local ratio
    ratio=$(for _ in {1..21}; do
        rm -f "$work/city.h5"
        echo "$(processor_seconds "$crowdrun" run -j 1 "$city" -o "$work/city.h5" "${@:4}")" \
            "$(processor_seconds "$crowdrun" run -j 1 "$city")"
    done | awk '{ print $1 / $2 }' | median)
    report "city, $1: bytes a row of the whole file" %.2f "$(wc -c <"$work/city.h5") / $(rows_of "$work/city.h5")" "$2"
    report "  processor time, times that of the run without a trace" %.2f "$ratio" "$3"
}

report_measure() {
    local seconds
    seconds=$(for _ in {1..5}; do processor_seconds "$THRONG_BIN/statsreport" measure "${@:3}"; done | median)
    report "$1" %.0f "$seconds * 1e9 / $(rows_of "$3")" "$2"
}

report_tracing "ordinary trace" "" ""
report_tracing "compressed" "" "" --set trace.compress=true
report_tracing "small trace" "at most 3" "at most 1.25" "${small[@]}"

"$crowdrun" run "$city" --set run.duration=6000 -o "$work/long.h5" >/dev/null 2>&1
"$crowdrun" run "$city" --set run.duration=6000 "${small[@]}" -o "$work/long-small.h5" >/dev/null 2>&1
places=(--area 'POLYGON ((20 20, 70 20, 70 60, 20 60, 20 20))' --line 'LINESTRING (60 0, 60 90)')
report_measure "measure, 6 million rows: processor nanoseconds a row" "at most 40" "$work/long.h5"
report_measure "  with an area and a line" "at most 40" "$work/long.h5" "${places[@]}"
report_measure "  of a small trace" "" "$work/long-small.h5"
report_measure "  of a small trace, with an area and a line" "" "$work/long-small.h5" "${places[@]}"
rm "$work"/long*.h5

echo 'POLYGON ((0 0, 10 0, 10 10, 0 10, 0 0))' >"$work/room.wkt"
printf '%s\n' '[run]' 'duration = 1' '[world]' 'geometry = room.wkt' '[crowd]' 'agents = 2' \
    '[sweep]' 'run.model = basic, personality' 'seeds = 1:500' >"$work/traced.ini"
seconds=$(for round in {1..5}; do
    processor_seconds "$crowdrun" sweep -j 1 "$work/traced.ini" -o "$work/traced-$round"
done | median)
report "1,000 tiny runs with traces: processor milliseconds each" %.2f "$seconds" "at most 1.5"
rm -r "$work"/traced-*
