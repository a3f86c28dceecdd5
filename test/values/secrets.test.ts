import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Secrets } from '../../engine/values/secrets.js';
import { StringSet } from '../../engine/values/string-set.js';

test('a set of strings is replaced as a search for each would replace it', () => {
  const text = (minLength: number, maxLength: number) =>
    fc.string({ unit: fc.constantFrom('a', 'b', '日'), minLength, maxLength, size: 'max' });
  fc.assert(
    fc.property(fc.array(text(3, 5), { minLength: 1 }), text(0, 200), (members, subject) => {
      const set = new StringSet(3);
      for (const member of members) set.add(member);
      const longestFirst = new RegExp(members.toSorted((a, b) => b.length - a.length).join('|'), 'g');
      expect(set.replace(subject, '*')).toBe(subject.replace(longestFirst, '*'));
    }),
  );
});

test('thousands of alike secrets are masked as they arrive, and in a large output', () => {
  const secrets = new Secrets();
  const all = Array.from({ length: 20_000 }, (_, index) => `password-${index}`);
  const shown = all.map((secret) => (secrets.add(secret), secrets.mask(`<${secret}>`)));
  expect(new Set(shown)).toEqual(new Set(['<********>']));
  const filler = 'password-x '.repeat(40);
  expect(secrets.mask(all.join(filler)) === all.map(() => '********').join(filler)).toBe(true);
});
