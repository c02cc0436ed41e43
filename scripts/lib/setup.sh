# shellcheck shell=bash
# Set-up shared by the scripts, which source this file. Everything that is fetched rather than
# installed goes in $cache.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
cache=${TRANCHE_CACHE:-$root/.cache}

say() {
    printf '==> %s\n' "$*" >&2
}

die() {
    printf 'error: %s\n' "$*" >&2
    exit 1
}

as_root() {
    if ((EUID == 0)); then "$@"; else sudo "$@"; fi
}

# have PROBE: a header (x.h), a pkg-config package (x.pc), a module of the system's Python (x.py),
# an absolute path, or a command.
have() {
    case $1 in
    /*) test -e "$1" ;;
    *.h) cc -E -include "$1" -x c /dev/null ;;
    *.pc) pkg-config --exists "${1%.pc}" ;;
    *.py) /usr/bin/python3 -c "import ${1%.py}" ;;
    *) command -v "$1" ;;
    esac &>/dev/null
}

apt_update() {
    [[ ${apt_updated-} ]] || as_root apt-get update -qq
    apt_updated=1
}

# Running servers depend on the system's OpenSSL, so upgrading it is left to its owner.
apt_install() {
    local wanted=("$@") installed plan
    apt_update
    # The headers must be of the very version that is installed.
    installed=$(dpkg-query -Wf '${db:Status-Status} ${Version}\n' 'libssl3*' 2>/dev/null |
        awk '$1 == "installed" { print $2; exit }') || true
    [[ -z $installed ]] || wanted=("${wanted[@]/#libssl-dev/libssl-dev=$installed}")
    local install=(apt-get install --yes --no-upgrade --no-remove --no-install-recommends "${wanted[@]}")
    if ! plan=$(LC_ALL=C "${install[@]}" --simulate) ||
        grep -Eq '^Inst (openssl|libssl)[^ ]* \[' <<<"$plan"; then
        die "cannot install these without changing what is installed. To go ahead, run:" \
            "sudo apt-get install $*"
    fi
    as_root env DEBIAN_FRONTEND=noninteractive "${install[@]}" -qq >/dev/null
}

# need PACKAGE[:PROBE]...: installs the Debian packages whose probe (by default, a command of the
# same name) fails. Other systems get the list.
need() {
    local item missing=()
    for item; do
        have "${item#*:}" || missing+=("${item%%:*}")
    done
    ((${#missing[@]})) || return 0
    have apt-get || die "please install these (the names are Debian's): ${missing[*]}"
    say "Installing ${missing[*]}"
    apt_install "${missing[@]}"
}

need_build_tools() {
    need gcc:cc g++:c++ libc6-dev:stdio.h meson ninja-build:ninja pkg-config libssl-dev:libssl.pc \
        openssl libcmocka-dev:cmocka.pc libjansson-dev:jansson.pc python3-pytest:pytest.py scdoc \
        libsimde-dev:simde/simde-arch.h
}

# unpack PACKAGE...: unpacks Debian packages, and the libraries that they need and the system
# lacks, under $cache/debian. Installing a server would start it.
unpack() {
    local package libraries
    mkdir -p "$cache/debian"
    for package; do
        [[ -e $cache/debian/$package.unpacked ]] && continue
        have apt-get || die "only Debian and Ubuntu can fetch $package"
        apt_update
        mapfile -t libraries < <(LC_ALL=C apt-get install --simulate --no-install-recommends \
            "$package" | awk -v it="$package" '/^Inst lib[^ ]* \(/ && $2 != it { print $2 }')
        say "Unpacking into $cache/debian:" "$package" "${libraries[@]}"
        (
            cd "$cache/debian" || exit
            apt-get download -qq -o APT::Sandbox::User="$(id -un)" "$package" "${libraries[@]}"
            for deb in *.deb; do dpkg -x "$deb" . && rm "$deb"; done
            touch "$package.unpacked"
        )
    done
}

# conda_openssl VERSION: prints the prefix of conda-forge's build, which it fetches if need be.
conda_openssl() {
    local prefix=$cache/openssl-$1
    if [[ ! -x $prefix/bin/openssl ]]; then
        have micromamba || die "OpenSSL $1 comes from conda-forge: please install micromamba"
        say "Fetching OpenSSL $1 into $prefix"
        micromamba create --quiet --yes --root-prefix "$cache/conda" --prefix "$prefix" \
            --override-channels --channel conda-forge "openssl=$1" >&2 || return
    fi
    echo "$prefix"
}

# configure DIR [OPTION...]: meson setup, for a new folder or an old one. Quiet unless it fails.
configure() {
    local dir=$1 again=() log
    shift
    [[ ! -e $dir/build.ninja ]] || again=(--reconfigure)
    log=$(meson setup "${again[@]}" "$dir" "$root" "$@" 2>&1) || die "$log"
}

# test_modes MODE...: runs each mode of scripts/test, even after one has failed.
test_modes() {
    local mode failed=()
    for mode; do
        say "scripts/test $mode"
        "$root/scripts/test" "$mode" || failed+=("$mode")
    done
    ((${#failed[@]} == 0)) || die "failed: ${failed[*]}"
}
