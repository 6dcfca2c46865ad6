#!/usr/bin/env bash
# Times `affectopt people` on a rendered picture of four people: photos.sh WORK_DIR
set -euo pipefail
work=$1
bin=${THRONG_BIN:?run this through make bench}
home=$(dirname "$0")/../../configs/placement/home

if [[ ! -x $bin/crowdview || ! -x $bin/affectopt-detect || ! -f ${THRONG_MODELS:-$bin/../models}/NOTICE ]]; then
    echo "Photographs are not timed: that needs crowdview and make models"
    exit 0
fi

head -n 5 "$home/people.csv" >"$work/four.csv"
"$bin/affectopt" place --people "$work/four.csv" --from "$home/old.csv" --to "$home/old.csv" \
    --method anneal --trace "$work/four.h5" >/dev/null 2>&1

for size in 1920x1080 4032x2268; do
    "$bin/crowdview" "$work/four.h5" --png "$work/four.png" --size $size --camera at:0.6,5,1.9,325,-18,60 2>/dev/null
    for _ in 1 2 3; do
        rm -f "$work/seen.csv"
        /usr/bin/time -f '%e %U %S %M' -o "$work/time" \
            "$bin/affectopt" people "$work/four.png" -o "$work/seen.csv" >/dev/null 2>&1
        cat "$work/time"
    done | sort -n | sed -n 2p >"$work/median"
    awk -v size=$size -v found=$(($(wc -l <"$work/seen.csv") - 1)) '{
        printf "people, a %s PNG: %d of 4 found in %.2f s (under 2), %.2f processor seconds, %.0f MB\n",
            size, found, $1, $2 + $3, $4 * 1024 / 1e6
    }' "$work/median"
done
