/** A question for each shape of docs/shapes.md, with its reading and its answer in the starter graph. */

const ISA = 'wdt:P31/wdt:P279*';
export const AGE =
  'BIND(YEAR(?e) - YEAR(?s) - IF(MONTH(?e) < MONTH(?s) || (MONTH(?e) = MONTH(?s) && DAY(?e) < DAY(?s)), 1, 0) AS ?a)';

export const COMPOSED_CASES = [
  {
    question: 'What lies in Paris?',
    sparql: 'SELECT ?a { ?a wdt:P131+ wd:Q90 }',
    reading: 'anything that is located in Paris',
    answer: ['answer', 'Eiffel Tower, Louvre'],
  },
  {
    question: 'Which poets were born in Chile?',
    sparql: 'SELECT ?a { ?a wdt:P19/wdt:P17 wd:Q298 . ?a wdt:P106 wd:Q49757 }',
    reading: 'anything whose country of place of birth is Chile and whose occupation is poet',
    answer: ['answer', 'Gabriela Mistral, Pablo Neruda'],
  },
  {
    question: 'How many countries border both Chile and Brazil?',
    sparql:
      'SELECT (COUNT(DISTINCT ?s) AS ?a) { ?s wdt:P47 wd:Q298 . ?s wdt:P47 wd:Q155 . ?s wdt:P31 wd:Q6256 }',
    reading: 'number of: country that shares border with Chile and that shares border with Brazil',
    answer: ['count', '3'],
  },
  {
    question: 'What is the third highest mountain?',
    sparql: `SELECT DISTINCT ?a { ?a ${ISA} wd:Q8502 . ?a wdt:P2044 ?v } ORDER BY DESC(?v) OFFSET 2 LIMIT 1`,
    reading: 'mountain with the 3rd highest elevation above sea level',
    answer: ['mountain', 'Kangchenjunga'],
  },
  {
    question: 'Name the two largest countries in Africa.',
    sparql:
      'SELECT DISTINCT ?a { ?a wdt:P30 wd:Q15 . ?a wdt:P31 wd:Q6256 . ?a wdt:P2046 ?v } ORDER BY DESC(?v) LIMIT 2',
    reading: 'country whose continent is Africa, with the 2 highest area',
    answer: ['country', 'Algeria, Democratic Republic of the Congo'],
  },
  {
    question: 'How high is the highest mountain in Japan?',
    sparql: `SELECT ?a { ?s wdt:P17 wd:Q17 . ?s ${ISA} wd:Q8502 . ?s wdt:P2044 ?a } ORDER BY DESC(?a) LIMIT 1`,
    reading: 'elevation above sea level of mountain whose country is Japan, taking the highest',
    answer: ['elevation above sea level', '3,776 metre'],
  },
  {
    question: 'Who is the youngest child of Marie Curie?',
    sparql: 'SELECT ?a { wd:Q7186 wdt:P40 ?a . ?a wdt:P569 ?v } ORDER BY DESC(?v) LIMIT 1',
    reading: 'child of Marie Curie with the latest date of birth',
    answer: ['child', 'Ève Curie'],
  },
  {
    question: 'Who was the first president of the United States?',
    sparql: 'SELECT ?a { ?a p:P39 ?st . ?st ps:P39 wd:Q11696 . ?st pq:P580 ?s } ORDER BY ASC(?s) LIMIT 1',
    reading: 'anything whose position held is President of the United States with the earliest start time',
    answer: ['answer', 'George Washington'],
  },
  {
    question: 'Who was the sixteenth president of the United States?',
    sparql: 'SELECT ?a { ?a p:P39 ?st . ?st ps:P39 wd:Q11696 . ?st pq:P1545 "16" }',
    reading: 'anything whose position held is President of the United States where series ordinal is “16”',
    answer: ['answer', 'Abraham Lincoln'],
  },
  {
    question: 'Which planet has the most moons?',
    sparql: `SELECT ?a { ?a ${ISA} wd:Q634 . ?a wdt:P398 ?v } GROUP BY ?a ORDER BY DESC(COUNT(DISTINCT ?v)) LIMIT 1`,
    reading: 'planet whose child astronomical body is given, with the most matches',
    answer: ['planet', 'Jupiter'],
  },
  {
    question: 'Which countries have more than 12 neighbours?',
    sparql: 'SELECT ?a { ?a wdt:P31 wd:Q6256 . ?a wdt:P47 ?v } GROUP BY ?a HAVING (COUNT(DISTINCT ?v) > 12)',
    reading: 'country that shares border with something, where the number of matches is more than 12',
    answer: ['country', 'China, Russia'],
  },
  {
    question: 'What is the total area of the countries bordering Chile?',
    sparql: 'SELECT (SUM(?v) AS ?a) { ?s wdt:P47 wd:Q298 . ?s wdt:P31 wd:Q6256 . ?s wdt:P2046 ?v }',
    reading: 'total of: area of country that shares border with Chile',
    answer: ['total', '5,164,197 square kilometre'],
  },
  {
    question: 'Which is higher, K2 or Denali?',
    sparql: 'SELECT ?a { VALUES ?a { wd:Q43512 wd:Q130018 } ?a wdt:P2044 ?v } ORDER BY DESC(?v) LIMIT 1',
    reading: 'either K2 or Denali with the highest elevation above sea level',
    answer: ['answer', 'K2'],
  },
  {
    question: 'Is Lima in Chile or Peru?',
    sparql: 'SELECT ?a { VALUES ?a { wd:Q298 wd:Q419 } wd:Q2868 wdt:P17 ?a }',
    reading: 'country of Lima that is Chile or Peru',
    answer: ['country', 'Peru'],
  },
  {
    question: 'Is Denali higher than K2?',
    sparql: 'ASK { wd:Q130018 wdt:P2044 ?v . wd:Q43512 wdt:P2044 ?w FILTER(?v > ?w) }',
    reading: 'whether elevation above sea level of Denali is more than elevation above sea level of K2',
    answer: ['answer', 'No'],
  },
  {
    question: 'Was Gabriela Mistral born before Pablo Neruda?',
    sparql: 'ASK { wd:Q80871 wdt:P569 ?v . wd:Q34189 wdt:P569 ?w FILTER(?v < ?w) }',
    reading: 'whether date of birth of Gabriela Mistral is before date of birth of Pablo Neruda',
    answer: ['answer', 'Yes'],
  },
  {
    question: 'Was Gabriela Mistral born in the same year as Pablo Neruda?',
    sparql: 'ASK { wd:Q80871 wdt:P569 ?v . wd:Q34189 wdt:P569 ?w FILTER(YEAR(?v) = YEAR(?w)) }',
    reading: 'whether date of birth of Gabriela Mistral is in the year of date of birth of Pablo Neruda',
    answer: ['answer', 'No'],
  },
  {
    question: 'Which mountains are higher than K2?',
    sparql: `SELECT ?a { wd:Q43512 wdt:P2044 ?v . ?a ${ISA} wd:Q8502 . ?a wdt:P2044 ?w FILTER(?w > ?v) }`,
    reading: 'mountain whose elevation above sea level is more than elevation above sea level of K2',
    answer: ['mountain', 'Mount Everest'],
  },
  {
    question: 'How much higher is Mount Everest than K2?',
    sparql: 'SELECT ?a { wd:Q513 wdt:P2044 ?v . wd:Q43512 wdt:P2044 ?w BIND(?v - ?w AS ?a) }',
    reading: 'elevation above sea level of Mount Everest minus elevation above sea level of K2',
    answer: ['difference', '238 metre'],
  },
  {
    question: 'Were Gabriela Mistral and Pablo Neruda born in the same town?',
    sparql: 'ASK { wd:Q80871 wdt:P19 ?v . wd:Q34189 wdt:P19 ?v }',
    reading: 'whether place of birth of Gabriela Mistral is place of birth of Pablo Neruda',
    answer: ['answer', 'No'],
  },
  {
    question: 'What else did the author of Hamlet write?',
    sparql: 'SELECT ?a { wd:Q41567 wdt:P50 ?v . ?a wdt:P50 ?v FILTER(?a != wd:Q41567) }',
    reading: 'anything whose author is author of Hamlet and that is not Hamlet',
    answer: ['answer', 'Macbeth, Romeo and Juliet'],
  },
  {
    question: 'Which country borders both Chile and Ecuador?',
    sparql: 'SELECT ?a { wd:Q298 wdt:P47 ?a . wd:Q736 wdt:P47 ?a }',
    reading: 'what Chile shares border with that is also what Ecuador shares border with',
    answer: ['shares border with', 'Peru'],
  },
  {
    question: 'Which films did Stanley Kubrick direct between 1975 and 1985?',
    sparql: `SELECT ?a { ?a wdt:P57 wd:Q2001 . ?a ${ISA} wd:Q11424 . ?a wdt:P577 ?d FILTER(YEAR(?d) >= 1975 && YEAR(?d) <= 1985) }`,
    reading:
      'film whose director is Stanley Kubrick and whose publication date is in or after 1975 and is in or before 1985',
    answer: ['film', 'The Shining'],
  },
  {
    question: 'Who was president of France in 2020?',
    sparql:
      'SELECT ?a { ?a p:P39 ?st . ?st ps:P39 wd:Q191954 . ?st pq:P580 ?s . ?st pq:P582 ?e FILTER(?s < "2021-01-01T00:00:00Z"^^xsd:dateTime && ?e >= "2020-01-01T00:00:00Z"^^xsd:dateTime) }',
    reading:
      'anything whose position held is President of France where start time is before 2021-01-01 and where end time is on or after 2020-01-01',
    answer: ['answer', 'Emmanuel Macron'],
  },
  {
    question: 'Who was president of the United States when World War II began?',
    sparql:
      'SELECT ?a { wd:Q362 wdt:P580 ?d . ?a p:P39 ?st . ?st ps:P39 wd:Q11696 . ?st pq:P580 ?s . ?st pq:P582 ?e FILTER(?s <= ?d && ?e >= ?d) }',
    reading:
      'anything whose position held is President of the United States where start time is on or before start time of World War II and where end time is on or after start time of World War II',
    answer: ['answer', 'Franklin D. Roosevelt'],
  },
  {
    question: 'Who are the former chancellors of Germany?',
    sparql: 'SELECT ?a { ?a p:P39 ?st . ?st ps:P39 wd:Q4970706 . ?st pq:P582 ?e }',
    reading: 'anything whose position held is Chancellor of Germany where end time is given',
    answer: ['answer', 'Angela Merkel'],
  },
  {
    question: 'Who is the current spouse of Charles III?',
    sparql: 'SELECT ?a { wd:Q43274 p:P26 ?st . ?st ps:P26 ?a FILTER NOT EXISTS { ?st pq:P582 ?e } }',
    reading: 'spouse of Charles III with no end time',
    answer: ['spouse', 'Queen Camilla'],
  },
  {
    question: 'Is Barack Obama still president of the United States?',
    sparql: 'ASK { wd:Q76 p:P39 ?st . ?st ps:P39 wd:Q11696 FILTER NOT EXISTS { ?st pq:P582 ?e } }',
    reading: 'whether position held of Barack Obama is President of the United States with no end time',
    answer: ['answer', 'No'],
  },
  {
    question: 'How old was Gabriela Mistral when she died?',
    sparql: `SELECT ?a { wd:Q80871 wdt:P569 ?s . wd:Q80871 wdt:P570 ?e ${AGE} }`,
    reading: 'full years from date of birth of Gabriela Mistral to date of death of Gabriela Mistral',
    answer: ['age', '67'],
  },
  {
    question: 'How old is Pablo Neruda?',
    sparql: `SELECT ?a { wd:Q34189 wdt:P569 ?s OPTIONAL { wd:Q34189 wdt:P570 ?d } BIND(COALESCE(?d, NOW()) AS ?e) ${AGE} }`,
    reading:
      'full years from date of birth of Pablo Neruda to today, or date of death of Pablo Neruda if there is one',
    answer: ['age', '69'],
  },
  {
    question: 'At what age did Barack Obama become president of the United States?',
    sparql: `SELECT ?a { wd:Q76 wdt:P569 ?s . wd:Q76 p:P39 ?st . ?st ps:P39 wd:Q11696 . ?st pq:P580 ?e ${AGE} }`,
    reading:
      'full years from date of birth of Barack Obama to start time of “position held of Barack Obama is President of the United States”',
    answer: ['age', '47'],
  },
  {
    question: 'How long was Barack Obama president of the United States?',
    sparql:
      'SELECT ?a { wd:Q76 p:P39 ?st . ?st ps:P39 wd:Q11696 . ?st pq:P580 ?s . ?st pq:P582 ?e BIND(YEAR(?e) - YEAR(?s) AS ?a) }',
    reading:
      'calendar years from start time of “position held of Barack Obama is President of the United States” to its end time',
    answer: ['years', '8'],
  },
  {
    question: 'How long did World War II last?',
    sparql: 'SELECT ?a { wd:Q362 wdt:P580 ?s . wd:Q362 wdt:P582 ?e BIND(YEAR(?e) - YEAR(?s) AS ?a) }',
    reading: 'calendar years from start time of World War II to end time of World War II',
    answer: ['years', '6'],
  },
  {
    question: 'Which countries border Germany but are not in the European Union?',
    sparql:
      'SELECT ?a { ?a wdt:P47 wd:Q183 . ?a wdt:P31 wd:Q6256 FILTER NOT EXISTS { ?a wdt:P463 wd:Q458 } }',
    reading: 'country that shares border with Germany and that is not member of European Union',
    answer: ['country', 'Switzerland'],
  },
  {
    question: 'Which planets have no moons?',
    sparql: `SELECT ?a { ?a ${ISA} wd:Q634 FILTER NOT EXISTS { ?a wdt:P398 ?v } }`,
    reading: 'planet that has no child astronomical body',
    answer: ['planet', 'Mercury, Venus'],
  },
  {
    question: 'Which mountains are in Japan or Tanzania?',
    sparql: `SELECT ?a { { ?a wdt:P17 wd:Q17 } UNION { ?a wdt:P17 wd:Q924 } ?a ${ISA} wd:Q8502 }`,
    reading: 'mountain either whose country is Japan or whose country is Tanzania',
    answer: ['mountain', 'Mount Fuji, Mount Kilimanjaro'],
  },
  {
    question: 'What is the capital of Chile or Peru?',
    sparql: 'SELECT ?a { { wd:Q298 wdt:P36 ?a } UNION { wd:Q419 wdt:P36 ?a } }',
    reading: 'capital of Chile or capital of Peru',
    answer: ['capital', 'Lima, Santiago'],
  },
  {
    question: 'Did Marie Curie have children?',
    sparql: 'ASK { wd:Q7186 wdt:P40 ?v }',
    reading: 'whether child of Marie Curie is given',
    answer: ['answer', 'Yes'],
  },
  {
    question: 'Is Barack Obama alive?',
    sparql: 'ASK { FILTER NOT EXISTS { wd:Q76 wdt:P570 ?v } }',
    reading: 'whether Barack Obama has no date of death',
    answer: ['answer', 'Yes'],
  },
  {
    question: 'Is Pablo Neruda alive?',
    sparql: 'ASK { FILTER NOT EXISTS { wd:Q34189 wdt:P570 ?v } }',
    reading: 'whether Pablo Neruda has no date of death',
    answer: ['answer', 'No'],
  },
  {
    question: 'Who was Gabriela Mistral?',
    sparql: 'SELECT ?a { wd:Q80871 schema:description ?a FILTER(LANG(?a) IN ("en", "mul")) }',
    reading: 'description of Gabriela Mistral',
    answer: ['description', 'Chilean poet'],
  },
];
