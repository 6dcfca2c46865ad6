#!/usr/bin/env bash
# Installs the last commit outside the checkout, from a clone and from the Debian packages, deletes
# the sources, and uses what is left. It needs root only to fetch missing packages.
#   run.sh [CITY.h5, the shipped city's trace as the checkout's own build makes it]
set -euo pipefail
city=${1:+$(realpath "$1")}
checkout=$(realpath "$(dirname "$0")/../..")
"$checkout/.ci/install-packages.sh" git build-essential debhelper groff-base xvfb xauth ffmpeg \
    libglx-mesa0 python3-h5py python3-pandas
make -s -C "$checkout" deps-all

work=$(realpath "$(mktemp -d)")
trap 'rm -rf "$work"' EXIT
cd "$work"
unset MAKEFLAGS MAKELEVEL
# Two whole builds and four studies take least time at this level. Results do not depend on it.
quick='-O1 -g0'

fail() {
    echo "$1" >&2
    exit 1
}
pass() { echo "ok, at $SECONDS s: $1"; }
quietly() { "$@" >"$work/log" 2>&1 || fail "$(tail -n 40 "$work/log")"$'\n'"failed: $*"; }
files_in() { (cd "$1" && find . ! -type d | sed 's/\.gz$//' | sort); }

install_from_clone() {
    git clone -q "file://$checkout" clone
    quietly make -C clone -j"$(nproc)" install CFLAGS="$quick" PREFIX="$work/first place"
    pass "a clone builds and installs"
}

# Running them would be to run CI within CI.
check_readme_targets() {
    local known target
    known=$(make -s -C clone help | cut -d ' ' -f 1)
    while read -r target; do
        grep -qx -- "$target" <<<"$known" || fail "the README names make $target, which does not exist"
    done < <(sed -nE 's/^(sudo )?make ([a-z -]*).*/\2/p' clone/README.md | xargs -n 1)
    pass "the README's make targets exist"
}

check_uninstall() {
    local where=(DESTDIR="$work/a stage" PREFIX="/it's here") root="$work/a stage/it's here" before
    mkdir -p "$root/bin" "$root/share/throng/configs"
    touch "$root/bin/other" "$root/share/throng/configs/mine.ini"
    before=$(files_in "$root")
    # An empty file stands in for the models, which are not fetched here.
    install -D -m 644 /dev/null clone/build/models/pose_detection.tflite
    quietly make -C clone install "${where[@]}"
    rm -r clone/build/models
    [[ -x $root/bin/affectopt-detect && -f $root/share/throng/models/pose_detection.tflite ]] ||
        fail "install left out what finds people in photographs"
    [[ -x $root/bin/crowdview ]] || fail "install ignored DESTDIR"
    quietly make -C clone uninstall "${where[@]}"
    diff <(echo "$before") <(files_in "$root")
    [[ -z $(find "$root" -path '*/share/*throng*' -type d -empty) ]] || fail "empty folders are left"
    pass "uninstall removes all and only what install put there"
}

# The packages are made from the archive, so this shows too that it builds without git.
install_from_packages() {
    quietly make -C clone dist
    mkdir unpacked
    (umask 077 && tar -xzf clone/build/throng-*.tar.gz -C unpacked --strip-components=1 \
        --no-same-permissions)
    DEB_CFLAGS_APPEND=$quick quietly make -C unpacked deb
    cmp clone/build/throng-*.tar.gz unpacked/build/throng-*.tar.gz
    pass "the archive is reproducible, and builds the packages without git"

    local packages=("$work"/unpacked/build/deb/{throng,throng-photo,throng-site,throng-viewer,libthrong0,libthrong-dev}_*.deb) package needs
    quietly apt-get install --simulate --no-install-recommends "${packages[@]}"
    needs=$(dpkg-deb --field "${packages[0]}" Depends)
    [[ $needs == *gnuplot* && $needs == *libhdf5* && ! $needs =~ libe?gl|gdal|epoxy|openxr|x11|xnnpack|libexif ]] ||
        fail "throng depends on: $needs"
    for package in zip expat readstat sqlite3 nlopt; do
        [[ $needs == *lib$package* ]] || fail "throng loads lib$package, but depends on: $needs"
    done
    for package in "${packages[@]}"; do dpkg-deb --extract "$package" packaged; done
    [[ -z $(comm -23 <(files_in "first place") <(files_in packaged/usr | sed 's|/lib/[^/]*/|/lib/|' | sort)) ]] ||
        fail "the packages lack files that make install has"
    pass "apt can meet the packages' dependencies, and they hold every file"
}

# run_study BIN FOLDER
run_study() {
    local PATH=$1:$PATH figures
    mkdir "$2"
    cd "$2"
    quietly crowdrun run configs/personality/city.ini -o city.h5
    quietly crowdrun sweep personality/study.ini -o study
    grep -qF "using the shipped $work/" "$work/log" || fail "the study is not the installed one"
    quietly statsreport figures study -o figures
    figures=(figures/*.svg)
    [[ -s figures/index.html && ${#figures[@]} -ge 6 ]] || fail "the study has too few figures"
    pass "$2: the study and its ${#figures[@]} figures"
    cd ..
}

# use_library PREFIX LIBRARY_FOLDER: the manual's two examples, against what is installed there.
use_library() {
    local examples=$1/share/doc/throng/docs/examples city=$1/share/throng/configs/personality/city.ini flags
    # Without -r, read undoes the backslashes with which pkg-config protects spaces.
    # shellcheck disable=SC2162
    read -a flags < <(PKG_CONFIG_PATH=$2/pkgconfig pkg-config --cflags --libs throng)
    quietly cc -Wall -Wextra -Werror "$examples/steer.c" "${flags[@]}" -o steer
    quietly c++ -Wall -Werror -fsyntax-only -x c++ "$1/include/throng/throng.h"
    LD_LIBRARY_PATH=$2 quietly ./steer "$city" steered.h5
    quietly "$1/bin/crowdrun" info steered.h5
    LD_LIBRARY_PATH=$2 quietly /usr/bin/python3 "$examples/seeds.py" "$city"
    grep -qx "seed 2: .* $("$1/bin/crowdrun" run "$city" --seed 2 --set run.duration=120 --format csv |
        sed -n 's/^state_hash,//p')" "$work/log" || fail "Python's run differs from crowdrun's: $(<"$work/log")"
    pass "the examples in C and Python run with the library in $2"
}

install_from_clone
check_readme_targets
check_uninstall
install_from_packages
rm -rf clone unpacked

mv "first place" "moved here"
mkdir links
ln -s "$work/moved here"/bin/* links
run_study "$work/links" from-clone
run_study "$work/packaged/usr/bin" from-package
for result in city.h5 study/runs.csv; do cmp "from-clone/$result" "from-package/$result"; done
[[ -z $city ]] || cmp "$city" from-clone/city.h5
pass "both give the same results"

use_library "$work/moved here" "$work/moved here/lib"
use_library "$work/packaged/usr" "$work"/packaged/usr/lib/*

mkdir examples
cd examples
export PATH=$work/packaged/usr/bin:$PATH
[[ $("$checkout/tests/install/complete.sh" ../packaged/usr/share/bash-completion/completions/crowdrun \
    'crowdrun run village/m') == village/mertola.ini ]] || fail "completion misses the installed files"
xvfb-run --auto-servernum "$checkout/tests/install/examples.sh" "$work/packaged/usr"
pass "the manual's examples"
