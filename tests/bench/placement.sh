#!/usr/bin/env bash
# Counts the instructions of `affectopt place`, and compares its methods: placement.sh WORK_DIR
set -euo pipefail
work=$1
affectopt=${THRONG_BIN:?run this through make bench}/affectopt
rooms=$(dirname "$0")/../../configs/placement

# instructions FOLDER [OPTION...]: of the whole command.
instructions() {
    valgrind --tool=callgrind --callgrind-out-file="$work/place.callgrind" "$affectopt" place \
        --people "$1/people.csv" --from "$1/old.csv" --to "$1/new.csv" "${@:2}" >/dev/null 2>&1
    awk '$1 == "summary:" { print $2 }' "$work/place.callgrind"
}

# hall PEOPLE: a square room with one table, and 4 square metres for each of them.
hall() {
    mkdir -p "$work/hall"
    awk -v n="$1" -v folder="$work/hall" 'BEGIN {
        row = int(sqrt(n - 1)) + 1
        s = 2 * row
        print "id,x,y,heading,posture" >(folder "/people.csv")
        for (i = 0; i < n; i++)
            print i "," 1 + i % row * 2 "," 1 + int(i / row) * 2 "," i * 37 % 360 ",stand" \
                >(folder "/people.csv")
        print "name,wkt,height,supports"
        print "floor,\"POLYGON ((0 0, " s " 0, " s " " s ", 0 " s ", 0 0))\",0,stand"
        print "table,\"POLYGON ((1.5 1.5, 2.5 1.5, 2.5 2.5, 1.5 2.5, 1.5 1.5))\",0.7,"
    }' | tee "$work/hall/old.csv" >"$work/hall/new.csv"
}

for limit in anneal:500 activity:1500; do
    method=${limit%:*}
    whole=$(($(instructions "$rooms/cafe" --method "$method") / 1000000))
    echo "$method, 10 people: $whole million instructions (at most ${limit#*:})"
    ((whole <= ${limit#*:}))

    earlier=
    for people in 10 40 160; do
        hall "$people"
        short=$(instructions "$work/hall" --method "$method" --iterations 2000)
        long=$(instructions "$work/hall" --method "$method" --iterations 6000)
        move=$(((long - short) / 4000))
        echo "$method, $people people: $move instructions a move${earlier:+ (at most $((4 * earlier)))}"
        ((move <= 4 * ${earlier:-$move}))
        earlier=$move
    done
done

# In `ward`, a visitor's only seat is 3 m from the beds, which costs one pair and one facing.
for scene in home:0 cafe:0 office:0 park:0 ward:2; do
    pair=${scene%:*}
    rm -rf "$work/runs"
    "$affectopt" place --people "$rooms/$pair/people.csv" --from "$rooms/$pair/old.csv" \
        --to "$rooms/$pair/new.csv" --method activity,anneal --seeds 1:20 -o "$work/runs" \
        >/dev/null 2>&1
    awk -F, -v pair="$pair" -v impossible="${scene#*:}" '
        NR == 1 { for (i = 1; i <= NF; i++) at[$i] = i; next }
        {
            pairs = $at["pairs"]
            facings = $at["facings"]
            kept = $at["pairs_kept"] + $at["facings_kept"]
            whole[$2] += kept >= pairs + facings - impossible
            mean[$2] += kept / 20
            points[$2] += $at["collision_points"]
        }
        END {
            printf "%-6s %d pairs and %d facings; activity keeps %g (all it can in %d of 20 seeds) ",
                pair, pairs, facings, mean["activity"], whole["activity"]
            printf "and anneal %g; collision points %g and %g\n", mean["anneal"],
                points["activity"] / 20, points["anneal"] / 20
            exit whole["activity"] < 18 || points["activity"] > 0
        }' "$work/runs/runs.csv"
done

for pair in home cafe office park ward; do
    rm -rf "$work/runs"
    "$affectopt" place --people "$rooms/$pair/people.csv" --from "$rooms/$pair/old.csv" \
        --to "$rooms/$pair/new.csv" --method anneal,paper --seeds 1:40 -o "$work/runs" \
        --format csv >"$work/summary" 2>/dev/null
    awk -F, -v pair="$pair" '
        NR == FNR { median[$1, $2] = $3; next }
        FNR == 1 { for (i = 1; i <= NF; i++) at[$i] = i; next }
        { mean[$2] += $at["cost"] / 40; faults[$2] += $at["inadmissible"] + $at["collisions"] }
        $2 == "paper" { usual += $at["iterations"] >= 140 && $at["iterations"] <= 300 }
        END {
            printf "%-6s median cost %.4f against %.3f, mean %.4f against %.3f, %d faults; ", pair,
                median["anneal", "cost"], median["paper", "cost"], mean["anneal"], mean["paper"],
                faults["anneal"]
            printf "paper: %g inadmissible, %g iterations, %d of 40 within 140 to 300\n",
                median["paper", "inadmissible"], median["paper", "iterations"], usual
            exit faults["anneal"] > 0 || 5 * mean["anneal"] > mean["paper"] ||
                5 * median["anneal", "cost"] > median["paper", "cost"]
        }' "$work/summary" "$work/runs/runs.csv"
done
