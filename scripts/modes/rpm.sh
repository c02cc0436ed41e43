# shellcheck shell=bash disable=SC2154 # scripts/test sets $root.
# [RPMBUILD_OPTION...] Build the RPMs, then install, upgrade and erase them in an overlay (uses root)
need_build_tools
need rpm:rpmbuild jq
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

# With the flags and the locale of ./build, which rpmbuild would change, ccache has every object.
say "Building the RPMs"
scripts/package rpm --define "set_build_flags unset LANG; ${LANG+export LANG=$LANG}" \
    --define 'meson_options -Dwerror=true' "$@" &>"$scratch/log" || die "$(tail -n 60 "$scratch/log")"
python_tests tests/rpm

say "Installing, upgrading and erasing them"
as_root tests/rpm/lifecycle.sh "$scratch" "$root"/build-rpm/*."$(rpm --eval '%_target_cpu')".rpm
say "The packages run on Tranche, and leave the system as it was"
