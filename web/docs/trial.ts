/** The request that a route's form describes, to send and to show as a command. */
import { inputsOf, type Route } from './openapi.ts';

export interface Trial {
  url: string;
  method: string;
  type?: string;
  body?: string;
}

export function trialOf(route: Route, values: Record<string, string>): Trial {
  const { method, path, requestBody } = route;
  const given = inputsOf(route).filter(({ name }) => values[name] && !path.includes(`{${name}}`));
  const form = String(new URLSearchParams(given.map(({ name }) => [name, values[name]!])));
  const url =
    location.origin + path.replace(/\{(\w+)\}/g, (_, name) => encodeURIComponent(values[name] ?? ''));
  const [type] = Object.keys(requestBody?.content ?? {});
  if (!type) return { method, url: form ? `${url}?${form}` : url };
  const json = given.map(({ name, type }) => [
    name,
    type === 'boolean'
      ? values[name] === 'true'
      : type === 'array'
        ? values[name]!.split(/[\s,]+/)
        : values[name],
  ]);
  return {
    method,
    url,
    type,
    body: type === 'application/json' ? JSON.stringify(Object.fromEntries(json)) : form,
  };
}

const quoted = (text: string): string => `'${text.replaceAll("'", `'\\''`)}'`;

export const commandOf = ({ url, type, body = '' }: Trial): string =>
  `curl ${quoted(url)}${type ? ` -H 'content-type: ${type}' -d ${quoted(body)}` : ''}`;

export async function run({ url, method, type, body }: Trial): Promise<{ status: number; text: string }> {
  const response = await fetch(url, { method, body, headers: type ? { 'content-type': type } : {} });
  return { status: response.status, text: JSON.stringify(await response.json(), null, 2) };
}
