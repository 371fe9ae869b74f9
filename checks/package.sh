#!/usr/bin/env bash
# Installs the package in an empty folder, and uses it as a newcomer would.
# Usage: checks/package.sh [git], where `git` installs the last commit from a git URL in place of `npm pack`.
set -euo pipefail
root=$(cd "$(dirname "$0")/.." && pwd)
work=$(mktemp -d)
trap 'kill $(jobs -p) 2>/dev/null || true; rm -rf "$work"' EXIT
system_node=$(PATH=${PATH//$root\/node_modules\/.bin:/} command -v node)
mkdir "$work/bin" "$work/user"
ln -s "$root/node_modules/.bin/node" "$work/bin/node"
export PATH=$work/user/node_modules/.bin:$work/bin:$PATH
question='Where was Gabriela Mistral born?'

source=git+file://$root
[[ ${1:-} == git ]] || source=$work/$(cd "$root" && npm pack --silent --pack-destination "$work")
cd "$work/user"
echo '{"type": "module"}' >package.json
npm install --prefer-offline --no-audit --no-fund --loglevel=error "$source"

stray=$(find node_modules/quiddity -name '*.map' -o -name '*.svelte' -o -name '*.ts' ! -name '*.d.ts' | grep -v '/node_modules/' || true)
[[ -z $stray ]] || { echo "The package holds sources: $stray" >&2 && exit 1; }
du -sh node_modules/quiddity node_modules

if (($("$system_node" -p 'parseInt(process.versions.node)') < 24)); then
  ("$system_node" node_modules/.bin/quiddity ask "$question" 2>&1 || true) | grep 'needs Node 24'
fi

# The help loads every command, and so every package that they need.
quiddity --help | grep gpu-server
quiddity ask "$question" | grep -x Vicuña
(quiddity gpu-server 2>&1 || true) | grep 'npm install onnxruntime-node'
quiddity triton-repository --out triton
quiddity dataset import "$root/data/starter-cases.json" --no-predict
quiddity evaluate "$root/data/starter-cases.json" --html report.html >/dev/null

touch serve.log
quiddity serve --port 0 >serve.log &
until url=$(grep -o 'http://[0-9.:]*[0-9]' serve.log); do kill -0 $! && sleep 0.2; done
cat >use.ts <<'END'
import { Quiddity, QuiddityError, type Reply } from 'quiddity';

export async function use(url: string, question: string): Promise<void> {
  const client = new Quiddity(url);
  const reply: Reply = await client.ask(question);
  // @ts-expect-error The types are real: there is no such status.
  if (reply.status === 'done' || reply.rows[0]?.[0]?.value !== 'Q201007') throw new Error(reply.text);
  if (!((await client.ask('').catch((error) => error)) instanceof QuiddityError)) throw new Error('No error');
  if ((await client.health()).status !== 'ok') throw new Error('Degraded');
  for (const page of ['/', '/review', '/progress', '/datasets', '/docs']) {
    const html = await (await client.request(page)).text();
    await client.request(/src="([^"]+)"/.exec(html)![1]!);
  }
}
END
"$root/node_modules/.bin/tsc" --strict --module nodenext --lib esnext,dom use.ts
node -e "import('./use.js').then(({ use }) => use('$url', '$question'))"
echo 'The installed package works.'
