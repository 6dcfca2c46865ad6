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

# The cafe's people in two synthetic scans: a textured box with a ceiling, and points on the same box.
base64 -d >wall.png <<<iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAIAAACQd1PeAAAADElEQVR4nGM4sSAFAAQAAc3iTskiAAAAAElFTkSuQmCC
printf 'newmtl m\nmap_Kd wall.png\n' >box.mtl
{
    printf 'mtllib box.mtl\nusemtl m\nvt 0 0\n'
    printf 'v %s\n' {0,9}\ {0,2.6}\ {0,-7}
    printf 'f %s/1 %s/1 %s/1 %s/1\n' 1 5 6 2 3 4 8 7 1 2 4 3 5 7 8 6 1 3 7 5 2 6 8 4
} >box.obj
awk 'BEGIN {
    print "ply\nformat ascii 1.0\nelement vertex 30000\nproperty float x\nproperty float y\nproperty float z\nend_header"
    for (i = 0; i < 30000; i++) {
        face = i % 6
        print 9 * (face < 2 ? face : rand()), 7 * (face == 2 || face == 3 ? face - 2 : rand()), 2.6 * (face > 3 ? face - 4 : rand())
    }
}' >box.ply
crowdrun export placed.h5 --to gltf --scene box.obj --up y --unit m -o scanned-mesh.glb >/dev/null
crowdrun export placed.h5 --to gltf --scene box.ply --up z --unit m -o scanned-cloud.glb >/dev/null
room=$root/configs/placement/home
affectopt place --people "$root/tests/fixtures/seen_joints.csv" --from "$room/old.csv" --to "$room/new.csv" --trace seen.h5 >/dev/null
crowdrun export seen.h5 --to gltf -o seen.glb >/dev/null
node "$1" ./*.glb
