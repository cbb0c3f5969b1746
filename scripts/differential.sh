#!/usr/bin/env bash
# Usage: scripts/differential.sh [OPTION...]
# Compares the native build with the real PyTorch on random programs. --help lists the options.
set -euo pipefail
source "$(dirname "$0")/common.sh"
cd "$root"

scripts/build.sh native stridelab
use reference
exec python3 tests/differential/main.py --reference "$(command -v python3)" "$@"
