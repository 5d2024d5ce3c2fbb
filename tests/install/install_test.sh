#!/usr/bin/env bash
# Installs a build in a scratch folder, and there runs doxa and builds the plug-in example on it.
set -euo pipefail
here=$(cd "$(dirname "${BASH_SOURCE[0]}")" && pwd)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cmake --install "$1" --prefix "$scratch/usr" >/dev/null
cd "$scratch"
examples=usr/share/doxa/examples

"$here/use_installed.sh" "$scratch/usr"
grep -q 'cross\\-check' usr/share/man/man1/doxa.1
[[ -f usr/share/doc/doxa/docs/tutorial.md && -f usr/share/doc/doxa/examples/can/uav.can ]]

cmake -S $examples/plugin -B plugin -DCMAKE_PREFIX_PATH="$scratch/usr" -DCMAKE_UNITY_BUILD=ON
cmake --build plugin
status=0
plugin/triple $examples/plugin/dinner.ail $examples/plugin/dinner.psl >verdicts || status=$?
cat verdicts
[[ $status == 1 ]]
grep -Eq 'holds +served' verdicts
grep -Eq 'holds +repaired' verdicts
grep -Eq 'violated +tidy_first' verdicts
