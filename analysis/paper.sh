#!/usr/bin/env bash
# Runs the recipes in papers/, each into a folder of its own, and writes a page that lists the results.
# Usage: paper.sh [--redraw] OUT_DIR [PAPER...]
# --redraw keeps the logs that are there, and makes only those that are missing.
# DATA may name a folder of recordings, as for `make validate`.
set -euo pipefail
here=$(realpath "$(dirname "$0")")
usage='usage: paper.sh [--redraw] OUT_DIR [PAPER...]'
papers=(personality affect placement village audience walking)

fail() {
    echo "paper.sh: $2" >&2
    exit "$1"
}

redraw=false
if [[ ${1:-} == --redraw ]]; then
    redraw=true
    shift
fi
[[ -n ${1:-} && $1 != -* ]] || fail 64 "$usage"
out=$(realpath -m "$1")
shift
(($# > 0)) || set -- "${papers[@]}"
for paper in "$@"; do
    [[ " ${papers[*]} " == *" $paper "* && -f $here/papers/$paper.sh ]] ||
        fail 64 "there is no recipe '$paper'; choose from ${papers[*]}"
done

PATH=$(realpath -m "${THRONG_BIN:-$here/../build/bin}"):$PATH
command -v crowdrun >/dev/null || fail 69 "the tools are not built; run make"
command -v gnuplot >/dev/null || fail 69 "gnuplot is missing; run make deps"
export CONFIGS=$here/../configs DATA=${DATA:+$(realpath -m "$DATA")}
# shellcheck source=analysis/paper-steps.sh
source "$here/paper-steps.sh"

for paper in "$@"; do
    $redraw || rm -rf "${out:?}/$paper/logs"
    mkdir -p "$out/$paper/logs"
    cd "$out/$paper"
    # shellcheck source=/dev/null
    source "$here/papers/$paper.sh" >logs/section.html
done

cd "$out"
{
    cat "$here/papers/opening.html"
    for paper in "${papers[@]}"; do
        [[ -f $paper/logs/section.html ]] || continue
        cat "$paper/logs/section.html"
        echo '</table>'
    done
    echo '</html>'
} >index.html
echo "$out/index.html"
((failures == 0)) || fail 75 "$failures of the parts failed; the page says why"
