#!/usr/bin/env bash
# usage: lifecycle.sh SCRATCH RPM...
# Installs, uses, upgrades and erases the packages. The system's folders are overlaid in a private
# mount namespace, so the machine is left as it was.
set -euo pipefail
[[ ${OVERLAID-} == "$$" ]] || OVERLAID=$$ exec unshare --mount "$0" "$@"
trap 'echo "failed: $BASH_COMMAND" >&2' ERR
example=$(realpath "$(dirname "$0")/../../examples/merkle.c")
module=$(pkg-config --variable=modulesdir libcrypto)/tranche.so
layers=$1/layers packages=("${@:2}")
unset OPENSSL_CONF

mkdir "$layers"
mount -t tmpfs layers "$layers"
cd "$layers"
for folder in etc usr var run; do
    mkdir "$folder" "$folder.work"
    mount -t overlay overlay -o "lowerdir=/$folder,upperdir=$PWD/$folder,workdir=$PWD/$folder.work" "/$folder"
done

# Debian's rpm does not know that the C library and OpenSSL are installed.
transact() {
    rpm --dbpath "$layers/database" --nodeps "$@"
}

# Installing turns nothing on.
transact --install "${packages[@]}"
[[ -z $(ls etc) ]]

# The module loads, and does the work.
tranche run -- tranche status --json | jq -e --arg path "$module" '.module == $path' >/dev/null
encrypt=(openssl enc -aes-128-ctr -K "$(printf %032d 1)" -iv "$(printf %032d 2)" -in "$example")
cmp <("${encrypt[@]}" -provider tranche -propquery provider=tranche) <("${encrypt[@]}")

read -ra dynamic < <(pkg-config --cflags --libs tranche)
read -ra static < <(pkg-config --static --cflags --libs tranche)
cc "$example" "${dynamic[@]}" -o dynamic
cc -static "$example" "${static[@]}" -o static
root=$(./static)
[[ $root == "$(./dynamic)" ]]

# An upgrade leaves Tranche enabled, and erasing it gives the system's config back.
config=$(openssl info -configdir)/openssl.cnf
cp "$config" config
tranche enable >/dev/null
transact --reinstall "${packages[@]}"
[[ $(openssl list -providers) == *tranche* ]]
transact --erase tranche tranche-devel tranche-static
cmp "$config" config
[[ ! -e $module && ! -e /usr/share/tranche ]]

# A command that fails does not keep the package from being erased.
transact --install "${packages[@]}"
cp /bin/false /usr/bin/tranche
transact --erase tranche tranche-devel tranche-static
[[ ! -e $module ]]
