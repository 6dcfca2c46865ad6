#!/usr/bin/env bash
# sysroot.sh FOLDER PACKAGE...: unpacks these arm64 packages, and those that they need, into FOLDER.
# apt uses this machine's sources but a state of its own, so the installed packages stay as they are.
set -euo pipefail
root=${1:?run this through make test-arm} packages=("${@:2}")
[[ ! -f $root/packages || $(<"$root/packages") != "${packages[*]}" ]] || exit 0

state=$(mktemp -d)
trap 'rm -rf "$state"' EXIT
chmod 755 "$state" # root's apt downloads as another user
mkdir -p "$state"/{lists,archives}/partial
touch "$state/status"
# These hooks would refresh the machine's own catalogues.
printf '#clear APT::Update::%s;\n' Pre-Invoke Post-Invoke Post-Invoke-Success >"$state/apt.conf"
apt=(apt-get -qq -c "$state/apt.conf" -o APT::Architecture=arm64 -o APT::Architectures=arm64 -o Acquire::Languages=none
    -o "Dir::State=$state" -o "Dir::State::status=$state/status" -o "Dir::Cache=$state")

echo "Unpacking for arm64: ${packages[*]}"
# A source without arm64 packages does no harm if another has them.
"${apt[@]}" update || true
if ! "${apt[@]}" install --yes --download-only --no-install-recommends "${packages[@]}"; then
    echo "apt could not fetch the arm64 packages. One of its sources must offer them, as Debian's do." >&2
    exit 69
fi

rm -rf "$root"
mkdir -p "$root/usr/lib"
ln -s usr/lib "$root/lib"
for archive in "$state"/archives/*.deb; do
    dpkg-deb --fsys-tarfile "$archive" | tar -x -C "$root" --keep-directory-symlink --exclude=./usr/share
done
# An absolute link would lead out to this machine's own files.
find "$root" -type l -lname '/*' -printf '%p\0%l\0' | while IFS= read -rd '' link && IFS= read -rd '' target; do
    ln -sfn "$root$target" "$link"
done
echo "${packages[*]}" >"$root/packages"
