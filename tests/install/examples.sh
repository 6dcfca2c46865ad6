#!/usr/bin/env bash
# examples.sh PREFIX: runs the examples of the manual installed there, in the current folder.
# The tools must be on the PATH, and there must be a display.
set -euo pipefail
prefix=${1:?usage: examples.sh PREFIX}
docs=$prefix/share/doc/throng

fail() {
    echo "$1" >&2
    exit 1
}

# attempt LABEL COMMAND...
attempt() {
    "${@:2}" </dev/null >said 2>&1 || fail "$(<said)"$'\n'"failed: $1"
    echo "ok: $1"
}

# Runs each command on standard input.
run_commands() {
    local line count=0
    while IFS= read -r line; do
        count=$((count + 1))
        case $line in
        'make '* | 'sudo make '*) echo "skipped, as it needs the sources: $line" ;;
        *' --vr'*) echo "skipped, as it needs a headset: $line" ;;
        *' --slurm'*) echo "skipped, as it needs Slurm: $line" ;;
        'crowdview '* | 'crowdrun replay '*) attempt "$line --frames 2" bash -ec "$line --frames 2" ;;
        *) attempt "$line" bash -ec "$line" ;;
        esac
    done < <(sed -E -e :a -e '/\\$/{N; s/\\\n *//; ba}' -e 's/^ +//; s/ +# .*//; /^$/d')
    ((count > 0)) || fail "no examples were found"
}

# fenced LANGUAGE FILE: the content of a Markdown page's blocks in that language.
fenced() {
    awk -v start='```'"$1" '/^```/ { inside = $0 == start; next } inside' "$2"
}

# The examples of a man page, as its reader sees them.
examples_of() {
    zcat -f "$prefix"/share/man/man?/"$1"* | groff -t -man -Tascii -Wchar -P-cbou -rLL=200n |
        awk '/^[A-Z]/ { inside = /^EXAMPLE/; next } inside' | sed 's/^       //'
}

# run_program LABEL INTERPRETER: of the program on standard input.
run_program() {
    cat >program
    [[ -s program ]] || fail "$1 has no example"
    attempt "$1" "$2" program
}

for page in "$prefix"/share/man/man?/*; do
    complaints=$(zcat -f "$page" | groff -t -man -ww -z 2>&1)
    [[ -z $complaints ]] || fail "$page: $complaints"
done
echo "ok: the man pages typeset without complaint"

mkdir readme man
cd readme
echo "-- README.md"
fenced sh "$docs/README.md" | run_commands
fenced ini "$docs/README.md" >own.ini
echo 'POLYGON ((0 0, 40 0, 40 30, 0 30, 0 0))' >plan.wkt
attempt "its scenario" crowdrun run own.ini

echo "-- docs/install.md"
fenced python "$docs/docs/install.md" | run_program "reading a trace in Python" /usr/bin/python3
if Rscript -e 'library(hdf5r)' >/dev/null 2>&1; then
    fenced r "$docs/docs/install.md" | run_program "reading a trace in R" Rscript
else
    echo "skipped, as R's hdf5r is not installed: reading a trace in R"
fi

# The other pages' examples go on from the files that those of crowdrun(1) make.
cd ../man
echo "-- crowdrun.1"
examples_of crowdrun.1 | run_commands
for page in "$prefix"/share/man/man1/*; do
    page=$(basename "$page" .gz)
    [[ $page != crowdrun.1 ]] || continue
    echo "-- $page"
    examples_of "$page" | run_commands
done
echo "-- throng-trace.5"
examples_of throng-trace.5 | run_program "reading a trace in Python" /usr/bin/python3
