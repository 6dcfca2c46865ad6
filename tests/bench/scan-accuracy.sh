#!/usr/bin/env bash
# Measures how well rooms come back from synthetic scans of them: scan-accuracy.sh WORK_DIR
# It prints a line for each way of exporting them, and then what was missed.
set -euo pipefail
work=$1
bin=${THRONG_BIN:?run this through make bench}
accuracy=$bin/../tests/scan/accuracy
cd "$(dirname "$0")/../../configs/placement"
tables=(*/old.csv */new.csv)

echo "The shipped rooms"
for way in named,boxes,mesh named,legs,mesh boxes,mesh legs,mesh boxes,cloud boxes,cloud,2cm \
    boxes,sparse,2cm legs,cloud,2cm legs,seen,cluttered,cloud,2cm legs,seen,cluttered,sparse; do
    "$accuracy" "$work" $way "${tables[@]}"
done

echo "The shipped rooms, as crowdrun exports them"
number=0
for table in "${tables[@]}"; do
    folder=${table%/*} number=$((number + 1))
    rm -f "$work/placed.h5" "$work/$number.glb"
    "$bin/affectopt" place --people "$folder/people.csv" --from "$folder/old.csv" --to "$table" \
        --iterations 300 --trace "$work/placed.h5" >/dev/null 2>&1
    "$bin/crowdrun" export "$work/placed.h5" --to gltf -o "$work/$number.glb" >/dev/null 2>&1
done
"$accuracy" "$work" given "${tables[@]}"

# No rule was tuned on these seeds. Use seeds below 100 for that.
echo "Random rooms"
for way in named,legs,mesh legs,mesh boxes,sparse legs,sparse,2cm legs,seen,cluttered,cloud; do
    "$accuracy" "$work" $way 101:120
done
