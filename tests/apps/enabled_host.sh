#!/usr/bin/env bash
# usage: enabled_host.sh BUILD DEBIAN SITE postgresql|postfix
# As root: installs the build, runs `tranche enable`, starts a server by its own command with no
# variable set, and prints the status of the process that served a stock client.
#
# All of it happens in private namespaces, on overlays of the system's folders that also hold the
# packages unpacked in DEBIAN. The machine is left as it was, and every process ends with this one.
set -euo pipefail
(($$ == 1)) || exec unshare --mount --net --ipc --pid --fork --kill-child --mount-proc "$0" "$@"
trap 'echo "failed: $BASH_COMMAND" >&2' ERR
build=$1 debian=$2 site=$3
exec 3>&1 >&2

mkdir layers
mount -t tmpfs layers layers
for folder in etc usr var; do
    mkdir "layers/$folder" "layers/$folder.work"
    mount -t overlay overlay "/$folder" \
        -o "lowerdir=/$folder:$debian/$folder,upperdir=$PWD/layers/$folder,workdir=$PWD/layers/$folder.work"
done
mount -t tmpfs run /run
mount -t tmpfs shm /dev/shm
ip link set lo up

install -D "$build/provider/tranche.so" /usr/local/lib/tranche/tranche.so
install "$build/cli/tranche" /usr/local/bin
install -D -m 644 -t /run/site "$site"/{cert.pem,key.pem,page}
cd /run/site
cp --dereference "$(openssl info -configdir)/openssl.cnf" stock.cnf
tranche enable --module /usr/local/lib/tranche/tranche.so

on_stock() {
    OPENSSL_CONF=/run/site/stock.cnf "$@"
}

add_user() {
    id "$1" &>/dev/null || useradd --system --user-group "$1"
}

# The client keeps its session open, since its server process ends with it.
postgresql() {
    local version psql openssl_sum
    version=$(find /usr/lib/postgresql -name initdb -printf %P | cut -d/ -f1)
    add_user postgres
    install -d -o postgres /run/postgresql /var/lib/postgresql /var/log/postgresql /etc/postgresql
    install -o postgres -m 600 key.pem postgres.key
    pg_createcluster "$version" tranche --port 5555 -o ssl=on \
        -o ssl_cert_file=/run/site/cert.pem -o ssl_key_file=/run/site/postgres.key -- --auth=trust --no-sync
    echo "listen_addresses = '127.0.0.1'" >>"/etc/postgresql/$version/tranche/postgresql.conf"
    pg_ctlcluster "$version" tranche start

    psql=("/usr/lib/postgresql/$version/bin/psql" --quiet --no-align --tuples-only --set ON_ERROR_STOP=1)
    on_stock "${psql[@]}" 'host=127.0.0.1 port=5555 user=postgres sslmode=verify-full sslrootcert=cert.pem' <<'SQL'
create extension pgcrypto;
\set page `cat page`
select md5(encrypt(:'page', 'sixteen byte key', 'aes-ecb')) \g sealed
select pg_backend_pid() as server \gset
\setenv SERVER :server
\! tranche status --json --pid "$SERVER" >&3
SQL
    openssl_sum=$(on_stock openssl enc -aes-128-ecb -K "$(printf 'sixteen byte key' | od -An -tx1 | tr -d ' ')" -in page | md5sum)
    [[ $openssl_sum == "$(cat sealed)  -" ]]
}

# Mail stays in the hold queue, so nothing is ever delivered.
postfix() {
    add_user postfix
    getent group postdrop || groupadd --system postdrop
    ldconfig
    cp /usr/share/postfix/master.cf.dist /etc/postfix/master.cf
    : >/etc/postfix/main.cf
    postconf -F '*/*/chroot=n'
    postconf compatibility_level=3.6 myhostname=mail.test mydestination=mail.test \
        inet_interfaces=127.0.0.1 inet_protocols=ipv4 local_recipient_maps= alias_maps= \
        maillog_file=/var/log/postfix.log smtpd_peername_lookup=no \
        smtpd_tls_security_level=encrypt smtpd_tls_chain_files=/run/site/key.pem,/run/site/cert.pem \
        'smtpd_data_restrictions=check_client_access static:HOLD'
    command postfix set-permissions || true # It names manual pages that a slim system lacks.
    command postfix start

    on_stock /usr/bin/python3 - <<'PYTHON'
import smtplib, ssl
with smtplib.SMTP("127.0.0.1", local_hostname="client.test", timeout=60) as server:
    server.starttls(context=ssl.create_default_context(cafile="cert.pem"))
    page = open("page").read()
    lines = (page[at : at + 900] for at in range(0, len(page), 900))
    server.sendmail("a@mail.test", "b@mail.test", "\r\n" + "\r\n".join(lines))
PYTHON
    [[ $(postcat -b /var/spool/postfix/hold/* | tr -d '\n') == "$(cat page)" ]]
    tranche status --json --pid "$(pgrep --oldest --exact smtpd)" >&3
}

"$4"
