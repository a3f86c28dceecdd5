import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Capture } from '../../engine/host/capture.js';
import { Unreachable } from '../../engine/host/host.js';
import { MarkedStream, newMarker } from '../../engine/host/markers.js';
import { parseIntroduction } from '../../engine/host/prelude.js';
import { checksumRead, GROUP, LSTAT, READ_FILE, READ_LINK, USER, WHICH } from '../../engine/host/reads.js';

function reply(bytes: Buffer | string, rc = 0) {
  const capture = new Capture(() => {});
  capture.add('stdout', Buffer.from(bytes));
  return capture.toOutput(rc);
}

test('sections come out whole, however the stream is cut and whatever they imitate', () => {
  const markers = [newMarker(), newMarker(), newMarker()];
  const content = (own: string) => {
    const imitations = [
      ...markers.filter((marker) => marker !== own).map((marker) => `${marker} 0\n`),
      `${own.slice(0, -1)}\n`,
      '%',
    ];
    const piece = fc.oneof(
      fc.uint8Array({ maxLength: 50 }),
      fc.constantFrom(...imitations.map((text) => Buffer.from(text))),
    );
    return fc.array(piece, { maxLength: 5 }).map((pieces) => Buffer.concat(pieces));
  };
  const sizes = fc.array(fc.integer({ min: 1, max: 60 }), { minLength: 1 });
  const property = fc.property(fc.tuple(...markers.map(content)), sizes, (contents, cuts) => {
    const stream = new MarkedStream();
    const found: [Buffer, string][] = [];
    for (const marker of markers) {
      const chunks: Buffer[] = [];
      stream.expect({
        marker,
        onData: (chunk) => chunks.push(chunk),
        onEnd: (rc) => found.push([Buffer.concat(chunks), rc]),
      });
    }
    const whole = Buffer.concat(
      contents.flatMap((bytes, index) => [bytes, Buffer.from(`${markers[index]} ${index}\n`)]),
    );
    for (let at = 0, turn = 0; at < whole.length;) stream.push(whole.subarray(at, (at += cuts[turn++ % cuts.length]!)));
    expect(found).toEqual(contents.map((bytes, index) => [bytes, String(index)]));
  });
  fc.assert(property, { numRuns: 500 });
});

test('a marker whose line never ends is not waited for', () => {
  const [stream, marker] = [new MarkedStream(), newMarker()];
  let trailer;
  stream.expect({ marker, onData: () => {}, onEnd: (text) => (trailer = text) });
  stream.push(Buffer.from(marker + 'x'.repeat(100)));
  expect(trailer).toBe('x'.repeat(32));
});

test('any reply to a read gives an answer for each key, or a request to ask them singly', () => {
  const pieces = [
    'y',
    'n',
    'd',
    'f',
    '\n',
    '\0',
    ':',
    '0',
    '81a4:',
    '\n==> a <==\n',
    'name: ',
    'a'.repeat(40),
    '__proto__',
    'é',
  ];
  const text = fc.array(fc.constantFrom(...pieces), { maxLength: 40 }).map((parts) => parts.join(''));
  const read = fc.constantFrom(LSTAT, READ_FILE, READ_LINK, checksumRead('sha1'), USER, GROUP, WHICH);
  const keys = fc.subarray(['a', '0', '__proto__'], { minLength: 1 });
  const property = fc.property(read, text, keys, fc.constantFrom(0, 1), (kind, output, asked, rc) => {
    const answers = kind.parse(reply(output, rc), asked);
    if (answers || asked.length === 1) expect(answers).toHaveLength(asked.length);
    expect(() => parseIntroduction(output)).toThrow(Unreachable);
  });
  fc.assert(property, { numRuns: 2000 });
});

// No BSD host runs here, so these replies are written from the manuals of stat(1) and dscacheutil(1).
test('replies in the formats of BSD and macOS are understood', () => {
  const stat = 'y\n81a4:501:20:12:1152921500312:16777230:1:8:4096:1.500000000:2.000000000:3.000000000:0:me:20\n';
  expect(LSTAT.parse(reply(stat), ['a'])).toMatchObject([
    { type: 'file', mode: 0o644, owner: 'me', group: undefined, atime: 1.5 },
  ]);
  const user = 'name: me\npassword: ********\nuid: 501\ngid: 20\ndir: /Users/me\nshell: /bin/zsh\ngecos: M: E\n\n';
  expect(USER.parse(reply(user), ['501', 'you'])).toEqual([
    { name: 'me', uid: 501, gid: 20, comment: 'M: E', home: '/Users/me', shell: '/bin/zsh' },
    undefined,
  ]);
  const group = 'name: admin\npassword: *\ngid: 80\nusers: root me \n\n';
  expect(GROUP.parse(reply(group), ['admin'])).toEqual([{ name: 'admin', gid: 80, members: ['root', 'me'] }]);
});
