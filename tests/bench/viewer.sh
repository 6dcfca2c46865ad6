#!/usr/bin/env bash
# The cost of a frame in crowdview, and its memory: viewer.sh WORK_DIR
set -euo pipefail
work=$1
bin=${THRONG_BIN:?run this through make bench}
configs=$(dirname "$0")/../../configs
[[ -x $bin/crowdview ]] || {
    echo "crowdview was not built, so it is not measured"
    exit
}

# Shows the messages only of a command that fails.
quietly() {
    "$@" 2>"$work/messages" || {
        cat "$work/messages" >&2
        exit 1
    }
}

view=("$bin/crowdview" "$work/view.h5" --png "$work/view.png" --size 64x64)

# profile OPTION...: the instructions outside the driver's libraries, and the draw calls. Mesa's driver
# that draws nothing keeps this quick; the C library's work for it still counts as ours.
profile() {
    GALLIUM_NOOP=1 quietly valgrind --tool=callgrind --compress-strings=no --compress-pos=no \
        "--callgrind-out-file=$work/callgrind" "${view[@]}" --time 50 "$@"
    awk '/^ob=/ { ours = /\/(crowdview|lib(hdf5|geos|epoxy|gomp|[cmz][.-])[^\/]*)$/ }
        /^cfn=/ { is_draw = /=gl_draw(_indexed|_run)?$/ }
        /^calls=/ { if (is_draw) draws += substr($1, 7); getline; next }
        /^[0-9]/ && ours { instructions += $2 }
        END { printf "%.0f %d\n", instructions, draws }' "$work/callgrind"
}

# frame_cost SCENARIO AGENTS [OPTION]...
# The difference between two lengths of run leaves out the start.
frame_cost() {
    local agents short long
    agents=$(quietly "$bin/crowdrun" run "$configs/$1" --set "crowd.agents=$2" --set run.duration=56 \
        --format csv -o "$work/view.h5" | awk -F, '$1 == "agents" { print $2 }')
    short=$(profile --frames 10 "${@:3}")
    long=$(profile --frames 40 "${@:3}")
    echo "$1, $agents agents${3:+, ${*:3}}: $(((${long% *} - ${short% *}) / 30 / agents)) instructions an agent" \
        "a frame (at most ${most:-10000}), $(((${long#* } - ${short#* }) / 30)) draw calls"
}

megabytes() {
    quietly /usr/bin/time -f %M -o "$work/peak" "${view[@]}" "$@"
    awk '{ printf "%.0f", $1 * 1024 / 1e6 }' "$work/peak"
}

frame_cost personality/city.ini 1000
frame_cost personality/city.ini 10000
frame_cost audience/classroom.ini 1000
frame_cost village/mertola.ini 1000 --speed 4 --colour valence

if grep -q 'HAS_ASSIMP 1' "$bin/../include/optional_libraries.h"; then
    (cd "$work" && "$bin/../tests/bench/write_rig" rig)
    printf 'action,clip\nwalk,stroll\nidle,cheer\n' >"$work/actions.csv"
    printf 'character,file,actions\na,rig.gltf,actions.csv\nb,rig.gltf,actions.csv\n' >"$work/clips.csv"
    most=20000 frame_cost personality/city.ini 1000 --characters "$work/clips.csv"
fi

for minutes in 10 100; do
    quietly "$bin/crowdrun" run "$configs/personality/city.ini" --set run.duration=$((60 * minutes)) \
        -o "$work/view.h5" >/dev/null
    peak=$(GALLIUM_NOOP=1 megabytes --speed $((18 * minutes)) --frames 101)
    echo "city of $minutes minutes, played to its end: $peak MB"
done
