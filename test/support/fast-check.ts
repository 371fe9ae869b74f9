import fc from 'fast-check';

/** Seeded, so that a failure can be repeated. */
export const check = (property, numRuns = 200) => fc.assert(property, { seed: 2027, numRuns });

/** Text made of what tends to break quoting, offsets and escapes. */
export const awkwardText = fc
  .array(
    fc.oneof(
      fc.constantFrom(
        '"',
        "'",
        '\\',
        '\\u0022',
        '\\U00000022',
        '\n',
        '\r',
        '\t',
        '}',
        '{',
        ')',
        '#',
        '<num>',
        ' ',
        '🚀',
        'é',
        '-1.5',
      ),
      fc.string({ unit: 'grapheme', maxLength: 4 }),
    ),
    { maxLength: 10 },
  )
  .map((parts) => parts.join(''));
