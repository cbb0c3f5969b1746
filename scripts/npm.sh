#!/usr/bin/env bash
# Usage: scripts/npm.sh ARGUMENT...
# Runs the pinned npm in the project's root, with the project's packages installed.
set -euo pipefail
source "$(dirname "$0")/common.sh"

use_node_modules
cd "$root"
exec npm --no-update-notifier "$@"
