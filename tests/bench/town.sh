#!/usr/bin/env bash
# Prints a synthetic town as WKT: town.sh KIND SIDE [VERTICES]
# It has SIDE by SIDE buildings, 30 m apart. KIND is aligned (equal squares), rotated (that town
# turned by 30 degrees), jittered (each building has its own size, place and angle), round
# (jittered, with VERTICES on the oval outline of each) or touching (jittered, but so large that
# some overlap, which needs repair).
set -euo pipefail
awk -v kind="$1" -v side="$2" -v vertices="${3:-4}" '
function draw() { state = state * 48271 % 2147483647; return state / 2147483647 }
function vertex(x, y) { return sprintf("%.4f %.4f", x * cos(turn) - y * sin(turn), x * sin(turn) + y * cos(turn)) }
BEGIN {
    state = 1; pi = atan2(0, -1); size = 30 * side + 10
    turn = kind == "rotated" ? pi / 6 : 0
    printf "POLYGON ((%s, %s, %s, %s, %s)", vertex(0, 0), vertex(size, 0), vertex(size, size), vertex(0, size), vertex(0, 0)
    for (i = 0; i < side * side; i++) {
        x = 20 + 30 * (i % side); y = 20 + 30 * int(i / side); a = b = 10 * sqrt(2); angle = 0
        if (kind != "aligned" && kind != "rotated") {
            x += 5 * draw() - 2.5; y += 5 * draw() - 2.5; a = 9 + 3 * draw(); b = 9 + 3 * draw(); angle = pi * draw()
            if (kind == "touching") { a += 4; b += 4 }
        }
        for (k = 0; k <= vertices; k++) {
            around = 2 * pi * (k % vertices + 0.5) / vertices; u = a * cos(around); v = b * sin(around)
            printf "%s%s", (k ? ", " : ",\n("), vertex(x + u * cos(angle) - v * sin(angle), y + u * sin(angle) + v * cos(angle))
        }
        printf ")"
    }
    print ")"
}'
