import { describe, expect, it } from 'vitest';
import type { DumpEntity, Snak } from '../../core/dump/entity.ts';
import { snaksOf, statementsOf } from '../../core/dump/statements.ts';
import { isEntityId, PREFIXES } from '../../core/wikidata.ts';
import { starterEntities } from '../../data/starter/index.ts';

const entities = starterEntities();
const byId = new Map(entities.map((entity) => [entity.id, entity]));

function itemOrUnit({ datavalue }: Snak): string[] {
  if (datavalue?.type === 'wikibase-entityid') return [datavalue.value.id!];
  if (datavalue?.type !== 'quantity' || datavalue.value.unit === '1') return [];
  return [datavalue.value.unit.replace(PREFIXES.wd, '')];
}

const snaks = (entity: DumpEntity | undefined, property: string) =>
  (entity?.claims?.[property] ?? []).map(({ mainsnak }) => mainsnak);
const values = (id: string, property: string) =>
  snaks(byId.get(id), property).map(({ datavalue }) => datavalue?.value);
const targets = (entity: DumpEntity | undefined, property: string) =>
  snaks(entity, property).flatMap(itemOrUnit);
const having = (property: string, id: string) =>
  entities.filter((entity) => targets(entity, property).includes(id));
const holdsAll = (properties: string[]) => (entity: DumpEntity) =>
  properties.every((id) => entity.claims?.[id]);

describe('starter entities', () => {
  it('have distinct, well-formed ids', () => {
    expect(byId.size).toBe(entities.length);
    expect([...byId.keys()].filter((id) => !isEntityId(id))).toEqual([]);
  });

  it('each have a label and a finished description', () => {
    const unfinished = entities.filter(
      ({ labels, descriptions }) =>
        !labels?.en?.value || !/^[^\s{][^{]*\S$/.test(descriptions?.en?.value ?? ''),
    );
    expect(unfinished).toEqual([]);
  });

  it('include every property, value and unit that they use', () => {
    const used = entities
      .flatMap(statementsOf)
      .flatMap(snaksOf)
      .flatMap((snak) => [snak.property, ...itemOrUnit(snak)]);
    expect(used.filter((id) => !byId.has(id))).toEqual([]);
  });

  it('include 250 properties with datatypes', () => {
    expect(entities.filter(({ datatype }) => datatype).length).toBeGreaterThanOrEqual(250);
  });

  it.each([
    ['UN members', 193, 'P463', 'Q1065', ['P31', 'P36', 'P30', 'P38', 'P37', 'P1082', 'P2046']],
    ['planets', 8, 'P31', 'Q634', ['P2067', 'P2120', 'P397']],
    ['elements', 118, 'P31', 'Q11344', ['P246', 'P1086']],
  ])('include all %s with their facts', (_, count, property, id, required) => {
    expect(having(property, id)).toHaveLength(count);
    expect(having(property, id).filter(holdsAll(required))).toHaveLength(count);
  });

  it.each([
    ['people', 100, 'Q5', ['P21', 'P569', 'P19', 'P27', 'P106']],
    ['books', 30, 'Q7725634', ['P50', 'P577', 'P136', 'P495', 'P407']],
    ['films', 30, 'Q11424', ['P57', 'P577', 'P136', 'P495', 'P364', 'P161']],
  ])('include enough %s with their facts', (_, least, type, required) => {
    expect(having('P31', type).filter(holdsAll(required)).length).toBeGreaterThanOrEqual(least);
  });

  it.each([
    ['borders', 'P47'],
    ['marriages', 'P26'],
    ['siblings', 'P3373'],
  ])('agree on %s from both sides', (_, property) => {
    const oneSided = entities.flatMap((entity) =>
      targets(entity, property)
        .map((id) => targets(byId.get(id), property))
        .filter((back) => back.length > 0 && !back.includes(entity.id))
        .map(() => entity.id),
    );
    expect(oneSided).toEqual([]);
  });

  it('write days, years and BCE years as the dump does', () => {
    expect(values('Q80871', 'P569')).toMatchObject([{ time: '+1889-04-07T00:00:00Z', precision: 11 }]);
    expect(values('Q480', 'P577')).toMatchObject([{ time: '+1605-00-00T00:00:00Z', precision: 9 }]);
    expect(values('Q1048', 'P570')).toMatchObject([{ time: '-0044-00-00T00:00:00Z', precision: 9 }]);
  });

  it('write quantities with a sign and a unit', () => {
    expect(values('Q925', 'P2101')).toEqual([{ amount: '-38.83', unit: `${PREFIXES.wd}Q25267` }]);
    expect(values('Q925', 'P1086')).toEqual([{ amount: '+80', unit: '1' }]);
  });

  it('fill descriptions from the row and keep notes out of labels', () => {
    expect(byId.get('Q186341')).toMatchObject({
      labels: { en: { value: 'The Shining' } },
      descriptions: { en: { value: '1980 film by Stanley Kubrick' } },
    });
    expect(byId.get('Q84')?.descriptions?.en?.value).toBe('capital of the United Kingdom');
  });
});
