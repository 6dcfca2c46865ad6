#!/usr/bin/env bash
# The figures of a trace of the usual length, and of one ten times as long: figures.sh WORK_DIR
set -euo pipefail
work=$1
bin=${THRONG_BIN:?run this through make bench}
configs=$(dirname "$0")/../../configs

# Prints the trace's bytes, the processor seconds (gnuplot's too) and the peak kilobytes.
draw() {
    "$bin/crowdrun" run "$configs/$1" --set "run.duration=$2" -o "$work/figures.h5" >/dev/null 2>&1
    /usr/bin/time -f '%U %S %M' -o "$work/cost" \
        "$bin/statsreport" figures "$work/figures.h5" -j 1 -o "$work/figures" >/dev/null 2>&1
    echo "$(stat -c %s "$work/figures.h5") $(awk '{ print $1 + $2, $3 }' "$work/cost")"
    rm -r "$work/figures.h5" "$work/figures"
}

for scenario in personality/city.ini village/mertola.ini audience/classroom.ini; do
    usual=$(draw $scenario 600)
    long=$(draw $scenario 6000)
    echo "$usual $long" | awk -v name=$scenario '{
        printf "figures of %s, traces of %.0f and %.0f MB: %.1f and %.1f s, %.1f times (at most 10); ",
            name, $1 / 1e6, $4 / 1e6, $2, $5, $5 / $2
        printf "%.0f and %.0f MB of memory (flat)\n", $3 * 1024 / 1e6, $6 * 1024 / 1e6 }'
done
