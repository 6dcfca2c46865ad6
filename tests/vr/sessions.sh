# shellcheck shell=bash disable=SC2154
# The part of run.sh that plays live sessions and a study. Its buttons are Monado's own, and the
# right controller is aimed by mishaps.so.

crowdrun=$build/bin/crowdrun

# aim AHEAD LEFT UP: at that place in the room, where the head is 1.6 m above the origin.
aim() {
    echo "$*" >aim.new
    mv aim.new aim
}

# aim_at_panel DISTANCE DIP RIGHT DOWN: at so many millimetres from the middle of a panel that faces
# the head from so many metres, and so many degrees below it.
aim_at_panel() {
    aim "$(awk -v distance="$1" -v dip="$2" -v right="$3" -v down="$4" -v level="$EYE_LEVEL" 'BEGIN {
        dip *= atan2(1, 1) / 45
        print distance * cos(dip) - down / 1000 * sin(dip), -right / 1000,
            level - distance * sin(dip) - down / 1000 * cos(dip)
    }')"
}

# click mouse 1 [WORDS]: holds the button until the viewer has said the words, or for a few frames.
click() {
    await_frames 2
    xdo "$1down" "$2"
    if (($# > 2)); then await says "$3"; else await_frames 3; fi
    xdo "$1up" "$2"
}

# Nine listeners in rows of four, who lean forward until they are bored.
cat >talk.ini <<'END'
[run]
model = audience
duration = 600
[crowd]
agents = 9
behaviours = manners.csv
[audience]
attitude = enthusiastic
END
printf 'name,when,movement,pose,seconds\nraise_hand,cue question,stay,raise_hand,8\n' >manners.csv

launch LD_PRELOAD=./mishaps.so MISHAPS=aimed -- talk.ini --live -o talk.h5 --head-log head.csv
await says 'session: FOCUSED'
xdo mousemove 900 600 search --name '^Monado!' windowfocus
click key n
# The left hand points straight ahead, through the panel, at the middle of the front row.
xdo keydown Control_L
click mouse 1
xdo keyup Control_L
aim_at_panel 1 33 -174 -249
click mouse 1
aim_at_panel 1 33 -327 59
click mouse 1 'tutor: row 1: attitude bored'
await_frames 2
"$monado" shot tutor-panel.png
bored_from=$(awk '/tutor: row 1/ { print $(NF - 1) + 3.5 }' said)
has_reached() { awk -F, -v time="$1" 'NF > 4 { last = $4 } END { exit !(last + 0 > time) }' .head.csv.*.unfinished; }
await has_reached "$bored_from"
xdo search --name '^crowdview' windowfocus --sync key Escape
ends 0 'session: EXITING'
! says 'teleport:\|refused:' || fail "a press on the tutor's panel teleported"
"$crowdrun" info talk.h5 --input live.cues >cues.csv
[[ $(sed 1d cues.csv | cut -d, -f2-) == 'row 1,attitude,bored,3' ]] ||
    fail "the trace does not hold the cue alone: $(cat cues.csv)"
# Lean is 1 for the enthusiastic and -1 for the bored, give or take a habit.
"$crowdrun" export talk.h5 --to csv -o talk.csv >>said 2>&1
leans=$(awk -F, 'NR == 1 { for (i = 1; i <= NF; i++) if ($i == "lean") column = i; next }
    { last[$1] = $column < 0 ? "-" : "+" } $2 == 0 { first[$1] = last[$1] }
    END { for (id = 0; id < 9; id++) printf "%s%s ", first[id], last[id] }' talk.csv)
[[ $leans == '+- +- +- +- ++ ++ ++ ++ ++ ' ]] || fail "the front row alone should lean back: $leans"
"$crowdrun" verify talk.h5 >>said 2>&1 || fail "the live session's trace does not verify"
pass "controllers pick a row and bore it, and the trace shows it and verifies"

printf 'time,x,y,heading\n0,0.5,0,90\n' >path.csv
launch -- talk.ini --live --tutor-panel -o short.h5 --set run.duration=1 --set visitor.path=path.csv \
    --camera eye:3 --head-log head.csv
ends 0 'session: EXITING'
[[ $(tail -n 1 head.csv | cut -d, -f5,6,14) == 0.9000,2.0000,3 ]] ||
    fail "the spectator is not in the seat of listener 3: $(tail -n 1 head.csv)"
"$crowdrun" verify short.h5 >>said 2>&1 || fail "a session that ran to its end does not verify"
launch -- talk.ini --live --camera eye:3
ends 64 "the visitor's eyes"
pass "a live session ends by itself, and only a spectator may use another's eyes"

launch LD_PRELOAD=./mishaps.so MISHAPS=stuck-later -- talk.ini --live -o forced.h5
await says 'mishaps: stuck'
kill -TERM "$viewer"
kill -INT "$viewer"
ends 75 'interrupted twice'
"$crowdrun" verify forced.h5 >>said 2>&1 || fail "a session that was ended by force left no trace"
pass "a live session that hangs and is ended by force keeps its trace"

# A study's pages log no frames to wait for, so a press is repeated until it has had its effect.
tap() {
    xdo "$1down" "$2" sleep 0.3 "$1up" "$2" sleep 0.2
}
has_tapped() { "${@:3}" || { tap "$1" "$2" && "${@:3}"; }; }
tap_until() { await has_tapped "$@"; }
has_lines() { [[ -e $2 ]] && (($(wc -l <"$2") >= $1)); }
aim_at_next() { aim_at_panel 1.5 0 0 357; }

# has_answered TRIAL: chooses 4 on the scale, and then Next.
has_answered() {
    aim_at_panel 1.5 0 218 55
    tap mouse 1
    "$monado" shot "rating-$1.png"
    aim_at_next
    tap mouse 1
    has_lines $(($1 + 1)) study/trials.csv
}

cat >protocol.ini <<'END'
[protocol]
conditions = guided, carried
order = fixed
ratings = items.csv
fade = 0
[trial]
instructions = Follow the arrow to the mark on the ground. When you hear a chime, stay and watch the people around you.\n\nThe watch on your left wrist shows how much time is left. Press “Start” when you’re ready.
[condition guided]
scenario = hall.ini
points = points.csv
ends = signal
controls = walk
countdown = true
reminder = Follow the arrow
[condition carried]
scenario = hall.ini
points = points.csv
carried = true
run.duration = 1
END
cat >hall.ini <<'END'
[run]
model = walk
duration = 300
[world]
geometry = floor.wkt
[walk]
exit = exit.wkt
[crowd]
agents = 20
[visitor]
start = 100 50 0
END
echo 'POLYGON ((158 45, 160 45, 160 55, 158 55, 158 45))' >exit.wkt
printf 'x,y\n104,48\n' >points.csv
printf '%s\n' name,question,low,high,low_label,high_label \
    'real,How real did the people seem to you?,1,5,Not at all,Completely' >items.csv

aim_at_next
launch LD_PRELOAD=./mishaps.so MISHAPS=aimed -- protocol.ini --participant P01 -o study
await says 'session: FOCUSED'
xdo mousemove 900 600 search --name '^Monado!' windowfocus sleep 1
"$monado" shot instructions.png
tap_until mouse 1 says 'trial 1 of 2'
await has_lines 4 study/participants/P01/trial-01/head.csv
"$monado" shot arrow.png
tap_until key n test -e study/participants/P01/trial-01/trace.h5
await has_answered 1
tap_until mouse 1 says 'trial 2 of 2'
await has_answered 2
tap_until mouse 1 has_ended
ends 0 'P01 has finished'
(($(grep -c 'session: READY' said) == 1)) || fail "the study took more than one OpenXR session"
answers=$(awk -F, 'NR == 1 { for (i = 1; i <= NF; i++) column[$i] = i; next }
    { printf "%s=%s ", $column["condition"], $column["real"] }' study/trials.csv)
[[ $answers == 'guided=4 carried=4 ' ]] || fail "the answers are not those given: $answers"
pass "a controller takes a participant through two trials and their ratings"
