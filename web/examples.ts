/** One of each kind, all answerable from the starter graph. */
export const EXAMPLES = [
  { kind: 'A fact', question: 'Where was Gabriela Mistral born?' },
  { kind: 'A date', question: 'When was Marie Curie born?' },
  { kind: 'A number', question: 'What is the atomic number of gold?' },
  { kind: 'A list', question: 'Which films did Steven Spielberg direct?' },
  { kind: 'Yes or no', question: 'Is Canberra the capital of Australia?' },
  { kind: 'A count', question: 'How many official languages does Belgium have?' },
  { kind: 'A ranking', question: 'Which country has the largest population?' },
  { kind: 'Two steps', question: 'Where was the author of Don Quixote born?' },
];
