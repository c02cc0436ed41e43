# shellcheck shell=bash disable=SC2154 # scripts/test sets $root.
# [quick|full|compilers] Check every kernel for branches and addresses on secrets, and for residue
depth=${1-quick}
[[ $depth =~ ^(quick|full|compilers)$ ]] || die "'$depth' is none of quick, full and compilers"
need_build_tools
need valgrind clang-19 libclang-rt-19-dev:/usr/lib/llvm-19/lib/clang/19/lib/linux
programs=(memcheck residue)
if [[ $(uname -m) == x86_64 ]]; then
    need libzydis-dev:Zydis/Zydis.h
    programs=(memcheck step residue)
fi

# build_checks DIR [OPTION...]
build_checks() {
    local targets=(provider/tranche.so "${programs[@]/#/tests/constant_time/}")
    configure "$@"
    # Until it is wiped, a folder that was set up without Zydis remembers its header as missing.
    ninja -C "$1" -t query "${targets[@]}" &>/dev/null || configure "$@" --wipe
    ninja -C "$1" "${targets[@]}"
}

# Unoptimised, so that every branch in the source is still there to be found.
build_msan() {
    local flags=(-w -fno-sanitize-memory-param-retval -iquote "$root/build-msan/shimmed"
        -include "$root/tests/constant_time/msan_shim.h")
    python3 tests/constant_time/msan_headers.py kernels build-msan/shimmed
    CC=clang-19 configure build-msan -Db_sanitize=memory -Db_lundef=false -Doptimization=0 \
        -Dc_args="${flags[*]@Q}"
    ninja -C build-msan tests/constant_time/msan
}

report() {
    python3 tests/constant_time/report.py "$@"
}

if [[ $depth == compilers ]]; then
    failed=()
    for compiler in gcc clang-19; do
        for level in 2 3 s; do
            say "$compiler -O$level"
            dir=build-$compiler-O$level
            CC=$compiler build_checks "$dir" -Doptimization=$level
            report "$dir" "${programs[@]}" || failed+=("$compiler -O$level")
        done
    done
    ((${#failed[@]} == 0)) || die "failed: ${failed[*]}"
else
    options=()
    [[ $depth == quick ]] || options=(--step-all)
    build_checks build
    build_msan
    ninja -C build cli/tranche tests/constant_time/walk
    report build "${programs[@]}" msan "${options[@]}"
    python_tests tests/constant_time
fi
