#!/usr/bin/env bash
# Measures `affectopt room` on a synthetic cloud of five million points, and how often it finds
# the up axis and the unit: scans.sh WORK_DIR
set -euo pipefail
work=$1
affectopt=${THRONG_BIN:?run this through make bench}/affectopt

for encoding in binary ascii; do
    "$THRONG_BIN/../tests/bench/write_cloud" 5000000 $encoding >"$work/cloud.ply"
    /usr/bin/time -f '%e %U %S %M' -o "$work/time" "$affectopt" room "$work/cloud.ply" \
        -o "$work/room.csv" --format csv >"$work/summary" 2>"$work/messages"
    awk -v encoding=$encoding -v bytes="$(wc -c <"$work/cloud.ply")" -F '[ ,]' '
        NR == FNR { value[$1] = $2; next }
        {
            printf "room, five million points, %s, %.0f MB: %.1f s (under 10), ", encoding, bytes / 1e6, $1
            printf "%.1f processor s, peak %.0f MB (under 1000); ", $2 + $3, $4 * 1024 / 1e6
            printf "floor %.1f m2 of 44.5, %d pieces of 6\n", value["floor_area"], value["pieces"]
        }' "$work/summary" "$work/time"
    rm "$work/cloud.ply"
done

"$THRONG_BIN/../tests/bench/upright_rates"
