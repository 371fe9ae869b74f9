import { InputError } from '../errors.ts';
import { parseJson } from '../text/json.ts';

/** The longest line, or object over several lines. Wikidata's largest entities are a few megabytes. */
export const MAX_OBJECT_SIZE = 64 * 2 ** 20;

export interface FoundObject {
  json: object;
  /** Where it starts. */
  line: number;
}

export const faultAt = (line: number, message: string) => new InputError(`Line ${line}: ${message}`);

/** Finds the outermost objects in lines of JSON: one to a line or pretty-printed, in a list or not. */
export class ObjectSplitter {
  #line = 0;
  #inList = false;
  #depth = 0;
  #unfinished = '';
  #firstLine = 0;

  push(text: string): FoundObject[] {
    this.#line++;
    const json = this.#depth === 0 ? wholeObject(text) : undefined;
    return json ? [{ json, line: this.#line }] : [...this.#scan(text)];
  }

  end(): void {
    if (this.#depth > 0) throw faultAt(this.#firstLine, 'the entity that starts here is cut short.');
    if (!this.#inList) return;
    const advice = 'If you cut it on purpose, add that "]" or remove the opening "[".';
    throw faultAt(this.#line, `the dump is cut short: it has no closing "]". ${advice}`);
  }

  *#scan(text: string): Generator<FoundObject> {
    let start = 0;
    for (let at = 0; at < text.length; at++) {
      const character = text[at]!;
      if (this.#depth === 0) {
        if (character === '{') [start, this.#firstLine, this.#depth] = [at, this.#line, 1];
        else if (character === '[' || character === ']') this.#inList = character === '[';
        else if (!/[\s,]/.test(character)) {
          const found = JSON.stringify(text.slice(at, at + 30));
          throw faultAt(this.#line, `expected a Wikidata entity in JSON, but found ${found}.`);
        }
      } else if (character === '"') at = this.#closingQuote(text, at);
      else if (character === '{') this.#depth++;
      else if (character === '}' && --this.#depth === 0) yield this.#finish(text.slice(start, at + 1));
    }
    if (this.#depth > 0) this.#unfinished += `${text.slice(start)}\n`;
    if (this.#unfinished.length > MAX_OBJECT_SIZE) {
      const limit = `${MAX_OBJECT_SIZE / 2 ** 20} MiB`;
      throw faultAt(this.#firstLine, `the entity that starts here is cut short or longer than ${limit}.`);
    }
  }

  #closingQuote(text: string, opening: number): number {
    for (let at = opening + 1; at < text.length; at++) {
      if (text[at] === '"') return at;
      if (text[at] === '\\') at++;
    }
    throw faultAt(this.#line, 'a string is cut short or lacks its closing quote.');
  }

  #finish(ending: string): FoundObject {
    const text = this.#unfinished + ending;
    this.#unfinished = '';
    try {
      return { json: parseJson(text) as object, line: this.#firstLine };
    } catch (error) {
      throw faultAt(
        this.#firstLine,
        `the entity that starts here is not valid JSON: ${(error as Error).message}`,
      );
    }
  }
}

/** The fast path, which every entity of an official dump takes. */
function wholeObject(line: string): object | undefined {
  const text = line.trim();
  if (!text.startsWith('{')) return undefined;
  try {
    return parseJson(text.endsWith(',') ? text.slice(0, -1) : text) as object;
  } catch {
    return undefined;
  }
}
