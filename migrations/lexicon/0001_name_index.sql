-- Drizzle cannot describe a virtual table. Each row has the id of a row in `names`.
CREATE VIRTUAL TABLE name_index USING fts5(terms, content='', detail=none, columnsize=0, tokenize='ascii');
