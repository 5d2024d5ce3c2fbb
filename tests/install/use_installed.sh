#!/usr/bin/env bash
# use_installed.sh PREFIX: in an empty folder, uses the doxa that is installed under PREFIX.
set -euo pipefail
trap 'echo "$0: failed at line $LINENO" >&2' ERR
prefix=$1
export PATH=$prefix/bin:$PATH
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"

# exits_with STATUS ARGUMENTS...
exits_with() {
  local status=0
  "$prefix/bin/doxa" "${@:2}" >output 2>&1 || status=$?
  [[ $status == "$1" ]] || { cat output && false; }
}

for example in uav uav_sequential tunnel philosophers mixed sir; do
  exits_with 0 examples $example
done
exits_with 1 check uav.can --json -o result.json
exits_with 0 replay uav.can result.json
exits_with 0 check uav_sequential.can --cross-check
exits_with 0 explore tunnel.ispl --engine bdd
exits_with 0 check philosophers.labs n=2..4 lefties=1
exits_with 1 check mixed.ail -p mixed.psl
exits_with 1 check sir.omas b=2

# completions WORD...: what bash offers for the last word.
completions() {
  COMP_WORDS=(doxa "$@") COMP_CWORD=$# COMPREPLY=()
  _doxa
  echo "${COMPREPLY[*]}"
}
# shellcheck source=/dev/null
source "$prefix/share/bash-completion/completions/doxa"
[[ $(completions ch) == check ]]
[[ $(completions check uav.can --cro) == --cross-check ]]
[[ $(completions check --engine bmc-s) == bmc-sat ]]
[[ $(completions examples uav_) == uav_sequential.can ]]
[[ $(completions check -p '') == '' ]]
