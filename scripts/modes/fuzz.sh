# shellcheck shell=bash
# [SECONDS [TARGET...]] Fuzz under ASan and UBSan: a short seeded pass, or this long a target
[[ ${1-1} =~ ^[1-9][0-9]*$ ]] || die "'$1' is not a number of seconds"
need_build_tools
need clang-19 libclang-rt-19-dev:/usr/lib/llvm-19/lib/clang/19/lib/linux

# The kernels branch on no data, so tracing their comparisons would only slow them down.
CC=clang-19 configure build-fuzz -Db_sanitize=address,undefined -Db_lundef=false -Doptimization=1 \
    -Dc_args='-g1 -fsanitize=fuzzer-no-link -fno-sanitize-coverage=trace-cmp -fno-sanitize-recover=all'
ninja -C build-fuzz fuzzers

targets=("${@:2}")
if ((${#targets[@]} == 0)); then
    for program in build-fuzz/tests/fuzz/fuzz_*; do
        [[ -d $program ]] || targets+=("${program##*/fuzz_}")
    done
fi

for target in "${targets[@]}"; do
    program=build-fuzz/tests/fuzz/fuzz_$target
    [[ -x $program ]] || die "there is no fuzz target '$target'"
    options=(-max_len=400 -len_control=0 -artifact_prefix="build-fuzz/$target-")
    [[ $target == provider || $target == engine ]] || options+=(-dict=tests/fuzz/words.dict)
    if (($#)); then
        mkdir -p "build-fuzz/corpus/$target"
        options+=(-max_total_time="$1" "build-fuzz/corpus/$target")
    else
        options+=(-seed=1 -runs=5000)
    fi
    log=build-fuzz/$target.log
    "$program" "${options[@]}" &>"$log" || die "fuzz_$target failed:"$'\n'"$(tail -n 60 "$log")"
    say "$target: $(tail -n 1 "$log")"
done
