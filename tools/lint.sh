#!/usr/bin/env bash
# Runs every linter, after a build. With arguments, clang-tidy looks only under those paths.
# A file that passed clang-tidy is not checked again until it, a header of ours that it includes or the set-up changes.
set -euo pipefail

files() { git ls-files -z --cached --others --exclude-standard -- "$@"; }

tidy() {
  local source=$1 inputs mark
  mapfile -t inputs < <(awk -v source="$source" '$1 == source { print $2 }' build/includes.txt | sort -u)
  mark=$LACQUER_LINT_CACHE/$(cat .clang-tidy environment.yml "$source" "${inputs[@]}" | sha256sum | cut -d' ' -f1)
  [[ -e $mark ]] && return
  clang-tidy -p build --quiet --extra-arg=-Wno-unknown-warning-option --extra-arg="-isystem$CMAKE_PREFIX_PATH/include" \
    "$source" 2> >(grep -v 'warnings\? generated' >&2) && touch "$mark"
}

# A public header compiles alone, with GCC 12 if that is installed.
header() {
  local compiler mark
  compiler=$(type -P g++-12) || compiler=$CXX
  mark=$LACQUER_LINT_CACHE/$({ echo "$compiler $1" && find include -name '*.h' | sort | xargs cat; } | sha256sum | cut -d' ' -f1)
  [[ -e $mark ]] && return
  echo "#include <${1#include/}>" |
    "$compiler" -std=c++23 -Wall -Wextra -Werror -fsyntax-only -Iinclude -idirafter "$CMAKE_PREFIX_PATH/include" -x c++ - && touch "$mark"
}
export -f tidy header

files '*.cpp' '*.h' '*.c' | xargs -0 clang-format --dry-run --Werror
files dev .ci/run '*.sh' | xargs -0 shellcheck
npx --no-install prettier --check --log-level=warn js
npx --no-install eslint --max-warnings 0 .
npx --no-install tsc

# "source header" for each file of ours that a source includes, from the compiler's own record.
ninja -C build -t deps | awk '/^[^ ]/ { first = 1; next } first { source = $1; first = 0 } NF { print source, $1 }' |
  sed -E "s#(^| )(\.\.|$PWD)/#\1@#g" | awk '$2 ~ /^@/' | tr -d @ >build/includes.txt
mkdir -p "$LACQUER_LINT_CACHE"
# shellcheck disable=SC2016 # The inner shell expands $1.
files "${@:-.}" | grep -z '\.cpp$' | xargs -0 -n 1 -P "$(nproc)" bash -c 'tidy "$1"' _
# shellcheck disable=SC2016
[[ $# -gt 0 ]] || files 'include/*.h' | xargs -0 -n 1 -P "$(nproc)" bash -c 'header "$1"' _
echo "lint: clean"
