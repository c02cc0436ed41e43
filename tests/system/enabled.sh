#!/usr/bin/env bash
# usage: enabled.sh SCRATCH SSHD OLD_OPENSSL
# Takes SCRATCH/tranche.deb through enable, upgrade, damage, disable and removal. At every step, TLS,
# sshd and Node.js must work under the host's policy, on the provider that is expected.
# shellcheck source=tests/system/overlay.sh
source "$(dirname "$0")/overlay.sh"
package=$1/tranche.deb sshd=$2 old_openssl=$3
rm -f /var/lib/man-db/auto-update # It would take longer than all the rest.

# With diagnostics on, any fault in the config stops a program.
cat >"$system_config" <<'EOF'
openssl_conf = openssl_init
config_diagnostics = 1
[openssl_init]
ssl_conf = ssl
alg_section = properties
[properties]
default_properties = ?flavour=mild
[ssl]
system_default = policy
[policy]
Ciphersuites = TLS_AES_128_GCM_SHA256
EOF
cp "$system_config" original.cnf

mkdir -p /run/sshd
useradd --non-unique --uid 0 --password '*' --home-dir "$PWD" --shell /bin/sh tester 2>/dev/null
id sshd &>/dev/null || useradd --system sshd
ssh-keygen -q -t ecdsa -N '' -f key
echo "host $(cat key.pub)" >known_hosts
printf '%s\n' "HostKey $PWD/key" "AuthorizedKeysFile $PWD/key.pub" "StrictModes no" >sshd_config
openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -noenc -subj /CN=test -config /dev/null \
    -keyout tls.key -out tls.pem 2>/dev/null

# expect true|false STEP: whether programs with no environment at all have their work done by Tranche
expect() {
    echo "$2"
    local served server
    served=$(ssh -F none -i key -c aes256-gcm@openssh.com -o UserKnownHostsFile=known_hosts \
        -o IdentityAgent=none -o BatchMode=yes -o "ProxyCommand=env -i $sshd -i -f sshd_config" \
        tester@host "./tranche status --json --pid \$PPID; true")
    [[ $(jq .ok <<<"$served") == "$1" ]]

    rm -f socket
    env -i openssl s_server -quiet -www -unix socket -cert tls.pem -key tls.key &
    server=$!
    trap 'kill "$server"' EXIT
    until grep -q ' 00010000 .* socket$' /proc/net/unix; do kill -0 "$server" && sleep 0.1; done
    printf 'GET / HTTP/1.0\r\n\r\n' |
        OPENSSL_CONF=/dev/null openssl s_client -quiet -unix socket >page 2>/dev/null
    grep -q 'Cipher is TLS_AES_128_GCM_SHA256' page
    served=$(./tranche status --json --pid "$server" || true)
    [[ $(jq .ok <<<"$served") == "$1" ]]
    kill "$server"
    wait "$server" || true
    trap - EXIT

    served=$(node --openssl-config="$system_config" -e '
        crypto.createCipheriv("aes-128-ctr", Buffer.alloc(16), Buffer.alloc(16)).update("text");
        child_process.spawnSync("./tranche", ["status", "--json", "--pid", process.pid],
                                {stdio: "inherit"})')
    [[ $(jq .ok <<<"$served") == "$1" ]]

    # OpenSSL 1.1.1 cannot load Tranche, but has the same policy.
    [[ $(OPENSSL_CONF=$system_config "$old_openssl" ciphers -s -tls1_3) == TLS_AES_128_GCM_SHA256 ]]
}

dpkg --install "$package" >/dev/null
cp /usr/bin/tranche .
cmp original.cnf "$system_config"
expect false "Installed"

tranche enable
cp "$system_config" enabled.cnf
expect true "Enabled"
tranche run --disable aes -- tranche status | grep bitsliced >/dev/null
# A setuid program reads the system's config, and no other.
install -m 4755 /usr/bin/tranche /usr/bin/setuid-tranche
OPENSSL_CONF=/dev/null setpriv --reuid=65534 setuid-tranche status >/dev/null

dpkg-deb --raw-extract "$package" newer
sed -i 's/^Version: .*/&+1/' newer/DEBIAN/control
dpkg-deb -Znone --build newer newer.deb >/dev/null
dpkg --install newer.deb >/dev/null
cmp enabled.cnf "$system_config"
expect true "Upgraded"

module=$(tranche status --json | jq -er .module)
: >"$module"
expect false "With the module emptied"
rm -r "$module" /usr/share/tranche /usr/bin/tranche
expect false "With Tranche's files deleted"
dpkg --install newer.deb >/dev/null
expect true "Reinstalled"

tranche disable
cmp original.cnf "$system_config"
expect false "Disabled"

tranche enable
echo "MinProtocol = TLSv1.3" | tee -a original.cnf >>"$system_config"
dpkg --remove tranche >/dev/null
cmp original.cnf "$system_config"
expect false "Enabled, edited and removed"
