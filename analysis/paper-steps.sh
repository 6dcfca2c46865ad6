# shellcheck shell=bash
# What the recipes in papers/ are written with. A recipe runs in its paper's folder, and what it
# prints is its section of the index page.
failures=0

escape() {
    sed 's/&/\&amp;/g; s/</\&lt;/g; s/>/\&gt;/g; s/"/\&quot;/g' <<<"$1"
}

# section TITLE SOURCE
section() {
    echo "<h2 id=\"${PWD##*/}\">$(escape "$1")</h2><p>$(escape "$2")</p>"
    echo '<table><tr><th>Folder<th>What it shows<th>What it answers'
}

# The folder's own page, and the files that are not on that page.
link_folder() {
    local path=${PWD##*/}/$1 file
    if [[ -f $1/index.html ]]; then echo "<a href=\"$path/index.html\">$1</a>"; else echo "$1"; fi
    for file in "$1"/*.{svg,png,txt}; do
        file=${file##*/}
        [[ -f $1/$file ]] || continue
        grep -qsxF "$file" "$1/files.txt" ||
            echo "<br><small><a href=\"$path/$(escape "$file")\">$(escape "$file")</a></small>"
    done
}

# part FOLDER ANSWERS SHOWS COMMAND...
# The command fills the folder, which it knows as $part. Its status 69 means that something
# optional is missing.
part() {
    local part=$1 answers=$2 shows=$3 status note
    echo "${PWD##*/}/$part" >&2
    mkdir -p "$part"
    # Under `if` or `||`, the subshell would go on after a command that failed.
    set +e
    (
        set -e
        "${@:4}"
    ) >"logs/$part.messages" 2>&1
    status=$?
    set -e
    if ((status == 0)); then
        echo "<tr><td>$(link_folder "$part")<td>$(escape "$shows")<td>$(escape "$answers")"
        return
    fi
    rmdir --ignore-fail-on-non-empty "$part"
    note=$(tail -n 1 "logs/$part.messages")
    if ((status == 69)); then
        note="Skipped: $note"
    else
        note="Failed: $note (see ${PWD##*/}/logs/$part.messages)"
        failures=$((failures + 1))
    fi
    echo "  $note" >&2
    echo "<tr><td>$part<td>$(escape "$shows")<p class=\"note\">$(escape "$note")<td>$(escape "$answers")"
}

skip() {
    echo "$1" >&2
    exit 69
}

crowdview() {
    type -P crowdview >/dev/null || skip 'crowdview is not built; make deps installs what it needs'
    command crowdview "$@"
}

# once NAME COMMAND...
# Runs the command unless it has finished before. What it prints is kept as logs/NAME.txt.
once() {
    [[ -f logs/$1.txt ]] && return
    "${@:2}" >"logs/$1.unfinished"
    mv "logs/$1.unfinished" "logs/$1.txt"
}

# record NAME COMMAND...
# The same, for a command that writes logs/NAME with -o.
record() {
    once "$@" -o "logs/$1"
}

# draw LOG [OPTION...]
draw() {
    statsreport figures "logs/$1" -o "$part" "${@:2}"
}

# Records a command that writes a folder, and draws that.
results() {
    record "$part" "$@"
    draw "$part"
}

# These crowds are too small to gain from threads, which would wait for each other on a busy machine.
run() {
    record "$part.h5" crowdrun run -j 1 "$CONFIGS/$1" "${@:2}"
    draw "$part.h5"
}

sweep() {
    results crowdrun sweep "$CONFIGS/$1" "${@:2}"
}

# rehearse PROTOCOL PARTICIPANTS
rehearse() {
    local id
    for id in $(seq -f 'P%02g' "$2"); do
        once "$part-$id" crowdview "$CONFIGS/$1" --participant "$id" --rehearse -o "logs/$part"
    done
    draw "$part"
}

# analyse_rehearsal MEASURE,...
analyse_rehearsal() {
    statsreport factorial "logs/$part/trials.csv" --between order --within condition --id participant \
        --measure "$1" --plot "$part/factorial.svg" >"$part/factorial.txt"
}

# still TRACE NAME [OPTION...]
still() {
    crowdview "logs/$1" --png "$part/$2.png" "${@:3}"
}
