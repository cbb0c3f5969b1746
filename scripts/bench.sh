#!/usr/bin/env bash
# Builds the engine with and without SIMD and times both. ccache shares all but the kernels.
set -euo pipefail
source "$(dirname "$0")/common.sh"
cd "$root"

scripts/build.sh wasm engine
scripts/build.sh wasm-scalar engine
use web
say "Timing both engines"
exec node tests/bench/simd.ts
