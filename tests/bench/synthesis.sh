#!/usr/bin/env bash
# The cost of `affectopt behaviours`, and how often it finds the optimum: synthesis.sh WORK_DIR
set -euo pipefail
work=$1
affectopt=${THRONG_BIN:?run this through make bench}/affectopt

instructions() {
    valgrind --tool=callgrind "--callgrind-out-file=$work/callgrind" "$affectopt" behaviours \
        --target 0.5 -j 1 "$@" >/dev/null 2>&1
    awk '/^summary:/ { print $2 }' "$work/callgrind"
}

echo "behaviours, 10 characters: $(($(instructions) / 1000000)) million instructions (at most 500)"
# The difference between two lengths of run leaves out the start.
for characters in 10 100 1000 10000; do
    short=$(instructions --characters $characters --iterations 200000)
    long=$(instructions --characters $characters --iterations 400000)
    echo "  instructions a move, with $characters: $(((long - short) / 200000)) (no growth)"
done

# hits LABEL ARGUMENTS...: each method's runs beside the proven optimum.
hits() {
    "$affectopt" behaviours "${@:2}" --method exact,anneal,paper --seeds 1:40 -o "$work/scenes" >/dev/null 2>&1
    awk -F, -v label="$1" '
        $2 == "exact" { optimum = $3; proven = $10 }
        $2 == "anneal" { hits += $3 <= optimum + 1e-5 }
        $2 == "paper" { excess += $3 / optimum - 1; iterations += $9 }
        END { printf "%s: anneal within 1e-5 in %d of 40 (at least 38)%s; paper %.1f%% above, in %.0f iterations\n",
            label, hits, proven ? "" : ", NOT PROVEN", 100 * excess / 40, iterations / 40 }' "$work/scenes/runs.csv"
}

for target in 0.3 0.5 0.7; do
    hits "placeholder at $target" --target $target
done
for rows in 12 34 100 500; do
    awk -v rows=$rows 'BEGIN {
        print "behaviour,affect"
        for (state = 12345 + rows; rows > 0; rows--) {
            state = state * 48271 % 2147483647
            printf "b%d,%.6f\n", rows, state / 2147483647
        }
    }' >"$work/table.csv"
    hits "$rows random affects at 0.4" --target 0.4 --table "$work/table.csv"
done
