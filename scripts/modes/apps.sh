# shellcheck shell=bash
# Over twenty programs on loopback, each against stock; no table of OpenSSL's is run
need curl wrk gdb openssh-client:ssh nodejs:node
need php-cli:php ruby libio-socket-ssl-perl:/usr/share/perl5/IO/Socket/SSL.pm borgbackup:borg \
    sqlcipher socat iproute2:ip python3-cryptography:cryptography.py procps:pgrep
unpack nginx haproxy stunnel4 openssh-server libnss-wrapper apache2-bin redis-tools openvpn postfix
if ! have pg_ctlcluster; then
    apt_update
    postgresql=$(apt-cache depends postgresql | grep -Eom 1 'postgresql-[0-9]+')
    unpack postgresql-common postgresql-client-common "$postgresql" "${postgresql/-/-client-}"
fi
TRANCHE_OLD_OPENSSL=$(conda_openssl 1.1.1)/bin/openssl
export TRANCHE_OLD_OPENSSL
build
python_tests tests/apps tests/system/test_no_tables.py "$@"
