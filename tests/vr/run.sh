#!/usr/bin/env bash
# Plays a trace, a live session and a study on Monado's simulated headset, under the validation layer.
#   run.sh BUILD_FOLDER [FOLDER to keep the pictures and logs in]
set -euo pipefail
build=${1:?run this through make test-vr}
((EUID == 0)) || exec sudo --preserve-env=XR_HOME "$0" "$@"
here=$(realpath "$(dirname "$0")")
monado=$here/monado.sh
export XR_HOME=${XR_HOME:-/var/tmp/monado-test}
kept=${2:+$(realpath "$2")}
passed=0 viewer=

# Monado's keyboard-driven headset, and its picture on the screen.
EYE_WIDTH=320 EYE_HEIGHT=360 FIELD_OF_VIEW=85 BETWEEN_EYES=0.063 EYE_LEVEL=1.6

fail() {
    [[ ! -e said ]] || cat said >&2
    echo "$1" >&2
    echo "$passed passed, 1 failed"
    exit 1
}

pass() {
    echo "ok: $1"
    passed=$((passed + 1))
}

tidy() {
    [[ -z $viewer ]] || has_ended || kill -KILL "$viewer"
    "$monado" stop
    [[ -z $kept ]] || find "$work" -maxdepth 1 -type f -exec cp -t "$kept" {} +
    rm -rf "$work"
}

# await COMMAND...: for as long as the viewer lives, up to a minute.
await() {
    local deadline=$((SECONDS + 60))
    until "$@"; do
        if has_ended || ((SECONDS > deadline)); then
            "$@" || fail "gave up waiting for: $*"
        fi
        sleep 0.05
    done
}

has_ended() { ! kill -0 "$viewer" 2>/dev/null; }
says() { grep -q -- "$1" said; }
rows() { cat .head.csv.*.unfinished | wc -l; }
has_rows() { (($(rows) >= $1)); }
await_frames() { await has_rows $(($(rows) + $1)); }
is_true() { awk "BEGIN { exit !($1) }"; }
xdo() { "$monado" run xdotool "$@"; }

# launch [NAME=VALUE]... -- [ARGUMENT]...
launch() {
    local settings=()
    while [[ $1 != -- ]]; do
        settings+=("$1")
        shift
    done
    rm -f head.csv
    : >said
    "$monado" run env LD_LIBRARY_PATH=lib ASAN_OPTIONS=detect_leaks=0 "${settings[@]}" \
        ./crowdview --vr --size 16x16 "${@:2}" >>said 2>&1 &
    viewer=$!
}

# The same, for the trace and with a head log.
view() {
    local words=() word
    for word; do
        words+=("$word")
        [[ $word != -- ]] || words+=(crowd.h5 --head-log head.csv)
    done
    launch "${words[@]}"
}

# ends STATUS WORDS
ends() {
    local status=0
    await has_ended
    wait "$viewer" || status=$?
    viewer=
    ((status == $1)) || fail "the status is $status, not $1"
    says "$2" || fail "it did not say: $2"
    ! grep -E 'VALID_(ERROR|WARNING|INFO)|refuses the bindings' said || fail "OpenXR was misused"
}

# press mouse 1 is the right hand's select, and press key n its menu.
press() {
    await_frames 2
    xdo "$1down" "$2"
    await_frames 4
    "$monado" shot "$1-$2.png"
    xdo "$1up" "$2"
}

