/** As much of OpenAPI as this API's document uses. */
export interface Schema {
  $ref?: string;
  type?: string | string[];
  enum?: string[];
  anyOf?: Schema[];
  items?: Schema;
  properties?: Record<string, Schema>;
  required?: string[];
  description?: string;
  default?: unknown;
  examples?: string[];
  maxLength?: number;
}

type Content = Record<string, { schema?: Schema }>;

export interface Operation {
  operationId: string;
  summary: string;
  description: string;
  parameters: { name: string; in: string; required: boolean; description?: string; schema: Schema }[];
  requestBody?: { content: Content };
  responses: Record<string, { description: string; content: Content }>;
}

export interface Document {
  paths: Record<string, Record<string, Operation>>;
  components: { schemas: Record<string, Schema> };
}

export type Route = Operation & { method: string; path: string };
export type Field = Schema & { name: string; isRequired: boolean };

export const routesOf = ({ paths }: Document): Route[] =>
  Object.entries(paths).flatMap(([path, methods]) =>
    Object.entries(methods).map(([method, operation]) => ({
      ...operation,
      method: method.toUpperCase(),
      path,
    })),
  );

export const fieldsOf = ({ properties = {}, required = [] }: Schema = {}): Field[] =>
  Object.entries(properties).map(([name, schema]) => ({
    ...schema,
    name,
    isRequired: required.includes(name),
  }));

export const inputsOf = ({ parameters, requestBody }: Operation): Field[] => [
  ...parameters.map(({ name, required, description, schema }) => ({
    ...schema,
    name,
    description,
    isRequired: required,
  })),
  ...fieldsOf(Object.values(requestBody?.content ?? {})[0]?.schema),
];

/** The type in words, and the named schema that it leads to. */
export function typeOf(schema: Schema): { text: string; link?: string } {
  const link = schema.$ref?.split('/').at(-1);
  if (link) return { text: link, link };
  if (schema.items) {
    const item = typeOf(schema.items);
    return { ...item, text: `${item.text}[]` };
  }
  const choices = schema.anyOf?.map(typeOf);
  if (choices) return { text: choices.map(({ text }) => text).join(' | '), link: choices[0]?.link };
  return { text: (schema.enum ?? [schema.type]).flat().join(' | ') };
}
