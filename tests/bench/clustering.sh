#!/usr/bin/env bash
# Times `crowdcluster tree` on synthetic uniform points, beside fastcluster: clustering.sh WORK_DIR
set -euo pipefail
work=$1
crowdcluster=${THRONG_BIN:?run this through make bench}/crowdcluster
python=/usr/bin/python3 # Debian's, which sees python3-fastcluster

# points ROWS COLUMNS
points() {
    awk -v n="$1" -v columns="$2" 'BEGIN {
        state = 12345
        for (i = 1; i <= columns; i++) printf "v%d%s", i, i == columns ? "\n" : ","
        for (i = 0; i < columns * n; i++) {
            state = state * 48271 % 2147483647
            printf "%.6f%s", state / 2147483647, (i + 1) % columns == 0 ? "\n" : ","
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

# theirs LINKAGE METRIC ROUNDS: the least seconds of the fastest routine, without reading, and its
# sum of heights. fastcluster is given unit vectors too, where that is quicker or the only way.
theirs() {
    OMP_NUM_THREADS=1 $python - "$work/points.csv" "$@" <<'PYTHON'
import sys, time, fastcluster, numpy
points, linkage, metric, rounds = numpy.loadtxt(sys.argv[1], delimiter=",", skiprows=1), *sys.argv[2:]
is_angle = metric in ("cosine", "correlation")
def on_unit_vectors(cluster):
    centred = points - points.mean(axis=1)[:, None] if metric == "correlation" else points
    units = centred / numpy.linalg.norm(centred, axis=1)[:, None]
    if linkage == "ward":
        return cluster(units, linkage)
    merges = cluster(units, linkage, "sqeuclidean")
    merges[:, 2] /= 2
    return merges
def on_points(cluster):
    return cluster(points, linkage, metric.replace("manhattan", "cityblock"))
def timed(way, cluster):
    start = time.perf_counter()
    merges = way(cluster)
    return time.perf_counter() - start, merges[:, 2].sum()
ways = [on_unit_vectors] * is_angle + [on_points] * (not is_angle or linkage != "ward")
clusters = [fastcluster.linkage] + [fastcluster.linkage_vector] * (linkage in ("single", "ward"))
print(*min(timed(way, cluster) for way in ways for cluster in clusters for _ in range(int(rounds))))
PYTHON
}

has_fastcluster() {
    $python -c 'import fastcluster' 2>/dev/null
}

# Every linkage and metric on 3,000 rows, each at the best of three runs.
race_every_method() {
    local columns linkage metric least
    echo "3,000 points: ms, and times as fast as fastcluster (at least 1.5)"
    for columns in 2 8 32 128; do
        points 3000 "$columns"
        for linkage in single complete average ward; do
            printf '  %3d columns, %-9s' "$columns" "$linkage:"
            for metric in euclidean cosine correlation manhattan; do
                [[ $linkage == ward && $metric == manhattan ]] && continue
                least=$(for _ in 1 2 3; do
                    ours "$linkage" "$metric"
                    echo "$seconds"
                done | sort -g | sed -n 1p)
                theirs "$linkage" "$metric" 3 | awk -v ours="$least" -v metric="$metric" '{
                    printf "   %s %3.0f %4.1f", metric, 1000 * ours, $1 / ours }'
            done
            echo
        done
    done
}

if has_fastcluster; then
    race_every_method
fi
methods=("single cosine" "complete cosine" "average cosine" "ward euclidean")
points 20000 5
for method in "${methods[@]}"; do
    read -r linkage metric <<<"$method"
    ours "$linkage" "$metric"
    printf '20,000 points, %-16s %6.2f s %5.0f MB (under 50)' "$method:" "$seconds" "$megabytes"
    if has_fastcluster; then
        theirs "$linkage" "$metric" 1 | awk -v ours="$seconds" \
            -v sum="$(awk -F, '$1 == "sum_heights" { print $2 }' "$work/summary")" '{
            printf "   fastcluster %.2f s: %.1f times (at least 3); heights differ by %.0e\n",
                $1, $1 / ours, sum / $2 - 1 }'
    else
        echo "   python3-fastcluster is not installed, so it is not compared"
    fi
done
points 100000 5
for method in "${methods[@]}" "average euclidean"; do
    read -r linkage metric <<<"$method"
    ours "$linkage" "$metric"
    printf '100,000 points, %-18s %6.2f s %5.0f MB\n' "$method:" "$seconds" "$megabytes"
done
for rows in 10000 20000 40000; do
    points "$rows" 25
    for method in "${methods[@]}" "average euclidean"; do
        read -r linkage metric <<<"$method"
        ours "$linkage" "$metric"
        printf '%d points of 25 columns, %-18s %6.2f s %5.0f MB\n' "$rows" "$method:" "$seconds" "$megabytes"
    done
done
