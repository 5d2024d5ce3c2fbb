#!/usr/bin/env bash
# Uses doxa away from this checkout: from its Debian package, then from a clone of the last commit.
# After `./dev test`, ccache spares the clone its compilation.
set -euo pipefail
trap 'echo "$0: failed at line $LINENO" >&2' ERR
root=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
scratch=$(mktemp -d)
installed=false
trap '! $installed || dpkg --purge doxa >/dev/null; rm -rf "$scratch"' EXIT
cd "$scratch"

try_package() {
  "$root/dev" package
  local package=("$root"/build/doxa*.deb) depends library
  ((${#package[@]} == 1))
  depends=$(dpkg-deb --field "$package" Depends)
  [[ $depends == *libgmp* && $depends != *mpi* && $depends != *-dev* ]]

  dpkg-deb --extract "$package" extracted
  [[ -s extracted/usr/share/man/man1/doxa.1 ]]
  for library in libbdd libcadical libcli11 libfmt libutfcpp libxxhash nlohmann-json3; do
    grep -q -- "---- $library-dev ----" extracted/usr/share/doc/doxa/copyright
  done

  # A test must neither ask for a password nor replace a doxa that someone is using.
  if ((EUID == 0)) && ! dpkg-query --status doxa &>/dev/null && [[ ! -e /usr/bin/doxa ]]; then
    installed=true
    dpkg --install "$package"
    "$root/tests/install/use_installed.sh" /usr
  else
    "$root/tests/install/use_installed.sh" "$scratch/extracted/usr"
  fi
}

try_clone() {
  git clone --quiet "file://$root" clone
  clone/dev run examples uav_sequential.can
  clone/dev run check uav_sequential.can
  cmake --install clone/build --prefix "$scratch/local" >/dev/null
  rm -rf clone
  "$root/tests/install/use_installed.sh" "$scratch/local"
}

try_package
try_clone
echo "doxa works from its package and from a clone"
