#!/bin/sh
# Each workload exits with the checksum that DOSBox and QEMU agree on.
# Usage: checksums.sh DOTCLOCK LIST
set -u
while read -r name expected; do
    "$1" run "$name.com" --headless --limit 200 </dev/null
    status=$?
    echo "$name: $status"
    [ "$status" = "$expected" ] || exit 1
done <"$2"