# has_parallax AHEAD LEFT: of the upper body of someone who stands so many metres from the head.
has_parallax() {
    local expected patch measured
    read -r expected patch < <(awk -v ahead="$1" -v left="$2" -v width=$EYE_WIDTH \
        -v height=$EYE_HEIGHT -v fov=$FIELD_OF_VIEW -v apart=$BETWEEN_EYES -v level=$EYE_LEVEL '
        BEGIN {
            half = fov * atan2(1, 1) / 90
            scale = width / 2 * cos(half) / sin(half) / ahead
            x = width / 2 - (left - apart / 2) * scale
            printf "%.2f %d %d %d %d\n", apart * scale, x - 0.3 * scale,
                height / 2 + (level - 1.55) * scale, x + 0.3 * scale, height / 2 + (level - 1.15) * scale
        }')
    "$monado" shot eyes.png
    # shellcheck disable=SC2086
    measured=$("$build/tests/vr/parallax" eyes.png $EYE_WIDTH $patch)
    finding="someone $1 m away has a disparity of $measured pixels, for $expected by geometry"
    echo "$finding" >>said
    is_true "($measured - $expected) ^ 2 < 0.4 ^ 2"
}

# Two checkouts may share the chroot, but not at once.
mkdir -p "$XR_HOME"
exec 9>"$XR_HOME/lock"
flock 9
"$monado" setup
work=$(mktemp -d)
trap tidy EXIT
cd "$work"

# The chroot is a later Debian, which lacks this one's versions of some libraries.
mkdir lib
cp "$build/bin/crowdview" "$build/tests/vr/mishaps.so" .
ldd crowdview | awk '$2 == "=>" { print $1, $3 }' | while read -r name path; do
    compgen -G "$XR_HOME/root/usr/lib/*/$name" >/dev/null || cp -L "$path" lib
done

# Following person 1 puts the head at (100, 50), facing +x. All stand still, but for a first step.
echo 'POLYGON ((90 20, 160 20, 160 80, 90 80, 90 20))' >floor.wkt
awk 'BEGIN {
    print "id,frame,x,y"
    split("102 104.5 107 109", x); split("50 48 53 47.5", y)
    for (frame = 0; frame < 1000; frame++)
        for (id = 1; id <= 4; id++) print id "," frame "," x[id] - (frame == 0) "," y[id]
}' >crowd.csv
"$build/bin/crowdrun" import crowd.csv --fps 1 --unit m --geometry floor.wkt -o crowd.h5 >said 2>&1 ||
    fail "the trace could not be made"
"$monado" start

view -- --camera follow:1 --time 1
await says 'session: FOCUSED'
pass "the session reaches FOCUSED"
await_frames 3
for place in '2 0' '4.5 -2'; do
    # shellcheck disable=SC2086
    await has_parallax $place
    pass "$finding"
done
xdo mousemove 900 600 search --name '^Monado!' windowfocus
press key n
await says 'pause: at'
press mouse 1
await says 'teleport: to'
await_frames 2
kill -TERM "$viewer"
ends 75 'session: EXITING'
says 'Validation Layer is initialized' || fail "the validation layer was not on"
sed -n 2p head.csv | grep -q '^0,0.0000,[0-9.]*,1.0000,100.0000,50.0000,1.6000,-\?0.00,-\?0.00,' ||
    fail "the log does not start at the head's place: $(sed -n 2p head.csv)"
awk -F, '$18 == "pause" { time = $4 } END { exit !(time == $4 && $5 > 103) }' head.csv ||
    fail "the log does not show the pause and the teleport: $(tail -n 1 head.csv)"
pass "buttons pause and teleport, the log shows it, SIGTERM ends it, and validation is silent"

# shellcheck source=tests/vr/sessions.sh
source "$here/sessions.sh"

view -- --frames 3 --camera eye:2
ends 0 'session: EXITING'
[[ $(wc -l <head.csv) == 4 ]] || fail "--frames 3 did not log three frames"
pass "--frames leaves"

view --
await says 'session: FOCUSED'
xdo search --name '^crowdview' windowfocus --sync key Escape
ends 0 'session: EXITING'
pass "Esc leaves"

for ending in exiting:0:EXITING loss-pending:69:'was lost' session-lost:69:SESSION_LOST; do
    IFS=: read -r name status words <<<"$ending"
    view LD_PRELOAD=./mishaps.so MISHAPS=no-stage,interruptions ENDING="$name" --
    ends "$status" "$words"
    says 'knows no floor' || fail "LOCAL space was not used"
    [[ $(grep -c 'session: READY' said) == 2 ]] || fail "the session did not begin again"
    awk -F, 'NR > 2 && $15 == 0 && time > 0 { unfocused++; moved += $4 != time }
        NR > 1 { time = $4; lost += $5 == "undefined"; z = $7 }
        END { exit !(unfocused >= 2 && !moved && lost == 1 && z > 1.5 && z < 1.7) }' head.csv ||
        fail "the log does not show the mishaps: $(cat head.csv)"
    pass "it outlasts lost focus, lost tracking and a stop, and then ends on $name"
