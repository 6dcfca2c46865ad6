#!/usr/bin/env bash
# Measures whole commands: run.sh [instructions] [evacuation] [speed] [threads] [tracing] [memory] [statistics] [sweeps]
# [factorial] [clustering] [tracks] [synthesis] [placement] [scans] [scan-accuracy] [mapping] [start-up] [village] [audience] [behaviours]
# [viewer] [live] [figures] [arm] [photos] [photo-accuracy] [traces]
# docs/performance.md explains each figure. Nothing here passes or fails.
set -euo pipefail
here=$(dirname "$0")
crowdrun=${THRONG_BIN:?run this through make bench}/crowdrun
city=$here/../../configs/personality/city.ini
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

for tool in valgrind /usr/bin/time; do
    command -v $tool >/dev/null || {
        echo "make bench needs $tool: install the packages valgrind and time" >&2
        exit 69
    }
done

crossing() {
    [[ -d $work/$1 ]] || "$here/crossing.sh" "$1" "$work/$1"
    echo "$work/$1/crossing.ini"
}

# A quantity from the summary of the last run.
last() { awk -F, -v name="$1" '$1 == name { print $2 }' "$work/summary"; }

# report LABEL FORMAT AWK_EXPRESSION TARGET
report() { printf '%-62s %10s   %s\n' "$1" "$(awk "BEGIN { printf \"$2\", $3 }")" "${4:-}"; }

run() { "${wrapper[@]}" "$crowdrun" run --format csv "$@" >"$work/summary" 2>"$work/messages"; }
wrapper=()

instructions_a_step() {
    local wrapper=(valgrind --tool=callgrind "--callgrind-out-file=$work/callgrind")
    run -j 1 "$@"
    echo "$(awk '/^summary:/ { print $2 }' "$work/callgrind") / $(last agent_steps)"
}

megabytes() {
    local wrapper=(/usr/bin/time -f %M -o "$work/peak")
    run "$@"
    echo "$(cat "$work/peak") * 1024 / 1e6"
}

microseconds() {
    rm -f "$work/trace.h5"
    local start=${EPOCHREALTIME/[.,]/}
    run "$@"
    echo $((${EPOCHREALTIME/[.,]/} - start))
}

processor_microseconds() {
    local wrapper=(/usr/bin/time -f '%U %S' -o "$work/seconds")
    run "$@"
    awk '{ printf "%.0f\n", 1e6 * ($1 + $2) }' "$work/seconds"
}

median() { printf '%s\n' "$@" | sort -n | sed -n "$((($# + 1) / 2))p"; }

# race ROUNDS FIRST_ARGUMENTS... -- SECOND_ARGUMENTS...
# Sets `first` and `second` to the median times, and `ratio` to the median of first over second.
# The two alternate, so that a busy spell falls on both. `timer` names the function that times one.
timer=microseconds
race() {
    local rounds=$1 one=() firsts=() others=() ratios=()
    shift
    while [[ $1 != -- ]]; do
        one+=("$1")
        shift
    done
    shift
    for ((round = 0; round < rounds; round++)); do
        firsts+=("$("$timer" "${one[@]}")")
        others+=("$("$timer" "$@")")
        ratios+=($((1000 * firsts[round] / others[round])))
    done
    first=$(median "${firsts[@]}") second=$(median "${others[@]}")
    ratio="($(median "${ratios[@]}") / 1000)"
}

bench_instructions() {
    local small orca pedestrian headway
    small=$(crossing 1000)
    orca=$(instructions_a_step "$small")
    report "crossing 1,000: instructions an agent-step" %.0f "$orca" "at most 1400"
    report "  agent-steps overlapping by over 5 cm, %" %.3f "100 * $(last overlaps)"
    pedestrian=$(instructions_a_step "$small" --set motion.style=pedestrian)
    report "  in the pedestrian style" %.0f "$pedestrian"
    report "  that over orca's" %.2f "($pedestrian) / ($orca)" "at most 1.5"
    headway=$(instructions_a_step "$small" --set motion.style=headway)
    report "  in the headway style" %.0f "$headway" "at most 1200"
    race 41 -j 1 "$small" --set motion.style=headway -- -j 1 "$small"
    report "  its time over orca's" %.2f "$ratio" "at most 1"
    report "city: instructions an agent-step" %.0f "$(instructions_a_step "$city")" "at most 900"
    report "crossing 10,000: instructions an agent-step" %.0f "$(instructions_a_step "$(crossing 10000)")" "at most 750"
}

# The alarm is left out, since it would empty the city. Its two rules are still checked.
bench_behaviours() {
    local plain ruled
    plain=$(instructions_a_step "$city")
    ruled=$(instructions_a_step "${city%/*}/alarm.ini" --set crowd.timeline= --set personality.memory=false)
    report "city with ten rules: instructions an agent-step" %.0f "$ruled"
    report "  added to the city's, %" %.1f "100 * (($ruled) / ($plain) - 1)" "at most 15"
}

arm_instructions() {
    local wrapper=(env "QEMU_PLUGIN=$work/count.so") crowdrun=$THRONG_BIN/../arm/qemu/bin/crowdrun
    run -j 1 "$(crossing 1000)" "$@"
    awk '$1 == "instructions" { print $2 }' "$work/messages"
}

# A run of one step stands for the start-up.
report_arm() {
    local start whole
    start=$(arm_instructions --set run.duration=0.1 "${@:3}")
    whole=$(arm_instructions "${@:3}")
    report "$1" %.0f "($whole - $start) / ($(last agent_steps) - 1000)" "$2"
}

bench_arm() {
    if [[ $(uname -m) == aarch64 ]]; then
        echo "This machine is Arm itself, so BENCH=instructions gives its counts."
        return
    fi
    MAKEFLAGS="-s -j$(nproc)" make BUILD="$(realpath --relative-to=. "$THRONG_BIN/..")" arm-crowdrun >/dev/null
    local qemu
    qemu=$(qemu-aarch64 --version | sed -n 's/.* version \([0-9]*\).*/\1/p')
    gcc -O2 -shared -fPIC -DPLUGIN_VERSION=$((qemu < 9 ? 1 : 2)) "$here/count_instructions.c" -o "$work/count.so"
    report_arm "crossing 1,000 on Arm: instructions an agent-step" "at most 2200"
    report_arm "  in the headway style" "" --set motion.style=headway
    report_arm "  in the pedestrian style" "" --set motion.style=pedestrian
    report_arm "  in orca's, with the scalar kernel" "" --kernel scalar
}

# Of a whole run in which so many enter at one spot, and leave 4 m on.
waiting_instructions() {
    echo 'POLYGON ((0 0, 20 0, 20 10, 0 10, 0 0))' >"$work/room.wkt"
    awk -v count="$1" 'BEGIN { print "x,y,goal_x,goal_y,start_time"; while (count--) print "2,5,6,5,1" }' >"$work/queue.csv"
    printf '[run]\nmodel = walk\nduration = 100000\n[world]\ngeometry = room.wkt\n[crowd]\npeople = queue.csv\n' >"$work/queue.ini"
    instructions_a_step "$work/queue.ini" | cut -d / -f 1
}

bench_evacuation() {
    local plan scenario timer=processor_microseconds
    for plan in pillars offices; do
        "$here/evacuation.sh" $plan "$work/$plan"
        scenario=$work/$plan/evacuation.ini
        report "evacuation of $plan: instructions an agent-step" %.0f \
            "$(instructions_a_step "$scenario")" "at most 3000"
        report "  seconds until the last has left" %.0f "$(last evacuation_time)"
        report "  instructions an agent-step over the first 20 s alone" %.0f \
            "$(instructions_a_step "$scenario" --set run.duration=20)"
        race 5 -j 1 "$scenario" -- -j 1 "$scenario" --set walk.routing=shortest
        report "  processor seconds" %.1f "$first / 1e6"
        report "  the same with walk.routing = shortest" %.1f "$second / 1e6"
        report "  quickest over shortest" %.2f "$ratio" "at most 1.5"
    done
    report "10,000 who wait at one start: instructions, times 1,000's" %.1f \
        "($(waiting_instructions 10000)) / ($(waiting_instructions 1000))" "at most 10"
}

bench_speed() {
    race 5 -j 1 "$(crossing 10000)" -- -j 1 "$(crossing 10000)" --kernel scalar
    report "crossing 10,000: million agent-steps a second" %.2f "$(last agent_steps) / $first"
    report "  with the scalar kernel" %.2f "$(last agent_steps) / $second"
    if grep -qw avx512dq /proc/cpuinfo; then
        race 9 -j 1 "$(crossing 10000)" -- -j 1 "$(crossing 10000)" --kernel avx2
        report "  the AVX2 kernel's speed, times the default's" %.2f "$ratio"
    fi
    if [[ $(uname -m) == x86_64 ]]; then
        race 5 -j 1 "$(crossing 10000)" -- -j 1 "$(crossing 10000)" --kernel sse2
        report "  the SSE2 kernel's speed, times the default's" %.2f "$ratio"
    fi
    report "  progress to the goal, m/s" %.3f "$(last progress)"
}

bench_threads() {
    race 7 -j 1 "$(crossing 100000)" -- -j 2 "$(crossing 100000)"
    report "crossing 100,000: million agent-steps a second" %.2f "$(last agent_steps) / $first"
    report "  two threads, times one" %.2f "$ratio" "at least 1.85"
}

bench_tracing() {
    race 9 -j 1 "$(crossing 10000)" -- -j 1 "$(crossing 10000)" -o "$work/trace.h5"
    report "crossing 10,000: time added by tracing every step, %" %.0f "100 * (1 / $ratio - 1)" "at most 30"
    race 9 -j 1 "$city" -- -j 1 "$city" -o "$work/trace.h5"
    report "city: time added by tracing every step, %" %.0f "100 * (1 / $ratio - 1)" "at most 30"
    report "  times real time, with the trace" %.0f "$(last simulated_time) * 1e6 / $second"
}

bench_memory() {
    report "crossing 1,000,000: peak MB, with a trace" %.0f \
        "$(megabytes "$(crossing 1000000)" --set run.duration=1 -o "$work/trace.h5")" "at most 400"
    report "city for 10 minutes: peak MB, with a trace" %.1f "$(megabytes "$city" -o "$work/trace.h5")"
    report "  for 100 minutes" %.1f "$(megabytes "$city" --set run.duration=6000 -o "$work/trace.h5")" "no more"
}

# survey ROWS DECIMALS: a long table of two conditions and 20 synthetic measures, with the ids of
# the second condition in reverse.
survey() {
    awk -v rows="$1" -v format=",%.$2f" 'BEGIN {
        state = 1
        printf "id,condition"
        for (m = 1; m <= 20; m++) printf ",m%d", m
        for (row = 0; row < rows; row++) {
            printf "\n%d,%s", row < rows / 2 ? row : rows - 1 - row, row < rows / 2 ? "a" : "b"
            for (m = 1; m <= 20; m++) {
                state = state * 48271 % 2147483647
                printf format, 1 + 6 * state / 2147483647
            }
        }
        print ""
    }' >"$work/survey.csv"
}

