/** One question for each of the thesis's 22 base shapes, with its answer in the starter graph. */

export interface ShapeCase {
  shape: string;
  question: string;
  /** Uses Wikidata's prefixes without declaring them. */
  sparql: string;
  /** A boolean, or rows in any order. An entity is its label, a date `YYYY-MM-DD`, a number its digits. */
  answer: boolean | string[][];
}

export const SHAPE_CASES: ShapeCase[] = [
  {
    shape: 'select_subject_instance_of_type',
    question: 'Which films did Stanley Kubrick direct?',
    sparql: 'SELECT DISTINCT ?answer WHERE { ?answer wdt:P57 wd:Q2001 . ?answer wdt:P31 wd:Q11424 }',
    answer: [['2001: A Space Odyssey'], ['The Shining']],
  },
  {
    shape: 'select_subject_instance_of_type_contains_word',
    question: 'Which countries have the word "guinea" in their name?',
    sparql:
      'SELECT DISTINCT ?answer WHERE { ?answer wdt:P31 wd:Q6256 . ?answer rdfs:label ?label . FILTER(CONTAINS(LCASE(?label), "guinea")) FILTER(LANG(?label) = "en") } LIMIT 25',
    answer: [['Equatorial Guinea'], ['Guinea'], ['Guinea-Bissau'], ['Papua New Guinea']],
  },
  {
    shape: 'select_subject_instance_of_type_starts_with',
    question: 'Which chemical elements start with the letter z?',
    sparql:
      'SELECT DISTINCT ?answer WHERE { ?answer wdt:P31 wd:Q11344 . ?answer rdfs:label ?label . FILTER(STRSTARTS(LCASE(?label), "z")) FILTER(LANG(?label) = "en") } LIMIT 25',
    answer: [['zinc'], ['zirconium']],
  },
  {
    shape: 'select_object_instance_of_type',
    question: 'Which city is the capital of Australia?',
    sparql: 'SELECT DISTINCT ?answer WHERE { wd:Q408 wdt:P36 ?answer . ?answer wdt:P31 wd:Q515 }',
    answer: [['Canberra']],
  },
  {
    shape: 'ask_one_fact',
    question: 'Is Santiago the capital of Chile?',
    sparql: 'ASK WHERE { wd:Q298 wdt:P36 wd:Q2887 }',
    answer: true,
  },
  {
    shape: 'ask_one_fact_with_filter',
    question: 'Is the melting point of mercury less than -1.5?',
    sparql: 'ASK WHERE { wd:Q925 wdt:P2101 ?value . FILTER(?value < -1.5) }',
    answer: true,
  },
  {
    shape: 'ask_two_facts',
    question: 'Does Chile share a border with Peru and Bolivia?',
    sparql: 'ASK WHERE { wd:Q298 wdt:P47 wd:Q419 . wd:Q298 wdt:P47 wd:Q750 }',
    answer: true,
  },
  {
    shape: 'select_one_fact_subject',
    question: 'Where was Gabriela Mistral born?',
    sparql: 'SELECT DISTINCT ?answer WHERE { wd:Q80871 wdt:P19 ?answer }',
    answer: [['Vicuña']],
  },
  {
    shape: 'select_one_fact_object',
    question: 'Who was born in Ulm?',
    sparql: 'SELECT DISTINCT ?answer WHERE { ?answer wdt:P19 wd:Q3012 }',
    answer: [['Albert Einstein']],
  },
  {
    shape: 'select_two_answers',
    question: 'Who are the father and the mother of Barack Obama?',
    sparql: 'SELECT DISTINCT ?father ?mother WHERE { wd:Q76 wdt:P22 ?father . wd:Q76 wdt:P25 ?mother }',
    answer: [['Barack Obama Sr.', 'Ann Dunham']],
  },
  {
    shape: 'select_two_facts_subject_object',
    question: 'Which child of Marie Curie received the Nobel Prize in Chemistry?',
    sparql: 'SELECT DISTINCT ?answer WHERE { wd:Q7186 wdt:P40 ?answer . ?answer wdt:P166 wd:Q44585 }',
    answer: [['Irène Joliot-Curie']],
  },
  {
    shape: 'select_two_facts_right_subject',
    question: 'Where was the author of Don Quixote born?',
    sparql: 'SELECT DISTINCT ?answer WHERE { wd:Q480 wdt:P50 ?author . ?author wdt:P19 ?answer }',
    answer: [['Alcalá de Henares']],
  },
  {
    shape: 'select_two_facts_left_subject',
    question: 'What is the currency of the country of Mount Fuji?',
    sparql: 'SELECT DISTINCT ?answer WHERE { wd:Q39231 wdt:P17 ?country . ?country wdt:P38 ?answer }',
    answer: [['Japanese yen']],
  },
  {
    shape: 'count_one_fact_subject',
    question: 'How many members does the European Union have?',
    sparql: 'SELECT (COUNT(?member) AS ?answer) WHERE { ?member wdt:P463 wd:Q458 }',
    answer: [['27']],
  },
  {
    shape: 'count_one_fact_object',
    question: 'How many countries does Brazil border?',
    sparql: 'SELECT (COUNT(?neighbour) AS ?answer) WHERE { wd:Q155 wdt:P47 ?neighbour }',
    answer: [['10']],
  },
  {
    shape: 'select_one_qualifier_value_using_one_statement_property',
    question: 'When did Gabriela Mistral receive the Nobel Prize in Literature?',
    sparql:
      'SELECT DISTINCT ?answer WHERE { wd:Q80871 p:P166 ?s . ?s ps:P166 wd:Q37922 . ?s pq:P585 ?answer }',
    answer: [['1945-01-01']],
  },
  {
    shape: 'select_object_using_one_statement_property',
    question: 'Who played Michael Corleone in The Godfather?',
    sparql:
      'SELECT DISTINCT ?answer WHERE { wd:Q47703 p:P161 ?s . ?s ps:P161 ?answer . ?s pq:P453 wd:Q835154 }',
    answer: [['Al Pacino']],
  },
  {
    shape: 'rank_instance_of_type_one_fact',
    question: 'Which planet has the greatest mass?',
    sparql:
      'SELECT ?answer WHERE { ?answer wdt:P31 wd:Q634 . ?answer wdt:P2067 ?value } ORDER BY DESC(?value) LIMIT 1',
    answer: [['Jupiter']],
  },
  {
    shape: 'rank_max_instance_of_type_two_facts',
    question: 'Which country in Africa has the largest population?',
    sparql:
      'SELECT ?answer WHERE { ?answer wdt:P31 wd:Q6256 . ?answer wdt:P1082 ?value . ?answer wdt:P30 wd:Q15 } ORDER BY DESC(?value) LIMIT 1',
    answer: [['Nigeria']],
  },
  {
    shape: 'rank_min_instance_of_type_two_facts',
    question: 'Which country in South America has the smallest area?',
    sparql:
      'SELECT ?answer WHERE { ?answer wdt:P31 wd:Q6256 . ?answer wdt:P2046 ?value . ?answer wdt:P30 wd:Q18 } ORDER BY ASC(?value) LIMIT 1',
    answer: [['Suriname']],
  },
  {
    shape: 'select_two_qualifier_values_using_one_statement_property',
    question: "When did Barack Obama's term as President of the United States begin and end?",
    sparql:
      'SELECT DISTINCT ?start ?end WHERE { wd:Q76 p:P39 ?s . ?s ps:P39 wd:Q11696 . ?s pq:P580 ?start . ?s pq:P582 ?end }',
    answer: [['2009-01-20', '2017-01-20']],
  },
  {
    shape: 'select_one_qualifier_value_and_object_using_one_statement_property',
    question: 'Which awards did Marie Curie receive, and when?',
    sparql:
      'SELECT DISTINCT ?award ?date WHERE { wd:Q7186 p:P166 ?s . ?s ps:P166 ?award . ?s pq:P585 ?date }',
    answer: [
      ['Nobel Prize in Physics', '1903-01-01'],
      ['Nobel Prize in Chemistry', '1911-01-01'],
    ],
  },
];
