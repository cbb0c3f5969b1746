# shellcheck shell=bash disable=SC2034 # The scripts that source this file use its variables.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
cache=${STRIDELAB_CACHE:-${XDG_CACHE_HOME:-$HOME/.cache}/stridelab}

say() {
  echo "==> $*" >&2
}

die() {
  echo "error: $*" >&2
  exit 1
}

have() {
  command -v "$1" >/dev/null
}

# Waits for the lock on descriptor 9, which the system releases however the process ends.
take_lock() {
  if have flock; then
    flock 9
  else
    perl -e 'open(my $file, ">&=", 9) or die; flock($file, 2) or die'
  fi
}

# Runs the command while no other process does so under the same name in this checkout.
alone() {
  mkdir -p "$root/build"
  (
    take_lock
    "${@:2}"
  ) 9>"$root/build/$1.lock"
}

# Prints the folder of a pinned dependency, installing it first if it is missing.
folder_of() {
  "$root/scripts/install.sh" "$1"
}

# Puts the programs of the named environments first on PATH.
use() {
  local name folder
  for name in "$@"; do
    folder=$(folder_of "$name")
    PATH=$folder/bin:$PATH
  done
}

install_node_modules() {
  if ! cmp -s "$root/package-lock.json" "$root/node_modules/.installed-lock.json"; then
    say "Installing the npm packages into node_modules"
    (cd "$root" && npm ci --no-audit --no-fund --no-update-notifier >&2)
    cp "$root/package-lock.json" "$root/node_modules/.installed-lock.json"
  fi
}

use_node_modules() {
  use web
  alone npm install_node_modules
}

# Prints the files that match the patterns and that git does not ignore, each ended by a NUL.
project_files() {
  local file
  git ls-files -z --cached --others --exclude-standard "$@" | while IFS= read -r -d '' file; do
    [[ ! -e $file ]] || printf '%s\0' "$file"
  done
}
