/** From each linker's way of naming an entity to the title of its English Wikipedia article. */
import { decodeHTMLStrict } from 'entities/decode';

const MAX_TITLE_LENGTH = 255;

/** Undefined for what no article can be called. A bar would also split the batch that the title goes in. */
function title(text: string): string | undefined {
  const spaced = text.replaceAll('_', ' ').trim().normalize('NFC');
  const isLegal = /^[^#<>[\]|{}\p{Cc}\p{Cs}]+$/u.test(spaced) && spaced.length <= MAX_TITLE_LENGTH;
  return isLegal ? spaced : undefined;
}

/** DBpedia escapes only a few ASCII marks. Accents, apostrophes and "+" stand as they are. */
export function titleOfDbpedia(iri: string): string | undefined {
  const [, name] = /^https?:\/\/dbpedia\.org\/resource\/(.+)$/.exec(iri) ?? [];
  const decoded = (escapes: string): string =>
    new TextDecoder().decode(Uint8Array.from(escapes.split('%').slice(1), (hex) => parseInt(hex, 16)));
  return name && title(name.replace(/(%[\da-f]{2})+/gi, decoded));
}

export const titleOfYago = (identifier: string): string | undefined =>
  title(
    identifier
      .replace(/^YAGO:/, '')
      .replace(/\\u([\da-f]{4})/gi, (_, hex: string) => String.fromCharCode(parseInt(hex, 16))),
  );

export const titleOfTagme = (text: string): string | undefined => title(decodeHTMLStrict(text));
