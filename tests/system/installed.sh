#!/usr/bin/env bash
# usage: installed.sh SCRATCH PREFIX INSTALL_COMMAND...
# Installs Tranche, deletes SCRATCH/clone and checks the installation.
# shellcheck source=tests/system/overlay.sh
source "$(dirname "$0")/overlay.sh"
scratch=$1 prefix=$2
cp "$system_config" original.cnf

"${@:3}"
rm -rf "$scratch/clone"
ldconfig
[[ $(ls etc) == ld.so.cache ]] # Nothing else in /etc has changed.
cmp original.cnf "$system_config"

tranche run -- openssl speed -evp aes-128-gcm -bytes 16384 -seconds 60 2>/dev/null &
until tranche status --pid $! | grep ^OK; do
    kill -0 $!
    sleep 0.1
done
kill $!

# Its config serves a program that has dropped privileges.
module=$(tranche run -- setpriv --reuid=65534 tranche status --json | jq -er .module)
[[ $module == "$prefix"/lib/* ]]
readelf --dynamic "$module" | grep BIND_NOW >/dev/null

for name in tranche tranche-bitsliced; do
    OPENSSL_CONF=$prefix/share/tranche/$name.cnf tranche status | tail -n 1
done
if [[ -e $prefix/share/tranche/tranche-engine.cnf ]]; then
    OPENSSL_CONF=$prefix/share/tranche/tranche-engine.cnf openssl engine -t tranche | grep ' available'
fi

# This system's own config can be enabled, keeps its policy, and is given back as it was.
ciphers=$(openssl ciphers -s)
tranche enable
env -i "$prefix/bin/tranche" status | tail -n 1
[[ $(openssl ciphers -s) == "$ciphers" ]]
tranche disable
cmp original.cnf "$system_config"

tranche-cube --version
pkg-config --exists tranche
ls "$prefix"/share/man/man{1/tranche.1,5/tranche.cnf.5}*
