#!/usr/bin/env bash
# What a command costs before and after its work: start-up.sh WORK_DIR
set -euo pipefail
work=$1
crowdrun=${THRONG_BIN:?run this through make bench}/crowdrun

# milliseconds ARGUMENTS...: the median of 101 commands.
milliseconds() {
    local start
    for _ in {1..101}; do
        start=${EPOCHREALTIME/[.,]/}
        "$crowdrun" "$@" >/dev/null 2>&1
        echo $((${EPOCHREALTIME/[.,]/} - start))
    done | sort -n | awk 'NR == 51 { printf "%.1f ms\n", $1 / 1000 }'
}

"$(dirname "$0")/crossing.sh" 1000 "$work/start-up"
echo "crowdrun loads $(ldd "$crowdrun" | grep -c '=>') shared libraries"
echo "crowdrun --version: $(milliseconds --version)"
echo "one step of crossing 1,000: $(milliseconds run "$work/start-up/crossing.ini" -j 1 --set run.duration=0.1)"
