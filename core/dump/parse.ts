/** Checks parsed JSON against the entity format, keeping only what the importer reads. */
import { z } from 'zod';
import { InputError } from '../errors.ts';
import { isEntityId, isPropertyId } from '../wikidata.ts';
import type { DataValue, DumpEntity } from './entity.ts';

/** PHP, which writes the dumps, cannot tell an empty map from an empty list. */
const map = <Schema extends z.ZodType>(schema: Schema) =>
  z.preprocess((value) => (Array.isArray(value) && value.length === 0 ? {} : value), schema).optional();

const english = <Schema extends z.ZodType>(schema: Schema) =>
  map(z.object({ en: schema.optional(), mul: schema.optional() }));

const valueOf = <Type extends string, Schema extends z.ZodType>(type: Type, value: Schema) =>
  z.object({ type: z.literal(type), value });

const decimal = z.string().regex(/^[-+]?\d+(\.\d+)?$/);

const dataValue: z.ZodType<DataValue> = z.discriminatedUnion('type', [
  valueOf(
    'wikibase-entityid',
    z.object({
      id: z.string().optional(),
      'entity-type': z.string().optional(),
      'numeric-id': z.int().optional(),
    }),
  ),
  valueOf('string', z.string()),
  valueOf(
    'monolingualtext',
    z.object({ text: z.string(), language: z.string().regex(/^[a-z]+(-[a-z\d]+)*$/i) }),
  ),
  valueOf('quantity', z.object({ amount: decimal, unit: z.string() })),
  valueOf('time', z.object({ time: z.string(), precision: z.int(), calendarmodel: z.string().optional() })),
  valueOf(
    'globecoordinate',
    z.object({ latitude: z.number(), longitude: z.number(), globe: z.string().nullish() }),
  ),
]);

const propertyId = z.string().refine(isPropertyId, 'not a property id');

const snak = z.object({
  snaktype: z.enum(['value', 'somevalue', 'novalue']),
  property: propertyId,
  datatype: z.string().optional(),
  // Real dumps hold a few broken values, which must not stop an import of many hours.
  datavalue: dataValue.optional().catch(undefined),
});

const statement = z.object({
  id: z.string().optional(),
  rank: z.enum(['preferred', 'normal', 'deprecated']),
  mainsnak: snak,
  qualifiers: map(z.record(z.string(), z.array(snak))),
});

const term = z.object({ value: z.string() });

const entity = z.object({
  id: z.string().refine(isEntityId, 'not an id such as Q42 or P31'),
  datatype: z.string().optional(),
  labels: english(term),
  descriptions: english(term),
  aliases: english(z.array(term)),
  claims: map(z.record(z.string(), z.array(statement))),
  sitelinks: map(z.record(z.string(), z.unknown())),
});

const otherKind = z.object({ type: z.enum(['lexeme', 'form', 'sense', 'mediainfo']) });

const apiReply = z.object({ entities: z.record(z.string(), z.unknown()) });

function parseEntity(json: unknown): DumpEntity[] {
  const { data, error } = entity.safeParse(json);
  if (data) return [data];
  if (otherKind.safeParse(json).success) return [];
  const { path, message } = error.issues[0]!;
  throw new InputError(`not a Wikidata entity (${path.join('.')}: ${message})`);
}

/** The items and properties in one JSON object: an entity, or a reply of Special:EntityData or the API. */
export function parseEntities(json: object): DumpEntity[] {
  const reply = 'entities' in json ? apiReply.safeParse(json).data : undefined;
  return (reply ? Object.values(reply.entities) : [json]).flatMap(parseEntity);
}
