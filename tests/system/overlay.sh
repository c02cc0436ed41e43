# shellcheck shell=bash
# Sourced by a script whose first argument is a scratch folder. The script then runs in a private
# mount namespace, with the system's folders overlaid, so that the machine is left as it was.
# What it changes appears in etc, usr, var and run, in its working directory.
set -Eeuo pipefail
[[ ${OVERLAID-} == "$$" ]] || OVERLAID=$$ exec unshare --mount "$0" "$@"
trap 'echo "failed: $BASH_COMMAND" >&2' ERR
unset OPENSSL_CONF TRANCHE_RUN_DIR

mkdir -p "$1/layers"
mount -t tmpfs layers "$1/layers"
cd "$1/layers"
for folder in etc usr var run; do
    mkdir "$folder" "$folder.work"
    mount -t overlay overlay -o "lowerdir=/$folder,upperdir=$PWD/$folder,workdir=$PWD/$folder.work" "/$folder"
done

system_config=$(realpath "$(openssl info -configdir)/openssl.cnf")
[[ $(findmnt --noheadings --output OPTIONS --target "$system_config") == *"upperdir=$PWD/"* ]]
