# shellcheck shell=bash disable=SC2154 # scripts/test sets $root.
# Install the last commit, as a Debian package and with meson, and enable it, in an overlay (uses root)
need_build_tools
need git jq ccache openssh-client:ssh nodejs:node
unpack openssh-server
old_openssl=$(conda_openssl 1.1.1)/bin/openssl
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
clone=$scratch/clone

# Both builds have the same flags, so the second comes from the cache. debhelper hides HOME.
CCACHE_DIR=$(ccache --get-config cache_dir)
export CCACHE_DIR CCACHE_NOHASHDIR=1 CCACHE_SLOPPINESS=locale DEB_CFLAGS_APPEND=-frecord-gcc-switches

git clone --quiet "file://$root" "$clone"
DEB_BUILD_OPTIONS="nocheck noautodbgsym" "$clone/scripts/package" >"$scratch/log" 2>&1 ||
    die "$(cat "$scratch/log")"
mv "$clone"/build-package/tranche_*.deb "$scratch/tranche.deb"

say "Building with a packager's flags"
(
    cd "$clone" || exit
    eval "$(DEB_BUILD_MAINT_OPTIONS="hardening=+all optimize=-lto" dpkg-buildflags --export=sh)"
    meson setup build --buildtype=plain -Dtests=false >/dev/null
)
meson install -C "$clone/build" --quiet --destdir "$scratch/staged" >/dev/null
[[ $(ls "$scratch/staged/usr") == local ]] || die "the prefix is not honoured"
readelf -W --sections "$scratch"/staged/usr/local/bin/tranche | grep GCC.command.line >/dev/null ||
    die "CFLAGS is not honoured"

say "Installing with meson"
as_root tests/system/installed.sh "$scratch" /usr/local meson install -C "$clone/build" --quiet --no-rebuild
say "Installing the package"
as_root tests/system/installed.sh "$scratch" /usr dpkg --install "$scratch/tranche.deb"
say "Enabling, upgrading, disabling and removing the package"
as_root tests/system/enabled.sh "$scratch" "$cache/debian/usr/sbin/sshd" "$old_openssl"
say "Both installations run on Tranche"
