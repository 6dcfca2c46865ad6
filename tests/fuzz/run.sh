#!/usr/bin/env bash
# run.sh FOLDER SECONDS NAME...: runs each target that is built in FOLDER, one after another.
set -euo pipefail
here=$(cd "$(dirname "$0")" && pwd)
folder=$(cd "$1" && pwd)
seconds=$2
shift 2

if [[ ! $seconds =~ ^[1-9][0-9]*$ ]]; then
    echo "FUZZ_SECONDS must be a whole number above 0, not '$seconds'" >&2
    exit 64
fi

export UBSAN_OPTIONS=print_stacktrace=1
# A small quarantine keeps the process small, and so the trace reader's fork quick.
export ASAN_OPTIONS=quarantine_size_mb=16
status=0
for name in "$@"; do
    work=$folder/work/$name
    rm -rf "$work/seeds" "$work/tmp"
    mkdir -p "$work"/{seeds,corpus,findings,tmp}
    "$here/seeds.sh" "$name" "$work/seeds" "$work/words"
    longest=8192
    [[ $name != @(trace|folder|table) ]] || longest=32768
    if (cd "$work/tmp" && TMPDIR=$PWD "$folder/fuzz_$name" -max_total_time="$seconds" -timeout=20 \
        -malloc_limit_mb=512 -max_len="$longest" -dict="$work/words" -print_final_stats=1 \
        -artifact_prefix="$work/findings/" "$work/corpus" "$work/seeds") >"$work/log" 2>&1; then
        echo "$name: nothing found; $(sed -n 's/^Done //p' "$work/log")"
    else
        grep -v '^#[0-9]' "$work/log" | tail -n 60
        echo "$name: FAILED; the whole log is $work/log"
        status=1
    fi
done
exit "$status"
