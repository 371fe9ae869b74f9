/** Some properties are named by a verb, and "founded by of SpaceX" will not do. */
export function asVerb(label: string): string | undefined {
  if (/^(has|shares|contains|replaces|follows|depicts|uses|plays|connects)\b/.test(label)) return label;
  if (label === 'located in the administrative territorial entity') return 'is located in';
  return / (of|by|with|in|to|from|for|at|on|after|as)$/.test(label) ? `is ${label}` : undefined;
}

/** "is not member of", "does not share border with". */
export const denied = (verb: string): string =>
  verb.startsWith('is ')
    ? verb.replace('is', 'is not')
    : `does not ${verb.replace(/^has\b/, 'haves').replace(/s\b/, '')}`;
