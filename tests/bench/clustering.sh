#!/usr/bin/env bash
# Times `crowdcluster tree` on synthetic uniform points, beside fastcluster: clustering.sh WORK_DIR
set -euo pipefail
work=$1
crowdcluster=${THRONG_BIN:?run this through make bench}/crowdcluster
python=/usr/bin/python3 # Debian's, which sees python3-fastcluster

points() {
    awk -v n="$1" 'BEGIN {
        state = 12345
        print "O,C,E,A,N"
        for (i = 0; i < 5 * n; i++) {
            state = state * 48271 % 2147483647
            printf "%.6f%s", state / 2147483647, i % 5 == 4 ? "\n" : ","
        }
    }' >"$work/points.csv"
}

# ours LINKAGE METRIC: sets `seconds` and `megabytes`, for the whole command.
ours() {
    local start=$EPOCHREALTIME
    /usr/bin/time -f %M -o "$work/peak" "$crowdcluster" tree "$work/points.csv" --linkage "$1" \
        --metric "$2" --no-scores -j 1 --format csv >"$work/summary" 2>/dev/null
    seconds=$(awk "BEGIN { print ${EPOCHREALTIME/,/.} - ${start/,/.} }")
    megabytes=$(awk '{ print $1 * 1024 / 1e6 }' "$work/peak")
}

# theirs LINKAGE METRIC: the seconds of the fastest routine, without reading, and its sum of heights.
theirs() {
    OMP_NUM_THREADS=1 $python - "$work/points.csv" "$1" "$2" <<'PYTHON'
import sys, time, fastcluster, numpy
points, linkage, metric = numpy.loadtxt(sys.argv[1], delimiter=",", skiprows=1), *sys.argv[2:]
def on_unit_vectors():
    units = points / numpy.linalg.norm(points, axis=1)[:, None]
    merges = fastcluster.linkage_vector(units, linkage, "sqeuclidean")
    merges[:, 2] /= 2
    return merges
routines = [lambda: fastcluster.linkage(points, linkage, metric)]
if linkage in ("single", "ward"):
    routines.append(lambda: fastcluster.linkage_vector(points, linkage, metric))
if linkage == "single":
    routines.append(on_unit_vectors)
results = []
for routine in routines:
    start = time.perf_counter()
    merges = routine()
    results.append((time.perf_counter() - start, merges[:, 2].sum()))
print(*min(results))
PYTHON
}

methods=("single cosine" "complete cosine" "average cosine" "ward euclidean")
points 20000
for method in "${methods[@]}"; do
    read -r linkage metric <<<"$method"
    ours "$linkage" "$metric"
    printf '20,000 points, %-16s %6.2f s %5.0f MB (under 50)' "$method:" "$seconds" "$megabytes"
    if $python -c 'import fastcluster' 2>/dev/null; then
        theirs "$linkage" "$metric" | awk -v ours="$seconds" \
            -v sum="$(awk -F, '$1 == "sum_heights" { print $2 }' "$work/summary")" '{
            printf "   fastcluster %.2f s: %.1f times (at least 3); heights differ by %.0e\n",
                $1, $1 / ours, sum / $2 - 1 }'
    else
        echo "   python3-fastcluster is not installed, so it is not compared"
    fi
done
points 100000
for method in "${methods[@]}" "average euclidean"; do
    read -r linkage metric <<<"$method"
    ours "$linkage" "$metric"
    printf '100,000 points, %-18s %6.2f s %5.0f MB\n' "$method:" "$seconds" "$megabytes"
done
