#!/usr/bin/env bash
# Runs the recipes in papers/, each into a folder of its own: paper.sh OUT_DIR [PAPER...]
# A recipe writes its logs into logs/, and has `draw` turn each into a folder of figures.
set -euo pipefail
here=$(realpath "$(dirname "$0")")
export PATH=${THRONG_BIN:+$THRONG_BIN:}$PATH
export CONFIGS=$here/../configs
mkdir -p "${1:?usage: paper.sh OUT_DIR [PAPER...]}"
out=$(realpath "$1")
shift
(($# > 0)) || set -- personality affect placement village audience

draw() {
    local log
    for log in "$@"; do
        statsreport figures "logs/$log" -o "${log%.h5}" >/dev/null
    done
}
export -f draw

for paper in "$@"; do
    [[ -f $here/papers/$paper.sh && $paper != */* ]] || {
        echo "there is no recipe '$paper' in $here/papers" >&2
        exit 64
    }
    echo "== $paper" >&2
    rm -rf "${out:?}/$paper/logs"
    mkdir -p "$out/$paper/logs"
    (cd "$out/$paper" && bash -euo pipefail "$here/papers/$paper.sh" >logs/summaries.txt)
done

cd "$out"
{
    echo '<!DOCTYPE html><html lang="en"><meta charset="utf-8"><title>Throng: the papers</title>'
    echo '<h1>Throng: the papers</h1><ul>'
    for page in */*/index.html; do
        echo "<li><a href=\"$page\">${page%/index.html}</a></li>"
    done
    echo '</ul></html>'
} >index.html
echo "$out/index.html"
