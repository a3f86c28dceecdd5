import { getHashes, hash } from 'node:crypto';
import { toBytes } from '../../values/bytes.js';
import { PlayError } from '../../values/errors.js';
import type { Value } from '../../values/model.js';
import { toText } from '../../values/python.js';
import { defineFilter } from '../library.js';

/** The namespace that Ansible makes its UUIDs in. */
const USUAL_NAMESPACE = '361E6D51-FAEC-444A-9079-341386DA8E2E';
const OPENSSL_NAMES = new Map([
  ['blake2b', 'blake2b512'],
  ['blake2s', 'blake2s256'],
]);

function digest(value: Value, name: string): string {
  const algorithm = OPENSSL_NAMES.get(name) ?? name.toLowerCase().replace('_', '-');
  if (!getHashes().includes(algorithm)) throw new PlayError(`unsupported hash type ${name}`);
  return hash(algorithm, toBytes(toText(value)));
}

const sha1 = defineFilter({ summary: 'The SHA-1 digest of text.', run: (value) => digest(value, 'sha1') });

export const HASH_FILTERS = {
  sha1,
  checksum: sha1,
  md5: defineFilter({ summary: 'The MD5 digest of text.', run: (value) => digest(value, 'md5') }),
  hash: defineFilter({
    summary: 'The digest of text by a named algorithm, SHA-1 if none is named.',
    parameters: ['hashtype?'],
    run: (value, [name = 'sha1']) => digest(value, toText(name)),
  }),
  to_uuid: defineFilter({
    summary: 'A UUID that is always the same for the same text.',
    parameters: ['namespace?'],
    run(value, [namespace = USUAL_NAMESPACE]) {
      const digits = toText(namespace).replace(/^urn:uuid:|[-{}]/g, '');
      if (!/^[\da-f]{32}$/i.test(digits)) throw new PlayError(`the namespace '${toText(namespace)}' is not a UUID`);
      const bytes = hash('sha1', Buffer.concat([Buffer.from(digits, 'hex'), toBytes(toText(value))]), 'buffer');
      bytes[6] = (bytes[6]! & 0x0f) | 0x50;
      bytes[8] = (bytes[8]! & 0x3f) | 0x80;
      return bytes.toString('hex', 0, 16).replace(/^(.{8})(.{4})(.{4})(.{4})/, '$1-$2-$3-$4-');
    },
  }),
};
