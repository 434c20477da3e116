#!/bin/sh
# Writes the compose stack's secrets to .env, unless that file exists: Grafana and Prometheus keep the first ones.
set -eu
cd "$(dirname "$0")"
[ ! -e .env ] || exit 0
umask 077
for name in COLLECTOR_TOKEN GRAFANA_PASSWORD LOOPLEDGER_SEND_TOKEN LOOPLEDGER_READ_TOKEN; do
  echo "$name=$(od -An -N16 -tx1 /dev/urandom | tr -d ' \n')"
done >.env
