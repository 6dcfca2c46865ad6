#!/usr/bin/env bash
# seeds.sh NAME FOLDER WORDS: writes a target's first inputs into FOLDER, and its dictionary as WORDS.
set -euo pipefail
shopt -s nullglob globstar
name=$1
out=$(realpath "$2")
words=$(realpath "$3")
cd "$(dirname "$0")/../.."
own=tests/fuzz/seeds/$name

tools=${THRONG_BIN:?must name the folder of the built tools}
scratch=$(mktemp -d)
trap 'rm -r "$scratch"' EXIT

# Adds to a file those beside it that it names, and those that they name in turn.
bundle() {
    local queue=("$1") file i
    sed '/^;/d' "$1"
    for ((i = 0; i < ${#queue[@]}; i++)); do
        for file in "${1%/*}"/*.{wkt,csv,asc}; do
            if [[ " ${queue[*]} " != *" $file "* ]] && grep -qwF "${file##*/}" "${queue[i]}"; then
                queue+=("$file")
                printf '\f%s\n' "${file##*/}"
                cat "$file"
            fi
        done
    done
}

# bundle_folder FOLDER: all of its text files.
bundle_folder() {
    local file
    for file in "$1"/**/*.{ini,csv,wkt,log,xml,rels}; do
        printf '\f%s\n' "${file#"$1"/}"
        cat "$file"
    done
}

# In these, a line "--- NAME" starts the next file of the bundle.
copy_own_bundles() {
    local file
    for file in "$own"/*; do sed 's/^--- /\f/' "$file" >"$out/${file##*/}"; done
}

# for_reader READER FILE...: each file as the input of that reader.
for_reader() {
    local file
    for file in "${@:2}"; do { echo "$1" && bundle "$file"; } >"$out/${file//\//-}"; done
}

# sweep_seed NAME FOLDER: once as it is, and once with its rows apart, for the target to log.
sweep_seed() {
    { echo sweep && bundle_folder "$2"; } >"$out/$1"
    { echo sweep && cat "$2/folder.ini" && printf '\frows\n' && cut -d ' ' -f 3,5- "$2"/journal/*.log |
        sed 's/ //'; } >"$out/$1-rows"
    cp -r "$2" "$scratch/copy"
    rm -r "$scratch"/copy/{journal,folder.ini} && rm -f "$scratch/copy/runs.csv"
    bundle_folder "$scratch/copy" >>"$out/$1-rows"
    rm -r "$scratch/copy"
}

# stored_seed NAME FIXTURE TRACE: the inputs of a trace, to be put into that fixture.
stored_seed() {
    local input
    {
        printf 'stored\n%s\n' "$2"
        for input in $("$tools/crowdrun" info "$3" --format csv | sed -n 's/^inputs,//p' | tr -d '",'); do
            printf '\f%s\n' "$input"
            "$tools/crowdrun" info "$3" --input "$input"
        done
    } >"$out/stored-$1"
}

# A reader's own short strings are the words that it looks for.
list_words() {
    grep -rohE --include='*.c' '"[A-Za-z0-9_#:=/. -]{2,24}"' "$@" | sort -u
    printf '"%s"\n' ', EMPTY' 18446744073709551615 '\xc2\xa0' '\xe2\x88\x92' '\xef\xbb\xbf'
}

case $name in
scenario)
    for file in configs/**/*.ini "$own"/*.ini; do
        grep -q '^\[run\]' "$file" || continue
        bundle "$file" >"$out/${file//\//-}"
    done
    { bundle configs/walk/rimea-1/rimea-1.ini && printf '\fset\ncrowd.radius=0.3\nrun.dt=\n'; } \
        >"$out/overrides"
    list_words src/{base/config,math/geometry,engine,models,experiment/axes.c} >"$words"
    ;;
table)
    for file in configs/**/*.csv tests/fixtures/**/*.csv "$own"/*; do
        { printf '\0' && head -n 8 "$file"; } >"$out/${file//\//-}"
    done
    for file in tests/fixtures/tables/*.{xlsx,sav,zsav}; do
        { printf '\0' && cat "$file"; } >"$out/${file##*/}"
        [[ $file == *.xlsx ]] || continue
        unzip -q "$file" -d "$scratch/parts"
        rm -rf "$scratch"/parts/{docProps,xl/theme}
        # The first byte chooses the sheet.
        for choice in '\0' '\014' '\030'; do
            { printf '%b\f_rels/.rels\n' "$choice" && cat "$scratch/parts/_rels/.rels" &&
                bundle_folder "$scratch/parts"; } >"$out/${file##*/}-${choice#?}"
        done
        rm -r "$scratch/parts"
    done
    for encoding in UTF-16 UTF-16BE WINDOWS-1252; do
        { printf '\0' && iconv -f UTF-8 -t "$encoding" "$own/semicolons.csv"; } >"$out/$encoding"
    done
    list_words src/io/table >"$words"
    ;;
trajectory)
    # These start with their four options, as digits.
    cp "$own"/* "$out"
    sqlite3 "$scratch/run.sqlite" "PRAGMA page_size = 512; CREATE TABLE metadata (key, value);
        CREATE TABLE trajectory_data (frame, id, pos_x, pos_y); CREATE TABLE geometry (wkt);
        INSERT INTO metadata VALUES ('version', '2'), ('fps', '25');
        INSERT INTO trajectory_data VALUES (0, 1, 1.5, 2), (1, 1, 1.55, 2), (1, 2, 3.5, 2.5);
        INSERT INTO geometry VALUES ('POLYGON ((0 0, 9 0, 9 9, 0 0))');"
    { printf 0000 && cat "$scratch/run.sqlite"; } >"$out/jupedsim"
    list_words src/io/recordings >"$words"
    ;;
keypoints)
    cp "$own"/* configs/photo/*.json "$out"
    list_words src/base/json.c src/synthesis/photo/keypoint_*.c >"$words"
    ;;
scan)
    vertices='element vertex 6\nproperty float x\nproperty float y\nproperty float z\n'
    faces='element face 2\nproperty list uchar int vertex_indices\nend_header\n'
    printf '%b' 'ply\nformat ascii 1.0\n' "$vertices" "$faces" \
        '0 0 0\n2 0 0\n2 2 0\n0 2 0\n2 0 2\n0 0 2\n4 0 1 2 3\n4 0 1 4 5\n' >"$out/mesh"
    printf '%b' 'ply\nformat binary_big_endian 1.0\nelement vertex 2\nproperty short x\n' \
        'property char y\nproperty float z\nproperty uchar red\nproperty uchar nx\n' "$faces" \
        'abc?efghiABC?EFGHI\3\0\0\0\0\0\0\0\1\0\0\0\1\0' >"$out/binary"
    awk 'BEGIN {
        for (i = 0; i < 400; i++) print "v", i % 20 / 5, int(i / 20) / 5, i % 20 < 5 && i < 100
        print "o bed\nv 1 1 1"
    }' >"$out/points"
    printf '%b' 'v 0 0 0\nv 2 0 0\nv 2 2 0\nv 1 1 0\nv 0 2 0\nv 0 0 2\n' \
        'o floor\nf 1/1 2 3 4 5\ng wall\nf 1 2 -1\n' >"$out/faces"
    list_words src/io/models >"$words"
    ;;
model)
    printf '\0\0\0' >"$out/change"
    printf '\14\0\0\0TFL3\4\0\4\0\4\0\0\0' >"$out/empty"
    list_words src/synthesis/detection/tflite.c >"$words"
    ;;
wav)
    start='RIFF\0\0\0\0WAVEJUNK\1\0\0\0a\0fmt '
    rate='\100\37\0\0\0\0\0\0'
    data='data\20\0\0\0abc?efg?ijk?mno?'
    printf '%b' "$start" '\20\0\0\0\1\0\2\0' "$rate" '\4\0\20\0' "$data" >"$out/integers"
    printf '%b' "$start" '\32\0\0\0\0376\0377\1\0' "$rate" '\4\0\40\0\26\0\40\0\0\0\0\0\3\0' "$data" >"$out/floats"
    list_words src/view/sound/wav.c >"$words"
    ;;
console)
    # Each starts with a digit that chooses the session.
    query='token=0123456789abcdef0123456789abcdef'
    for route in '' state plan timeline main.js; do
        printf '0GET\n/%s\n%s&known=1\nlocalhost:80\n\n' "$route" "$query" >"$out/get-$route"
    done
    for session in 0 1 2; do
        for row in 'row 2,attitude,bored,3' '1-4,valence,-0.5,' 'all,share,0.5,1' 'all,cue,question,2' \
            '2,rule,yawn,' 'all,note,"=a, ""b""",'; do
            printf '%sPOST\n/cues\n%s\n127.0.0.1:80\nhttp://127.0.0.1:80\nwho,what,value,seconds\n%s\n' \
                "$session" "$query" "$row" >"$out/post-$session${row//[^a-z]/}"
        done
    done
    list_words src/{view/console,models/audience,engine/behaviours} >"$words"
    ;;
inputs)
    copy_own_bundles
    printf '%b' 'sounds\naction,file,gain,loop\nhoe,a.wav,0.5,yes\nfootstep,,0.5,\nchime,a.wav,,no\n' \
        '\fa.wav\nRIFF\0\0\0\0WAVEfmt \20\0\0\0\1\0\1\0\100\37\0\0\0\0\0\0\2\0\20\0data\10\0\0\0abc?efg?' >"$out/sounds"
    for_reader criteria configs/walk/{fit,deadlocks}.csv
    for_reader poses tests/fuzz/seeds/scenario/poses.csv configs/viewer/poses.csv
    for_reader marks configs/photo/synthetic-marks.csv
    for_reader room configs/placement/*/old.csv
    for_reader people configs/placement/*/people.csv tests/fixtures/seen_joints.csv
    for_reader ratings configs/affect/synthetic-ratings.csv
    # An orientation, and a directory that holds a focal length.
    printf '%b' 'exif\nII*\0\10\0\0\0\2\0\22\1\3\0\1\0\0\0\6\0\0\0\0151\0207\4\0\1\0\0\0\46\0\0\0\0\0\0\0' \
        '\1\0\5\0244\3\0\1\0\0\0\34\0\0\0\0\0\0\0' >"$out/exif"
    list_words src/experiment/{study,validation} src/synthesis/placement src/io/poses \
        src/view/{characters,playback,sound} src/analysis/statistics/questionnaire.c >"$words"
    ;;
folder)
    copy_own_bundles
    sweep_seed grid tests/fixtures/sweep-v1
    sweep_seed half tests/fixtures/release-0.2.0/half-sweep
    for design in morris sobol; do
        printf '[run]\nmodel = audience\nduration = 1\n[crowd]\nagents = 2\n[sweep]\ndesign = %s\n%b' "$design" \
            'samples = 2\nrun.duration = 1..2\ncrowd.radius = 0.1..0.2\nseeds = 1:2\n' >"$scratch/$design.ini"
        "$tools/crowdrun" sweep "$scratch/$design.ini" -o "$scratch/$design" >/dev/null 2>&1
        sweep_seed "$design" "$scratch/$design"
    done
    "$tools/crowdcluster" compare --uniform 12 --seeds 1 -k 2 --no-plots -o "$scratch/compare" >/dev/null 2>&1
    "$tools/crowdcluster" formations --uniform 12 --seeds 1 --trials 2 --waiting 6 --no-plots -o "$scratch/formations" \
        >/dev/null 2>&1
    for folder in tests/fixtures/results-v1/behaviours tests/fixtures/release-0.3.0/place "$scratch"/{compare,formations}; do
        { echo results && bundle_folder "$folder"; } >"$out/${folder##*/}"
    done
    for file in release-0.3.0/{audience,levels,live,personality,street,village,walk}.h5 placement-0.2.0.h5; do
        stored_seed "${file##*/}" "$file" "tests/fixtures/$file"
    done
    "$tools/crowdrun" run tests/fuzz/seeds/scenario/journeys.ini --set run.duration=1 -o "$scratch/run.h5" &>/dev/null
    stored_seed journeys release-0.3.0/walk.h5 "$scratch/run.h5"
    { echo live && cat tests/fixtures/release-0.3.0/crashed.h5.unfinished/steps.txt; } >"$out/crashed"
    { printf 'checkpoint\nstateTHRONGCP' && head -c 56 /dev/zero; } >"$out/checkpoint"
    list_words src/experiment/{folder,status}.c src/analysis/figures/{results,study} src/io/trace/view_hints.c >"$words"
    ;;
site)
    cp "$own"/* "$out"
    list_words src/site/plan >"$words"
    ;;
trace)
    cp tests/fixtures/trace-v[12].h5 tests/fixtures/sweep-v1/traces/run-000001.h5 "$out"
    h5copy -i tests/fixtures/trace-v1.h5 -o "$scratch/archive" -s /trajectory -d /trajectory
    cp "$scratch/archive" "$out"
    head -c 256 /dev/zero >"$out/sound"
    # The byte at 51 asks for a small trace.
    { head -c 51 /dev/zero && printf '\2' && head -c 204 /dev/zero; } >"$out/small"
    printf 'PACK\1\6\335\0\6\300\245\7\1\3\212\271\0\2\6\332\15\140\0\44\77\0\0' >"$out/packed"
    # Each way of tampering with each dataset, as forge_tamper.c numbers them.
    for choices in '\x0'{0..4}'\x0'{{0..9},a,b,c,d}; do
        { printf '\1%b' "$choices" && head -c 253 /dev/zero; } >"$out/${choices//\\/}"
        { printf '\1%b' "$choices" && tail -c 253 "$out/small"; } >"$out/small-${choices//\\/}"
    done
    list_words src/io/trace >"$words"
    ;;
esac
