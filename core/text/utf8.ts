import { InputError } from '../errors.ts';

export function utf8Text(bytes: Uint8Array): string {
  try {
    return new TextDecoder('utf-8', { fatal: true }).decode(bytes);
  } catch (cause) {
    throw new InputError('it is not UTF-8 text; unpack it, or save it as UTF-8', { cause });
  }
}
