#!/usr/bin/env bash
# Rewrites the generated parts of the documentation.
set -euo pipefail
source "$(dirname "$0")/common.sh"
cd "$root"

use web
exec python3 tools/list_supported.py build/native/stridelab
