#!/usr/bin/env bash
# install.sh install|uninstall PROGRAM_LIBRARY_MODEL_OR_MAN_PAGE...
# Both work from one list of files, so uninstall removes what install puts there and nothing else.
set -euo pipefail
action=${1:?run this through make install}
built=("${@:2}")
# Not every shell expands the ~ of PREFIX=~/.local.
root=$THRONG_DESTDIR${THRONG_PREFIX/#\~\//$HOME/}
umask 022
shopt -s extglob

# For pkg-config. Its paths start from its own place, so that the tree can be moved.
describe_library() {
    cat <<END
libdir=\${pcfiledir}/..
includedir=\${libdir}/${THRONG_LIBDIR//+([!\/])/..}/include

Name: Throng
Description: Seeded simulations of virtual crowds
Version: $THRONG_VERSION
Cflags: -I\${includedir}
Libs: -L\${libdir} -lthrong
END
}

# each_file COMMAND: calls COMMAND SOURCE DESTINATION.
each_file() {
    local file
    for file in "${built[@]}"; do
        if [[ $file == *.[15] ]]; then
            "$1" "$file" "$root/share/man/man${file##*.}/${file##*/}"
        elif [[ $file == *.so.0 ]]; then
            "$1" "$file" "$root/$THRONG_LIBDIR/${file##*/}"
            "$1" "${file%.0}" "$root/$THRONG_LIBDIR/libthrong.so"
            "$1" src/api/throng.h "$root/include/throng/throng.h"
            "$1" <(describe_library) "$root/$THRONG_LIBDIR/pkgconfig/throng.pc"
        elif [[ $file == *.tflite || $file == */NOTICE ]]; then
            "$1" "$file" "$root/share/throng/models/${file##*/}"
        elif [[ $file == */crowdrun-site || $file == */affectopt-detect ]]; then
            "$1" "$file" "$root/bin/${file##*/}"
        else
            "$1" "$file" "$root/bin/${file##*/}"
            "$1" packaging/completion.bash "$root/share/bash-completion/completions/${file##*/}"
        fi
    done
    while IFS= read -r -d '' file; do
        case $file in
        configs/* | analysis/*) "$1" "$file" "$root/share/throng/$file" ;;
        *) "$1" "$file" "$root/share/doc/throng/$file" ;;
        esac
    done < <(find configs analysis docs README.md LICENSE -type f -print0)
}

put() {
    local mode=644
    [[ ! -x $1 ]] || mode=755
    if [[ $2 == *.so ]]; then
        ln -sf -- "$(readlink "$1")" "$2"
    else
        install -D -m "$mode" -- "$1" "$2"
    fi
}

# Folders that other programs share, such as bin, stay even when empty.
remove() {
    local folder=${2%/*}
    rm -f -- "$2"
    while [[ $folder == "$root"/share/throng* || $folder == "$root"/share/doc/throng* ||
        $folder == "$root"/include/throng ]] &&
        rmdir -- "$folder" 2>/dev/null; do
        folder=${folder%/*}
    done
}

if [[ $action == install ]]; then
    each_file put
    echo "Installed in $root"
else
    each_file remove
    echo "Removed from $root"
fi
