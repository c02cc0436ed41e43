# shellcheck shell=bash
# The kernel, library and provider tests on musl, Alpine's C library
# shellcheck source=scripts/lib/foreign.sh
source scripts/lib/foreign.sh

need_build_tools
need musl-tools:musl-gcc
cpu=$(uname -m)
triplet=$cpu-linux-musl
prefix=$foreign/musl
lib=$prefix/lib/$triplet
fetch_foreign
build_cmocka "$prefix" "$triplet"

# musl-gcc looks in none of the system's folders, so it is shown the headers that are not glibc's.
mkdir -p "$prefix/include/openssl"
ln -sf /usr/include/{,"$cpu-linux-gnu"/}openssl/*.h "$prefix/include/openssl"
ln -sf /usr/include/{jansson*.h,linux,asm-generic,"$cpu-linux-gnu"/asm} "$prefix/include"

# Debian's static libraries run on musl, given a few of glibc's calls.
archives=/usr/lib/$cpu-linux-gnu
"$triplet-gcc" -O2 -fPIC -fvisibility=hidden -c tests/musl/glibc_calls.c -o "$lib/glibc_calls.o"
cp "$archives/libjansson.a" "$lib"
ar rs "$lib/libjansson.a" "$lib/glibc_calls.o"
describe_library "$lib" jansson "$(pkg-config --modversion jansson)" jansson
needed=()
for name in crypto ssl; do
    "$triplet-gcc" -shared -Wl,-Bsymbolic,--no-undefined -o "$lib/lib$name.so" "$lib/glibc_calls.o" \
        -Wl,--whole-archive "$archives/lib$name.a" -Wl,--no-whole-archive -L"$lib" "${needed[@]}"
    describe_library "$lib" "lib$name" "$(pkg-config --modversion "lib$name")" "$name"
    needed+=("-l$name")
done

# As a cross build, it leaves out the tests that would load the module into a glibc program.
cat >"$foreign/musl.ini" <<END
[binaries]
c = [$(have ccache && echo "'ccache',") '$triplet-gcc']
cpp = 'false' # Debian has no C++ for musl.
ar = 'ar'
strip = 'strip'
pkgconfig = 'pkg-config'

[built-in options]
c_args = ['-isystem', '$prefix/include']
c_link_args = ['-L$lib', '-Wl,-rpath,$lib']

[properties]
needs_exe_wrapper = false
pkg_config_libdir = '$lib/pkgconfig'

[host_machine]
system = 'linux'
cpu = '$cpu'
cpu_family = '$cpu'
endian = 'little'
END

configure build-musl --cross-file "$foreign/musl.ini" -Dwerror=true -Ddebug=false \
    -Demulation=false -Dvectors="${TRANCHE_VECTORS-}"
ninja -C build-musl cli/tranche
meson_tests build-musl --suite kernels --suite library --suite provider "$@"
