#!/usr/bin/env bash
# run.sh BUILD FOLDER: installs other versions of Throng's dependencies from conda-forge into FOLDER,
# unless they are there, and runs the tests with them.
set -euo pipefail
build=${1:?run this through make test-versions} versions=$2

if ! command -v micromamba >/dev/null; then
    echo "make test-versions needs micromamba on the PATH, to install from conda-forge." >&2
    exit 69
fi

# provide NAME PACKAGE...
provide() {
    local prefix=$versions/$1
    [[ ! -f $prefix/packages || $(<"$prefix/packages") != "${*:2}" ]] || return 0
    echo "Installing ${*:2}"
    rm -rf "$prefix"
    micromamba create --quiet --yes --prefix "$prefix" --override-channels -c conda-forge "${@:2}"
    echo "${*:2}" >"$prefix/packages"
}

# Prints a folder that holds this gnuplot alone, so that its other programs stay off the PATH.
gnuplot_folder() {
    mkdir -p "$versions/$1/alone"
    ln -sf ../bin/gnuplot "$versions/$1/alone"
    echo "$versions/$1/alone"
}

provide rhel8 gcc_impl_linux-64=8.5 sysroot_linux-64=2.28 geos=3.7 'hdf5=1.10.5=nompi*' gsl=2.5
provide gnuplot6 gnuplot=6
provide gnuplot5.2 gnuplot=5.2

# conda-forge lacks the small libraries, so the system lends them, and nothing else.
old=$versions/rhel8
mkdir -p "$old/lent"
for header in csv.h ini.h cmocka.h Random123; do ln -sfn "/usr/include/$header" "$old/lent/$header"; done
for library in csv inih cmocka; do ln -sf "$(realpath "$(gcc -print-file-name=lib$library.so)")" "$old/lent/lib$library.so"; done

# The tests of what a compiler or a library could change. Equal pinned hashes vouch for the models.
tests=(tests/{api,assets,base,figures,geometry,gltf,linkage,locomotion,measures,plot,recordings,sim,stats,table,trace}/test_*.c
    tests/models/test_pinned_results.c tests/cli/test_{crowdrun,factorial,floor_plans,statsreport,sweep}.c)
tests=("${tests[@]/#/$build/rhel8/}")

echo "== gcc 8.5, glibc 2.28's headers, GEOS 3.7, HDF5 1.10.5, GSL 2.5, an unsigned char, no optional library, gnuplot 6"
PATH=$(gnuplot_folder gnuplot6):$PATH make --no-print-directory test BUILD="$build/rhel8" HAS_VIEWER= HAS_GDAL= HAS_DETECTION= \
    TESTS="${tests[*]%.c}" \
    CC="$old/bin/x86_64-conda-linux-gnu-gcc" CFLAGS='-O2 -funsigned-char' \
    CPPFLAGS="-isystem $old/include -isystem $old/lent" HDF5_CFLAGS= HDF5_LIBS=-lhdf5 \
    LDFLAGS="-L$old/lib -L$old/lent -Wl,-rpath,$old/lib -Wl,--allow-shlib-undefined"

echo "== HDF5 1.10.5 on a file system without flock"
LD_PRELOAD=$build/tests/versions/no_flock.so THRONG_BIN=$build/rhel8/bin \
    tests/run.sh "$build"/rhel8/tests/{models/test_pinned_results,trace/test_trace,recordings/test_archive}

echo "== gnuplot 5.2"
PATH=$(gnuplot_folder gnuplot5.2):$PATH THRONG_BIN=$build/bin \
    tests/run.sh "$build"/rhel8/tests/{plot/test_pictures_are_whole,cli/test_statsreport,figures/test_trace_figures}
