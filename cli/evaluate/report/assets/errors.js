// The report's list of errors, with its filters. It runs in the browser.
const PAGE = 50;
const FILTERS = {
  set: 'Set',
  system: 'System',
  cause: 'First fault',
  baseTemplate: 'Base template',
  reply: 'Reply',
};

const [form, count, list, more, data] = ['filters', 'count', 'list', 'more', 'rows'].map((id) =>
  document.getElementById(id),
);
const { rows, labels } = JSON.parse(data.textContent);
let limit = PAGE;

function element(tag, ...children) {
  const node = document.createElement(tag);
  node.append(...children);
  return node;
}

/** Labels the ids, and marks the words that the other side lacks, unless they are only spelling. */
function side(title, text, other) {
  const wordsOf = (written) => written.match(/[\s(),/]+|[^\s(),/]+/g) ?? [];
  const known = new Set(wordsOf(other));
  const words = wordsOf(text).flatMap((word) => {
    const label = labels[/\b[QP]\d+\b/.exec(word)?.[0]];
    const isPlain = known.has(word) || /^([\s(),/?]|DISTINCT$)/.test(word);
    return [isPlain ? word : element('mark', word), label ? element('i', ` ${label}`) : ''];
  });
  return element('div', element('small', title), element('code', ...(text ? words : ['nothing'])));
}

const entry = ({ question, set, id, system, cause, reply, gold, predicted }) =>
  element(
    'li',
    element(
      'p',
      element('b', question),
      ' ',
      element('small', `${set} ${id} · ${cause}${reply === 'unsure' ? ' · unsure' : ''}`),
    ),
    side('Gold', gold, predicted),
    side(system, predicted, gold),
  );

function show() {
  const { search, ...chosen } = Object.fromEntries(new FormData(form));
  const found = rows.filter(
    (row) =>
      Object.entries(chosen).every(([field, value]) => !value || row[field] === value) &&
      [row.id, row.question, row.gold, row.predicted].join(' ').toLowerCase().includes(search.toLowerCase()),
  );
  count.textContent = `${found.length.toLocaleString('en')} of ${rows.length.toLocaleString('en')} errors`;
  list.replaceChildren(...found.slice(0, limit).map(entry));
  more.hidden = found.length <= limit;
}

for (const [field, label] of Object.entries(FILTERS)) {
  const values = [...new Set(rows.map((row) => row[field]))].sort();
  const select = element('select', new Option('all', ''), ...values.map((value) => new Option(value, value)));
  select.name = field;
  if (values.length > 1) form.append(element('label', `${label} `, select));
}
form.addEventListener('submit', (event) => event.preventDefault());
form.addEventListener('input', () => {
  limit = PAGE;
  show();
});
more.addEventListener('click', () => {
  limit += PAGE;
  show();
});
show();
