# shellcheck shell=bash
# [PREFIX...] Build against OpenSSL 3.5 and 4.0, and test the system's one provider binary on each
need gdb valgrind
build
prefixes=("$@")
(($#)) || for version in 3.5 4.0; do
    prefixes+=("$(conda_openssl "$version")")
done

for prefix in "${prefixes[@]}"; do
    prefix=$(realpath "$prefix")
    packages=$(find "$prefix"/lib* -name libcrypto.pc -printf %h -quit) || true
    [[ $packages ]] || die "$prefix is not an OpenSSL prefix: it has no lib/pkgconfig/libcrypto.pc"
    dir=build-openssl-$(PKG_CONFIG_PATH=$packages pkg-config --modversion libcrypto)
    say "Building $dir"
    configure "$dir" --pkg-config-path "$packages" -Dwerror=true -Dvectors="${TRANCHE_VECTORS-}"
    ninja -C "$dir"

    cp build/provider/tranche.so "$dir/provider/"
    export TRANCHE_OPENSSL=$prefix/bin/openssl
    meson_tests "$dir" --no-rebuild --suite provider --suite cli --suite apps --no-suite slow
    TRANCHE_BUILD=$dir python_tests tests/system/test_no_tables.py tests/constant_time
done
