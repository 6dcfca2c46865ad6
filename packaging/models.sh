#!/usr/bin/env bash
# models.sh FOLDER: puts the pose models of `affectopt people` there, from their makers' npm package.
# POSE_PACKAGE may name a copy of that package, as an archive or unpacked.
set -euo pipefail
folder=${1:?run this through make models}
package=@mediapipe/pose@0.5.1675469404

# The SHA-256, our name, and the name in the package. Its packed assets are the detector alone.
files="\
a63c614bef30d35947f13be361820b1e4e3bec9cfeebf4d11216a18373108e85 pose_detection.tflite pose_solution_packed_assets.data
e9a5c5cb17f736fafd4c2ec1da3b3d331d6edbe8a0d32395855aeb2cdfd64b9f pose_landmark_full.tflite pose_landmark_full.tflite
59e42d71bcd44cbdbabc419f0ff76686595fd265419566bd4009ef703ea8e1fe pose_landmark_heavy.tflite pose_landmark_heavy.tflite"

fail() {
    echo "make models: $*" >&2
    exit 69
}

has_sum() {
    [[ -f $2 && $(sha256sum <"$2") == "$1 "* ]]
}

is_installed() {
    local sum name
    while read -r sum name _; do
        has_sum "$sum" "$folder/$name" || return
    done <<<"$files"
    [[ -f $folder/NOTICE ]]
}

if ! is_installed; then
    mkdir -p "$folder"
    work=$(mktemp -d "$folder/.download.XXXXXX")
    trap 'rm -rf "$work"' EXIT
    source=${POSE_PACKAGE:-}
    source=${source/#\~\//$HOME/}
    if [[ -z $source ]]; then
        command -v npm >/dev/null || .ci/install-packages.sh npm:npm || true
        (cd "$work" && npm pack --loglevel=error --ignore-scripts "$package" >/dev/null) ||
            fail "npm could not fetch $package. Run \`npm pack $package\` on a machine with a" \
                "network, copy the archive here, and run \`make models POSE_PACKAGE=ARCHIVE\`"
        source=$(echo "$work"/*.tgz)
    fi
    if [[ ! -d $source ]]; then
        tar -xzf - -C "$work" --no-same-owner <"$source" || fail "$source is not the archive of $package"
        source=$work
    fi
    [[ ! -d $source/package ]] || source=$source/package
    while read -r sum name original; do
        has_sum "$sum" "$source/$original" ||
            fail "$original is missing from ${POSE_PACKAGE:-the download}, or is not that of $package"
        install -m 644 -- "$source/$original" "$work/$name"
        mv -- "$work/$name" "$folder/$name"
    done <<<"$files"
    cat >"$folder/NOTICE" <<END
These are the BlazePose models of Google's MediaPipe, unchanged, from the npm package
$package. They are no part of Throng. Google licenses them under the
Apache License, Version 2.0: https://www.apache.org/licenses/LICENSE-2.0
END
    [[ ! -f /usr/share/common-licenses/Apache-2.0 ]] || cat /usr/share/common-licenses/Apache-2.0 >>"$folder/NOTICE"
fi
echo "The pose models are in $folder"
