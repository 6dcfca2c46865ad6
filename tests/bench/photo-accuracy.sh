#!/usr/bin/env bash
# Measures `affectopt people` where the truth is known: photo-accuracy.sh WORK_DIR
# The method was tuned on the skeletons of seeds 1 to 100, and on the rooms of seeds 1 and 2.
set -euo pipefail
work=$1/photo-accuracy
here=$(dirname "$0")
mkdir -p "$work"

echo "Projected skeletons"
"${THRONG_BIN:?run this through make bench}/../tests/bench/lift_skeletons" 1001

echo "Rendered rooms, with the built-in people"
status=0
"$here/photo_scenes.sh" "$work/built-in" "11 12" || status=$?
if ((status == 69)); then
    echo "The viewer or the pose models are missing, so pictures are not measured"
    exit 0
fi
((status == 0))

models=${DATA:-$here/../../../shared/data}/models
if [[ -f $models/quaternius_men_Casual.glb ]]; then
    echo "Rendered rooms, with rigged characters"
    models=$(realpath "$models")
    printf '%s\n' character,file "man,$models/quaternius_men_Casual.glb" \
        "woman,$models/quaternius_women_Suit.glb" >"$work/cast.csv"
    "$here/photo_scenes.sh" "$work/rigged" 13 "" "$work/cast.csv"
else
    echo "DATA has no rigged characters, so they are not measured"
fi
