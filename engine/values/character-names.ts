import type * as Names from 'unicode-name';

/** No later character has a name. */
const LAST_NAMED = 0xe01ef;

let codes: Map<string, number> | undefined;

function readNames(): Map<string, number> {
  // Required, not imported: patterns and string literals are read synchronously, and the table is large.
  const { unicodeAliases, unicodeBaseName } = require('unicode-name') as typeof Names;
  const table = new Map<string, number>();
  for (let code = 0; code <= LAST_NAMED; code++) {
    if (/[\p{Cn}\p{Co}\p{Cs}]/u.test(String.fromCodePoint(code))) continue;
    for (const name of [unicodeBaseName(code), ...Object.values(unicodeAliases(code) ?? {}).flat()]) {
      if (name) table.set(name, code);
    }
  }
  return table;
}

/** The code point that `\N{name}` stands for: a Unicode name or alias, in any case. */
export function codeOfName(name: string): number | undefined {
  return (codes ??= readNames()).get(name.toUpperCase());
}
