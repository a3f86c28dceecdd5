import { randomBytes } from 'node:crypto';
import { buffer } from 'node:stream/consumers';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { editedInput } from '../../../engine/module/files/content.js';

test('an edit of a large file gives the edited bytes, wherever it lies', () => {
  const place = fc.oneof(fc.constantFrom(0, 4096, 409_600), fc.nat(409_600));
  const files = fc.constantFrom(randomBytes(409_600), Buffer.alloc(409_600));
  return fc.assert(
    fc.asyncProperty(files, place, fc.nat(9000), fc.nat(9000), async (old, at, removed, added) => {
      const next = Buffer.concat([old.subarray(0, at), Buffer.alloc(added), old.subarray(at + removed)]);
      const input = editedInput(old, next);
      expect(input.size).toBe(next.length);
      expect((await buffer(input.open())).equals(next)).toBe(true);
    }),
  );
});