done

# The chroot has GLFW 3.4, which these two settings would send to Wayland.
view LD_PRELOAD=./mishaps.so MISHAPS=needs-gl-4.3 XDG_SESSION_TYPE=wayland WAYLAND_DISPLAY=absent -- --frames 2
ends 0 'session: EXITING'
pass "it asks for the OpenGL that the runtime needs, and for X11 on a Wayland desktop"
for profile in microsoft/motion samsung/odyssey hp/mixed_reality htc/vive_focus3; do
    says "bound /interaction_profiles/${profile}_controller" || fail "$profile is not bound"
done
pass "Windows Mixed Reality and Vive Focus controllers are bound"

view LD_PRELOAD=./mishaps.so MISHAPS=needs-gl-9.0 --
ends 69 'OpenGL 9.0.*the OpenXR runtime needs that version'
pass "a driver that is too old for the runtime is named"

view LD_PRELOAD=./mishaps.so MISHAPS=untracked,recentring,no-extensions ENDING=exiting -- \
    --camera follow:1 --time 1
ends 0 'session: EXITING'
[[ $(grep -c 'mishaps: bound' said) == 5 ]] || fail "the five controllers of OpenXR 1.0 are not all bound"
pass "a runtime without the extensions for controllers is not asked for them"
# x, y, heading and action, once for each change.
changes=$(awk -F, 'NR > 1 { print $5, $6, $8, $18 }' head.csv | sed 's/-0.00/0.00/' | uniq)
[[ $changes == "100.0000 50.0000 0.00 none
undefined undefined 0.00 none
undefined undefined undefined none
100.0000 50.0000 0.00 none
100.2500 50.0000 0.00 recentre
100.2500 50.0000 0.00 none
100.2500 50.0000 0.00 recentre
100.2500 50.0000 0.00 none" ]] || fail "the log has movements that were not measured: $changes"
pass "the log has no inferred pose, and a recentring is marked and is no movement"

view LD_PRELOAD=./mishaps.so MISHAPS=no-room-setup,stuck-closing -- --camera follow:1 --time 1
await says 'the headset shows nothing'
await says 'knows no floor'
await has_parallax 2 0
pass "a STAGE in which nothing can be located is named, and then done without"
await says 'other thread syncs a file before'
! says 'drawing thread syncs' || fail "a frame waited for the disk"
kill -TERM "$viewer"
await says 'mishaps: stuck'
[[ -s head.csv ]] || fail "the log was not finished before the runtime was closed"
says 'syncs a folder after' || fail "the log's name was not synced"
kill -TERM "$viewer"
ends 75 'interrupted twice'
pass "the log is synced and named before the runtime is closed, and a second signal ends a hang there"

view LD_PRELOAD=./mishaps.so MISHAPS=stuck-frame --
await says 'mishaps: stuck'
kill -TERM "$viewer"
kill -INT "$viewer"
ends 75 'interrupted twice'
(($(wc -l <head.csv) > 2)) || fail "the log was not kept"
pass "a second signal ends a hang within a frame, and the log is kept"

view LD_PRELOAD=./mishaps.so ENDING=no-headset --
ends 69 'finds no headset'
view DISPLAY= --
ends 69 'no display'
[[ ! -e head.csv ]] || fail "a session that never began left a log"
pass "a missing headset or display is named"

view -- --head-log nowhere/head.csv
ends 74 'cannot write there'
! says 'session:' || fail "the session began without its log"
pass "a log that cannot be written is refused first"

view --
await says 'session: FOCUSED'
await_frames 2
"$monado" lose
ends 69 'was lost.*head.csv holds'
(($(wc -l <head.csv) > 2)) || fail "the log was not kept"
pass "a lost runtime ends cleanly, and the log is kept"

view DISPLAY= --
ends 69 'no OpenXR runtime'
pass "a missing runtime is named before a missing display"
echo "$passed passed, 0 failed"
