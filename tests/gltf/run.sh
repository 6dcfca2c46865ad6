#!/usr/bin/env bash
# Exports a trace of every kind, and gives the files to the validator's script, which is $1.
set -euo pipefail
root=$(cd "$(dirname "$0")/../.." && pwd)
PATH=$THRONG_BIN:$PATH
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"

record() {
    crowdrun run "$root/configs/$2" -o "$1.h5" --set run.duration=8 "${@:3}" >/dev/null 2>"$1.log" ||
        [[ -s $1.h5 ]] || { cat "$1.log"; false; }
}
record personality personality/city.ini --set crowd.agents=20
record basic personality/city.ini --set crowd.agents=20 --set run.model=basic
record village village/mertola.ini --set crowd.agents=20 --set run.duration=40
record street street/high.ini --set run.duration=20
record audience audience/classroom.ini
record walk walk/evacuation.ini --set crowd.agents=20
record levels walk/tower/tower.ini --set crowd.agents=20
room=$root/configs/placement/cafe
affectopt place --people "$room/people.csv" --from "$room/old.csv" --to "$room/new.csv" -o placed.csv --trace placed.h5 >/dev/null
printf 'id,time,x,y\n7,0,500000,4e6\n7,1,500001,4e6\n9,1,500003,4000001\n9,2,500003,4000002\n' >far.csv
crowdrun import far.csv --unit m -o imported.h5 >/dev/null 2>&1

for trace in *.h5; do
    crowdrun export "$trace" --to gltf -o "$(basename "$trace" .h5).glb" >/dev/null
done
for trace in "$root"/tests/fixtures/release-0.2.0/*.h5; do
    crowdrun export "$trace" --to gltf --frames :30 -o "0.2.0-$(basename "$trace" .h5).glb" >/dev/null
done
crowdrun export village.h5 --to gltf --only scenery -o scenery.glb >/dev/null
crowdrun export village.h5 --to gltf --only people --frames 5:5 -o still.glb >/dev/null
node "$1" ./*.glb
