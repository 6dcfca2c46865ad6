#!/usr/bin/env bash
# dist.sh FOLDER NAME: packs the sources as FOLDER/NAME.tar.gz.
# Its bytes depend on neither the clock, the user nor the umask, and an unpacked copy packs to the same.
set -euo pipefail
folder=${1:?run this through make dist} name=$2
archive=$folder/$name.tar.gz
export LC_ALL=C

if [[ -e .git ]]; then
    time=$(git log -1 --format=%ct)
    list_sources() { git ls-files -z; }
else
    time=$(stat -c %Y Makefile)
    list_sources() {
        find . \( -path ./build -o -samefile "$folder" -o -path './results/*' ! -name .gitkeep \) \
            -prune -o ! -type d -printf '%P\0'
    }
fi

mkdir -p "$folder"
trap 'rm -f "$archive.part"' EXIT
list_sources | sort -z |
    tar --create --format=gnu --transform="s,^,$name/,S" --mtime="@${SOURCE_DATE_EPOCH:-$time}" \
        --owner=0 --group=0 --numeric-owner --mode=u+w,go-w,a+rX --null --files-from=- |
    gzip -9n >"$archive.part"
mv "$archive.part" "$archive"
echo "$archive"