# Sets `seconds` and `kilobytes` from the faster of two runs.
measure_paired() {
    read -r seconds kilobytes < <(for _ in 1 2; do
        /usr/bin/time -f '%e %M' -o "$work/peak" "$THRONG_BIN/statsreport" paired "$work/survey.csv" \
            --by condition --id id >/dev/null 2>&1
        cat "$work/peak"
    done | sort -n)
}

bench_statistics() {
    local seconds kilobytes tenth
    survey 1000000 0
    measure_paired
    report "paired, a million rows of digits: peak memory, times the file" %.2f \
        "$kilobytes * 1024 / $(wc -c <"$work/survey.csv")" "at most 3"
    survey 100000 3
    measure_paired
    tenth=$seconds
    survey 1000000 3
    measure_paired
    report "paired, a million rows of 3 decimals: seconds" %.1f "$seconds"
    report "  times 100,000 rows" %.1f "$seconds / $tenth" "n log n gives 12"
    report "  peak memory, times the file" %.2f "$kilobytes * 1024 / $(wc -c <"$work/survey.csv")" "at most 3"
    if ! command -v Rscript >/dev/null; then
        echo "  R is not installed (r-base-core), so it is not compared"
        return
    fi
    # shellcheck disable=SC2016
    /usr/bin/time -f %e -o "$work/peak" Rscript -e '
        d <- read.csv(commandArgs(TRUE)[1])
        a <- d[d$condition == "a", ]
        b <- d[d$condition == "b", ]
        b <- b[match(a$id, b$id), ]
        for (m in names(d)[-(1:2)]) {
            t.test(a[[m]], b[[m]], paired = TRUE)
            wilcox.test(a[[m]], b[[m]], paired = TRUE)
        }' "$work/survey.csv"
    report "  times as fast as R's read.csv, t.test and wilcox.test" %.1f "$(cat "$work/peak") / $seconds" "over 1"
}

