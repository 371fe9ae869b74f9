#!/usr/bin/env bash
# Has the TEXT2SPARQL challenge's own client question a local server.
# Usage: checks/text2sparql.sh TEXT2SPARQL, the command from `pip install text2sparql-client==2.1.0`.
set -euo pipefail
client=$(realpath "$(command -v "$1")")
cd "$(dirname "$0")/.."
export PATH=$PWD/node_modules/.bin:$PATH
work=$(mktemp -d)

exec 3< <(exec node cli/main.ts serve --port 0 --state "$work/state")
server=$!
trap 'kill $server; rm -rf "$work"' EXIT
read -r greeting <&3
url=$(grep -o 'http://[0-9.:]*' <<<"$greeting")

cd "$work"
cat >questions.yml <<'END'
dataset: { id: 'https://www.wikidata.org/', prefix: wikidata }
questions:
  - { id: 1, question: { en: 'Where was Gabriela Mistral born?' } }
  - { id: 2, question: { en: 'Did AT&T design C++ in Vicuña?' } }
  - { id: 3, question: { zh: '你好' } }
END
"$client" ask questions.yml "$url/api/text2sparql" --output answers.json
node --input-type=module <<'END'
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';

const [born, awkward, unread] = JSON.parse(readFileSync('answers.json', 'utf8'));
assert.match(born.query, /^PREFIX[^]*wd:Q80871 wdt:P19/);
assert.equal(awkward.question, 'Did AT&T design C++ in Vicuña?');
assert.equal(unread.query, '');
console.log('The TEXT2SPARQL client accepted all three replies.');
END
