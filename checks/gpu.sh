#!/usr/bin/env bash
# Checks the GPU tier against others' code: our server with tritonclient, and our client with KServe.
# Usage: checks/gpu.sh PYTHON, where PYTHON has checks/requirements.txt installed.
set -euo pipefail
python=$1
cd "$(dirname "$0")/.."
export PATH=$PWD/node_modules/.bin:$PATH GPU_TOKEN=check
work=$(mktemp -d)
trap 'kill $(jobs -p) 2>/dev/null; rm -rf "$work"' EXIT

free_port() { "$python" -c 'import socket; print(socket.create_server(("127.0.0.1", 0)).getsockname()[1])'; }
await_ready() { curl -fsS -o /dev/null --retry 120 --retry-delay 1 --retry-connrefused "http://$1/v2/health/ready" 2>/dev/null; }

node cli/main.ts triton-repository --out "$work/repository"
ours=127.0.0.1:$(free_port)
node cli/main.ts gpu-server --port "${ours#*:}" &
await_ready "$ours"
"$python" checks/triton_client.py "$work/repository" "$ours"

kserve=127.0.0.1:$(free_port)
"$python" checks/kserve_server.py "$work/repository" "${kserve#*:}" >"$work/kserve.log" 2>&1 &
await_ready "$kserve" || { cat "$work/kserve.log"; exit 1; }
for question in 'Where was Gabriela Mistral born?' 'Was Victor Hugo a poet?'; do
  for server in "$ours" "$kserve"; do
    node cli/main.ts ask "$question" --json --state "$work/state" --gpu "http://$server" --gpu-deadline 30000 --edge-limit 0 |
      grep -v '"confidence"' >"$work/$server.json"
    grep -q '"tier": "gpu"' "$work/$server.json" || { echo "The question did not run on $server."; exit 1; }
  done
  diff "$work/$ours.json" "$work/$kserve.json"
  echo "KServe and gpu-server give the same reply to: $question"
done
