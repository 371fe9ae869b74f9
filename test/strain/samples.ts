export const QUERIES = [
  'SELECT DISTINCT ?answer WHERE { wd:Q1 wdt:P19 ?answer }',
  'SELECT ?x { ?x wdt:P31/wdt:P279* wd:Q5 ; rdfs:label ?l FILTER(CONTAINS(LCASE(?l), "a") && ?x != wd:Q2) } LIMIT 5',
  'ASK { wd:Q1 p:P39 [ ps:P39 ?o ; pq:P580 ?t ] FILTER(YEAR(?t) + 1 > -2.5e3) FILTER NOT EXISTS { ?o ^wdt:P1 "x"@en } }',
  'SELECT ?k (COUNT(DISTINCT ?x) AS ?n) { { ?x wdt:P31 ?k } UNION { VALUES ?k { wd:Q1 UNDEF } } } GROUP BY ?k HAVING(?n > 1) ORDER BY DESC(?n)',
  'PREFIX a: <http://a.example/> SELECT * { ?x !(a:b|a:c) ?y OPTIONAL { ?y a:d "2000-01-01"^^xsd:date } BIND(IF(?y IN (1, 2), true, 0) AS ?z) { SELECT ?x { ?x ?p (1 2) } } }',
];

export const QUERY_WORDS = [
  ...' MINUS {} | SERVICE <x:y> {} | GRAPH ?g {} | [] | () | _:b | a | <sbj_1> | <num> | ?x | {} | OFFSET 1 '.split(
    '|',
  ),
  ...' FILTER(?x) | BASE <x:/> | FROM <x:y> | COUNT(*) | VALUES () {} | # \n| \\u0022 | wd:a.b | wd:a\\-b '.split(
    '|',
  ),
];
