# shellcheck shell=bash
# [PREFIX...] Build against OpenSSL 3.5 and 4.0, and test the system's one provider binary on each
need gdb valgrind
build
prefixes=("$@")
if (($# == 0)); then
    prefixes=("$(conda_openssl 3.5)" "$(conda_openssl 4.0)")
    # Early releases of 3.0 call a generator wrongly, and Ubuntu 22.04 has one.
    TRANCHE_OPENSSL=$(conda_openssl 3.0.2)/bin/openssl python_tests tests/apps/test_openssl.py \
        -k 'no_config_line or s_server or same_output'
fi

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
