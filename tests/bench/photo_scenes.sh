#!/usr/bin/env bash
# Renders the shipped rooms, finds their people in the pictures, and prints the errors as CSV:
# photo_scenes.sh WORK_DIR "SEED..." ["FOLDER/ROOM..." [CAST.csv]]
# The seed arranges the people, and picks the corners of the room in which two cameras stand.
set -euo pipefail
work=$1 seeds=$2 rooms=${3:-$(echo {home,cafe,office,park,ward}/{old,new})} cast=${4:-}
bin=${THRONG_BIN:?run this through make bench}
here=$(dirname "$0")
configs=$here/../../configs/placement
mkdir -p "$work"

with_camera() { awk -F, -f "$here/photo_camera.awk" "$@"; }

# score PICTURE CAMERA TRUTH.csv
score() {
    local status=0
    "$bin/affectopt" people "$1.png" --marks "$1-marks.csv" -o "$1-found.csv" \
        --keypoints "$1-points.csv" >/dev/null 2>"$work/messages" || status=$?
    if ((status == 65)) && grep -qi nobody "$work/messages"; then
        echo id | tee "$1-found.csv" >"$1-points.csv"
    elif ((status != 0)); then
        cat "$work/messages" >&2
        exit "$status"
    fi
    with_camera -f "$here/photo_match.awk" -v camera="$2" -v picture="${1##*/}" "$3" \
        "$1-points.csv" "$1-found.csv"
}

for seed in $seeds; do
    for room in $rooms; do
        folder=$configs/${room%/*} scene=$work/${room/\//-}-$seed
        "$bin/affectopt" place --people "$folder/people.csv" --from "$folder/old.csv" \
            --to "$configs/$room.csv" --method anneal --seed "$seed" -o "$scene.csv" \
            --trace "$scene.h5" >/dev/null 2>&1
        corner=$seed
        for height in 1.6 2.4; do
            picture=$scene-$height
            camera=$(with_camera -f "$here/photo_setup.awk" -v corner="$corner" -v height="$height" \
                -v marks="$picture-marks.csv" "$configs/$room.csv" "$scene.csv")
            "$bin/crowdview" "$scene.h5" --png "$picture.png" --size 1280x960 --camera "at:$camera" \
                --look-seed "$seed" ${cast:+--characters "$cast"} >/dev/null
            score "$picture" "$camera" "$scene.csv"
            corner=$((corner + 2))
        done
    done
done >"$work/people.csv"
awk -F, -f "$here/photo_summary.awk" "$work/people.csv"
