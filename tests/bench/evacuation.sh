#!/usr/bin/env bash
# Writes the `evacuation` benchmark into a folder: evacuation.sh pillars|offices DIR
# 10,000 agents leave a synthetic plan of about 2,000 wall segments by its sides.
set -euo pipefail
plan=$1 folder=$2
mkdir -p "$folder"

awk -v plan="$plan" -v exits="$folder/exits.wkt" '
function uniform() { state = state * 48271 % 2147483647; return state / 2147483647 }
function box(left, low, right, high) {
    return sprintf("(%g %g, %g %g, %g %g, %g %g, %g %g)", left, low, right, low, right, high, left, high, left, low)
}
# A hall with 500 blocks of 1 to 4 m, and a gate in the middle of each side.
function pillars(    i, x, y) {
    printf "POLYGON (%s", box(0, 0, 200, 160)
    for (i = 0; i < 500; i++) {
        x = i % 25 * 8 + 1.5 + uniform()
        y = int(i / 25) * 8 + 1.5 + uniform()
        printf ", %s", box(x, y, x + 1 + 3 * uniform(), y + 1 + 3 * uniform())
    }
    print ")"
    printf "MULTIPOLYGON ((%s), (%s), (%s), (%s))\n", box(0, 75, 1, 85), box(199, 75, 200, 85),
        box(95, 0, 105, 1), box(95, 159, 105, 160) > exits
}
# Five corridors, open at both ends, each with 25 rooms a side behind doors of 1 m.
function offices(    row, i, x, y) {
    printf "GEOMETRYCOLLECTION (POLYGON (%s), POLYGON (%s)", box(-4, 0, 0, 120), box(200, 0, 204, 120)
    for (row = 0; row < 5; row++) {
        y = row * 24 + 12
        printf ", POLYGON (%s)", box(0, y - 1.5, 200, y + 1.5)
        for (i = 0; i < 25; i++) {
            x = i * 8
            printf ", POLYGON (%s), POLYGON (%s), POLYGON (%s)", box(x + 0.2, y + 1.7, x + 7.8, y + 11.8),
                box(x + 0.2, y - 11.8, x + 7.8, y - 1.7), box(x + 2, y - 2, x + 3, y + 2)
        }
    }
    print ")"
    printf "MULTIPOLYGON ((%s), (%s))\n", box(-4, 0, -3, 120), box(203, 0, 204, 120) > exits
}
BEGIN { state = 12345; if (plan == "pillars") pillars(); else offices() }' >"$folder/plan.wkt"

cat >"$folder/evacuation.ini" <<INI
[run]
model = walk
duration = 1200
[world]
geometry = plan.wkt
[crowd]
agents = 10000
[walk]
exit = exits.wkt
INI
