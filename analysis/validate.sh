#!/usr/bin/env bash
# Sets the default pedestrian style beside measured crowds: validate.sh OUT_DIR [DATA_DIR]
# Runs the experiments of configs/walk, and writes validation.csv, its table and the figures.
# DATA_DIR holds the recording uo-050-180-180.txt. The exit status is 1 if any result misses.
set -euo pipefail
out=${1:?name a folder for the results} data=${2:-}
here=$(cd "$(dirname "$0")" && pwd)
scenes=$here/../configs/walk
PATH=${THRONG_BIN:+$THRONG_BIN:}$PATH
export LC_ALL=C.UTF-8

# A folder from other settings or another version would be refused, so each starts afresh.
sweep() {
    rm -rf "${out:?}/$1"
    crowdrun sweep "$scenes/$1/$1.ini" -o "$out/$1" "${@:2}" >/dev/null
}

# judge RECIPE FILE...: adds the recipe's rows to the table.
judge() {
    (cd "$out" && awk -F, -f "$here/validation/rows.awk" -f "$here/validation/$1.awk" "${@:2}") \
        >>"$out/validation.csv"
}

compare_with_recording() {
    local reading=("$1" --from petrack --fps 16 --unit cm --geometry "$scenes/hermes/plan.wkt")
    local measuring=(--area "$scenes/hermes/area.wkt" --line "$scenes/hermes/line.wkt"
        --frames 211:800 --frame-step 5 --format csv)
    crowdrun export "${reading[@]}" --to people -o "$out/hermes-people.csv" >/dev/null
    sweep hermes --set "crowd.people=$out/hermes-people.csv"
    statsreport measure "${reading[@]}" "${measuring[@]}" --plot "$out/hermes.png" \
        --compare "$out/hermes/traces/run-000000.h5" >"$out/hermes-measured.csv"
    judge hermes hermes-measured.csv hermes/runs.csv
}

mkdir -p "$out"
echo "scene,quantity,mean,lowest,highest,reference,result" >"$out/validation.csv"
for scene in corridor door turn counterflow rimea-1 rimea-6 rimea-12; do
    sweep $scene
    judge $scene $scene/runs.csv
done
(cd "$out" && gnuplot -d "$here/validation/figure.gp")

recording=
for path in "$data"/{trajectories/,}uo-050-180-180.txt; do
    [[ -n $data && -f $path ]] && recording=$path
done
rm -rf "$out"/hermes "$out"/hermes{.png,-people.csv,-measured.csv}
[[ -z $recording ]] || compare_with_recording "$recording"

awk -F, '{ printf "%-28s %-26s %7s %7s %7s  %-26s %s\n", $1, $2, $3, $4, $5, $6, $7 }' \
    "$out/validation.csv"
echo
[[ -n $recording ]] ||
    echo "Skipped the real corridor: there is no uo-050-180-180.txt in ${data:-a data folder}."
echo "The table and the figures are in $out."
! grep -q ',MISSES$' "$out/validation.csv"
