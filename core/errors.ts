/** A fault in what the user gave. Its message is shown as it stands, with no stack. */
export class InputError extends Error {
  override name = 'InputError';
}
