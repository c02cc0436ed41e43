# shellcheck shell=bash disable=SC2154 # setup.sh sets $cache.
# Libraries for other CPUs and for musl. They are unpacked under $cache, with apt lists of their own: installing
# a second architecture would replace the host's OpenSSL.

foreign=$cache/foreign

foreign_apt() {
    apt-get -qq -o Dir::Etc::SourceList="$foreign/sources.list" -o Dir::Etc::SourceParts=- \
        -o Dir::State::Lists="$foreign/lists" -o Dir::State::Status=/dev/null \
        -o Dir::Cache="$foreign" -o APT::Architecture=arm64 -o APT::Architectures=arm64 \
        -o APT::Sandbox::User="$(id -un)" "$@"
}

# Unpacks Debian's arm64 libraries into $foreign/aarch64, and cmocka's source beside them.
fetch_foreign() {
    [[ ! -e $foreign/fetched ]] || return 0
    say "Unpacking arm64 libraries and cmocka's source into $foreign"
    apt_update
    mkdir -p "$foreign/lists/partial" "$foreign/cmocka"
    # shellcheck disable=SC2016 # These are apt's variables.
    apt-get indextargets --format '$(REPO_URI) $(RELEASE) main' 'Origin: Debian' | sort -u |
        sed 's/.*/deb &\ndeb-src &/' >"$foreign/sources.list"
    [[ -s $foreign/sources.list ]] || die "the cross tests need Debian's package sources"
    foreign_apt update
    (
        cd "$foreign" || exit
        foreign_apt download libssl3 libssl-dev libjansson4 libjansson-dev valgrind libc6 \
            libc6-dbg libgcc-s1
        for package in *.deb; do dpkg -x "$package" aarch64; done
        foreign_apt source --download-only cmocka
        tar -xf cmocka_*.orig.tar.xz -C cmocka --strip-components=1
        rm ./*.deb cmocka_*
    )
    touch "$foreign/fetched"
}

# describe_library FOLDER PACKAGE VERSION LIBRARY: writes a pkg-config file.
describe_library() {
    mkdir -p "$1/pkgconfig"
    printf '%s\n' 'prefix=/usr' "Name: $2" "Description: $2" "Version: $3" "Libs: -l$4" \
        >"$1/pkgconfig/$2.pc"
}

# build_cmocka PREFIX TRIPLET: Debian 12 has no packages for RISC-V or musl, so cmocka is built
# from its one source file for every target.
build_cmocka() {
    local lib=$1/lib/$2 have=(SIGNAL_H STRINGS_H INTTYPES_H SIGLONGJMP STRSIGNAL)
    [[ ! -e $lib/pkgconfig/cmocka.pc ]] || return 0
    mkdir -p "$1/include" "$lib"
    cp "$foreign/cmocka/include/cmocka.h" "$1/include"
    "$2-gcc" -w -O2 -fPIC -shared "${have[@]/#/-DHAVE_}" -I "$foreign/cmocka/include" \
        "$foreign/cmocka/src/cmocka.c" -o "$lib/libcmocka.so"
    describe_library "$lib" cmocka 1 cmocka
}

# cross_file CPU FAMILY ENDIAN QEMU: writes meson's description of the machine, and prints its path.
cross_file() {
    local triplet=$1-linux-gnu prefix=$foreign/$1/usr
    cat >"$foreign/$1.ini" <<END
[binaries]
c = '$triplet-gcc'
ar = '$triplet-ar'
strip = '$triplet-strip'
pkgconfig = 'pkg-config'
exe_wrapper = ['$4', '-L', '/usr/$triplet', '-E', 'LD_LIBRARY_PATH=/usr/$triplet/lib:$prefix/lib/$triplet']

[built-in options]
c_args = ['-isystem', '$prefix/include', '-isystem', '$prefix/include/$triplet']
c_link_args = ['-L$prefix/lib/$triplet']

[properties]
needs_exe_wrapper = true
sys_root = '$foreign/$1'
pkg_config_libdir = '$prefix/lib/$triplet/pkgconfig'

[host_machine]
system = 'linux'
cpu = '$1'
cpu_family = '$2'
endian = '$3'
END
    echo "$foreign/$1.ini"
}
