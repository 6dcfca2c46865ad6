#!/usr/bin/env bash
# Debian 13's Monado, with a simulated headset on software rendering, in a private chroot.
# For Debian 12, as root. The host's apt configuration and libraries are left as they are.
#   monado.sh setup           build the chroot (does nothing if it is there)
#   monado.sh start           start Xvfb and monado-service
#   monado.sh run CMD...      run a host-built program in the chroot; of the host's
#                                    files it sees only $XR_BIND (default: the current folder)
#   monado.sh shot OUT.png    screenshot of the compositor
#   monado.sh lose            stop the service alone, as if it had failed
#   monado.sh stop
# XR_HOME holds the chroot and the logs. The head is still, and the keyboard and the mouse, over
# Monado's own window, move it and work two controllers.
set -euo pipefail
H=$(realpath -m "${XR_HOME:-/var/tmp/monado-test}")
R=$H/root
SELF=$(realpath "$0")
PACKAGES="monado-service libopenxr1-monado libopenxr-loader1 libopenxr-utils
    openxr-layer-corevalidation mesa-vulkan-drivers libgl1-mesa-dri libgl1 libglx-mesa0 libegl1
    libegl-mesa0 libopengl0 libepoxy0 libglfw3 libpng16-16t64 libasan8 libubsan1
    x11-apps netpbm xdotool "
export DEBIAN_FRONTEND=noninteractive
die() { echo "monado.sh: $*" >&2; exit 1; }
until_ok() { local n=$(($1 * 10)); shift; until "$@"; do ((n-- > 0)) || return 1; sleep 0.1; done; }
# Ours only if the pid is alive and carries the mark that start gave it.
ours() { grep -qzxF "MONADO_RECIPE=$H" "/proc/$1/environ" 2>/dev/null; }
gone() { ! ours "$1"; }

setup() {
    local mirror
    [ "$(cat "$H/ready" 2>/dev/null)" != "$PACKAGES" ] || return 0
    mkdir -p "$H"
    if [ ! -e "$H/base" ]; then
        apt-get update || true # unrelated third-party sources may be unreachable
        apt-get -o DPkg::Lock::Timeout=300 install -y --no-install-recommends --no-upgrade \
            debootstrap debian-archive-keyring xvfb
        # shellcheck disable=SC2016
        mirror=$(apt-get indextargets --format '$(REPO_URI)' 'Origin: Debian' 'Label: Debian' | sed -n 1p)
        [ -n "$mirror" ] || die "apt has no Debian source"
        rm -rf --one-file-system "$R"
        unshare -m debootstrap --force-check-gpg --variant=minbase trixie "$R" "$mirror"
        printf '#!/bin/sh\nexit 101\n' >"$R/usr/sbin/policy-rc.d"
        chmod +x "$R/usr/sbin/policy-rc.d"
        touch "$H/base"
    fi
    chroot "$R" apt-get update
    # shellcheck disable=SC2086
    chroot "$R" apt-get install -y --no-install-recommends $PACKAGES
    chroot "$R" apt-get clean
    echo "$PACKAGES" >"$H/ready"
}

# The mounts live in a private namespace, so they end with the process.
run() {
    local bind
    bind=$(realpath "${XR_BIND:-$PWD}")
    [ -s "$H/display" ] || die "not started"
    [ "$bind" != / ] || die "run from a project folder, not from /"
    mkdir -p "$R$bind"
    # shellcheck disable=SC2016
    exec unshare -m sh -ec 'R=$1 B=$2; shift 2
        mount -t proc proc "$R/proc"; mount --rbind /dev "$R/dev"; mount --bind "$B" "$R$B"
        exec chroot "$R" "$@"' sh "$R" "$bind" \
        env -C "$(pwd -P)" -u WAYLAND_DISPLAY -u XR_RUNTIME_JSON -u LD_LIBRARY_PATH \
        PATH=/usr/bin:/usr/sbin HOME=/root XDG_RUNTIME_DIR=/run/xr DISPLAY=":$(cat "$H/display")" \
        VK_ICD_FILENAMES=/usr/share/vulkan/icd.d/lvp_icd.json LIBGL_ALWAYS_SOFTWARE=1 \
        XR_ENABLE_API_LAYERS=XR_APILAYER_LUNARG_core_validation "$@"
}

start() {
    local devices=(QWERTY_ENABLE=1 XRT_DEBUG_GUI=1 XRT_COMPOSITOR_SCALE_PERCENTAGE=50)
    [ -e "$H/ready" ] || die "run setup first"
    stop
    trap stop EXIT
    rm -rf "$R/run/xr" # a stale socket and pid file are left after SIGTERM
    mkdir -m 700 "$R/run/xr"
    mkdir -p "$H/empty"
    MONADO_RECIPE=$H Xvfb -displayfd 3 -screen 0 1280x720x24 -nolisten tcp -noreset \
        3>"$H/display" </dev/null >"$H/xvfb.log" 2>&1 &
    echo $! >"$H/xvfb.pid"
    until_ok 60 test -s "$H/display" || die "Xvfb did not start: see $H/xvfb.log"
    # As root Monado would take SCHED_FIFO 99, so it goes without CAP_SYS_NICE.
    XR_BIND=$H/empty MONADO_RECIPE=$H env -C "$H/empty" XR_HOME="$H" \
        setpriv --bounding-set -sys_nice bash "$SELF" run "${devices[@]}" \
        XRT_COMPOSITOR_FORCE_XCB=1 XRT_NO_STDIN=1 monado-service </dev/null >"$H/monado.log" 2>&1 &
    echo $! >"$H/monado.pid"
    until_ok 60 grep -qs 'service has started' "$H/monado.log" || die "no Monado: see $H/monado.log"
    trap - EXIT
}

end() {
    local pid
    if pid=$(cat "$H/$1.pid" 2>/dev/null) && ours "$pid"; then
        kill "$pid"
        until_ok 5 gone "$pid" || kill -KILL "$pid"
    fi
    rm -f "$H/$1.pid"
}

lose() { end monado; }

stop() {
    end monado
    end xvfb
    rm -f "$H/display"
    [ ! -e "$H/monado.log" ] || mv "$H/monado.log" "$H/monado.last.log"
}

shot() { (run bash -o pipefail -c 'xwd -root -silent | xwdtopnm -quiet | pamdepth -quiet 255 | pnmtopng -quiet') >"${1:?OUT.png}"; }

case ${1:-} in
setup | start | run | shot | lose | stop) "$@" ;;
*) die "usage: $0 setup | start | run CMD... | shot OUT.png | lose | stop" ;;
esac