# 50,000 people in 2 x 3 unequal groups, each in 4 x 5 conditions.
bench_factorial() {
    local seconds
    awk 'BEGIN {
        state = 1
        print "id,a,b,c,d,y"
        for (row = 0; row < 1000000; row++) {
            id = int(row / 20)
            state = state * 48271 % 2147483647
            printf "%d,a%d,b%d,c%d,d%d,%.3f\n", id, id % 5 < 2, id % 7 % 3, row % 4, row % 5,
                id % 11 + row % 4 / 50 + 6 * state / 2147483647
        }
    }' >"$work/factorial.csv"
    /usr/bin/time -f '%U + %S' -o "$work/time" "$THRONG_BIN/statsreport" factorial "$work/factorial.csv" \
        --between a,b --within c,d --id id --format csv >/dev/null 2>&1
    seconds=$(cat "$work/time")
    report "factorial, a million rows: processor seconds" %.2f "$seconds" "under 10"
    if ! Rscript -e 'library(afex)' >/dev/null 2>&1; then
        echo "  R's afex is not installed (r-cran-afex), so it is not compared"
        return
    fi
    /usr/bin/time -f '%U + %S' -o "$work/time" Rscript -e '
        afex::aov_ez("id", "y", read.csv(commandArgs(TRUE)[1]), between = c("a", "b"), within = c("c", "d"))
        ' "$work/factorial.csv" >/dev/null 2>&1
    report "  processor seconds of R's read.csv and aov_ez" %.1f "$(cat "$work/time")" "more"
}

