# shellcheck shell=bash
# The kernel tests as the oldest x86-64 CPU would run them, with all beyond SSE2 emulated
need_build_tools
export TRANCHE_DISABLE=simd
configure build-emulated -Dwerror=true -Dopenssl=false -Dvectors="${TRANCHE_VECTORS-}"
meson_tests build-emulated --suite kernels --timeout-multiplier 3 "$@"
