# shellcheck shell=bash
# nginx, haproxy, stunnel, OpenSSH, curl, Python and Node.js on loopback; no table of OpenSSL's is run
need curl wrk gdb openssh-client:ssh nodejs:node
unpack nginx haproxy stunnel4 openssh-server libnss-wrapper
TRANCHE_OLD_OPENSSL=$(conda_openssl 1.1.1)/bin/openssl
export TRANCHE_OLD_OPENSSL
build
python_tests tests/apps tests/system/test_no_tables.py "$@"