# sweep_time TIMES ARGUMENTS...: microseconds for that many fresh sweeps.
sweep_time() {
    local start=${EPOCHREALTIME/[.,]/} i
    for ((i = 0; i < $1; i++)); do
        /usr/bin/time -f %M -o "$work/peak" "$crowdrun" sweep "${@:2}" -o "$work/sweep$i" >/dev/null 2>&1
    done
    echo $((${EPOCHREALTIME/[.,]/} - start))
    rm -rf "$work"/sweep*
}

# These take seconds, so a busy spell can hit either side: each figure is the median of five pairs.
bench_sweeps() {
    local study=${city%/*}/study.ini ratios=() costs=() alone two few many few_peak
    for _ in 1 2 3 4 5; do
        alone=$(sweep_time 1 "$study" -j 1)
        two=$(sweep_time 1 "$study" -j 2)
        ratios+=($((1000 * alone / two))) costs+=("$two")
    done
    report "study, 80 runs: seconds on two threads" %.1f "$(median "${costs[@]}") / 1e6"
    report "  runs on two threads, times one" %.2f "$(median "${ratios[@]}") / 1000" "at least 1.8"

    echo 'POLYGON ((0 0, 10 0, 10 10, 0 10, 0 0))' >"$work/room.wkt"
    printf '%s\n' '[run]' 'duration = 1' '[world]' 'geometry = room.wkt' '[crowd]' 'agents = 2' \
        '[trace]' 'fps = 0' '[sweep]' 'run.model = basic, personality' >"$work/tiny.ini"
    ratios=() costs=()
    for _ in 1 2 3 4 5; do
        few=$(sweep_time 10 "$work/tiny.ini" -j 1 --set sweep.seeds=1:5000)
        few_peak=$(cat "$work/peak")
        many=$(sweep_time 1 "$work/tiny.ini" -j 1 --set sweep.seeds=1:50000)
        ratios+=($((1000 * many / few))) costs+=("$many")
    done
    report "100,000 tiny runs: microseconds each" %.0f "$(median "${costs[@]}") / 1e5"
    report "  cost of each, times that in sweeps of 10,000" %.2f "$(median "${ratios[@]}") / 1000" "at most 1"
    report "  peak MB" %.1f "$(cat "$work/peak") * 1024 / 1e6"
    report "  peak MB of 10,000" %.1f "$few_peak * 1024 / 1e6" "about the same"
}

(($# > 0)) || set -- instructions evacuation speed threads tracing memory statistics factorial sweeps \
    clustering tracks synthesis placement scans scan-accuracy mapping start-up village audience behaviours viewer live figures arm \
    photos photo-accuracy traces
for part in "$@"; do
    case $part in
    instructions) bench_instructions ;;
    arm) bench_arm ;;
    evacuation) bench_evacuation ;;
    behaviours) bench_behaviours ;;
    speed) bench_speed ;;
    threads) bench_threads ;;
    tracing) bench_tracing ;;
    memory) bench_memory ;;
    statistics) bench_statistics ;;
    factorial) bench_factorial ;;
    sweeps) bench_sweeps ;;
    photos | photo-accuracy | traces) "$here/$part.sh" "$work" ;;
    clustering | tracks | synthesis | placement | scans | scan-accuracy | mapping | start-up | village | audience | viewer | live | figures) "$here/$part.sh" "$work" ;;
    *)
        echo "there is no benchmark '$part'" >&2
        exit 64
        ;;
    esac
done
