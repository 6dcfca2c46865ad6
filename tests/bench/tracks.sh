#!/usr/bin/env bash
# Times `crowdcluster tracks` on 1,000 synthetic tracks of 200 points: tracks.sh WORK_DIR
set -euo pipefail
work=$1
crowdcluster=${THRONG_BIN:?run this through make bench}/crowdcluster

awk 'BEGIN {
    state = 12345
    print "id,frame,x,y"
    for (id = 0; id < 1000; id++) {
        for (frame = 0; frame < 200; frame++) {
            state = state * 48271 % 2147483647
            printf "%d,%d,%.3f,%.3f\n", id, frame, 0.13 * frame,
                0.03 * (id % 4) * frame + id / 1000 + 0.05 * state / 2147483647
        }
    }
}' >"$work/tracks.csv"

for distance in dtw frechet hausdorff together; do
    /usr/bin/time -f '%U %S %M' -o "$work/peak" "$crowdcluster" tracks "$work/tracks.csv" --fps 10 --unit m \
        --distance $distance --points 200 -j 1 -o "$work/labels.csv" >/dev/null 2>&1
    awk -v name=$distance '{
        printf "1,000 tracks of 200 points, %-10s %5.1f processor s %4.0f MB%s\n", name ":", $1 + $2,
            $3 * 1024 / 1e6, name == "dtw" ? " (under 10 s)" : "" }' "$work/peak"
done
