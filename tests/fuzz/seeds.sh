#!/usr/bin/env bash
# seeds.sh NAME FOLDER WORDS: writes a target's first inputs into FOLDER, and its dictionary as WORDS.
set -euo pipefail
shopt -s nullglob globstar
name=$1
out=$(realpath "$2")
words=$(realpath "$3")
cd "$(dirname "$0")/../.."
own=tests/fuzz/seeds/$name

# Adds to a scenario the files beside it that it names, or that its design file does.
bundle() {
    local file
    sed '/^;/d' "$1"
    for file in "${1%/*}"/*.{wkt,csv}; do
        if grep -qsF "${file##*/}" "$1" "${1%/*}/points.csv"; then
            printf '\f%s\n' "${file##*/}"
            cat "$file"
        fi
    done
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
    for file in tests/fixtures/tables/*.xlsx; do { printf '\0' && cat "$file"; } >"$out/${file//\//-}"; done
    for encoding in UTF-16 UTF-16BE WINDOWS-1252; do
        { printf '\0' && iconv -f UTF-8 -t "$encoding" "$own/semicolons.csv"; } >"$out/$encoding"
    done
    list_words src/io/table >"$words"
    ;;
trajectory)
    # These start with their four options, as digits.
    cp "$own"/* "$out"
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
trace)
    cp tests/fixtures/trace-v[12].h5 tests/fixtures/sweep-v1/traces/run-000001.h5 "$out"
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
