import { hash, X509Certificate } from 'node:crypto';
import { toDict } from '../../values/convert.js';
import { PlayError } from '../../values/errors.js';
import type { Value } from '../../values/model.js';
import { requireText } from '../../values/python-strings.js';
import { integer } from '../../values/python.js';
import { defineFilter } from '../library.js';
import { parseAddress } from './addresses/network.js';

const LONG_NAMES = new Map(
  Object.entries({
    C: 'countryName',
    CN: 'commonName',
    DC: 'domainComponent',
    L: 'localityName',
    O: 'organizationName',
    OU: 'organizationalUnitName',
    ST: 'stateOrProvinceName',
  }),
);
const KEY_TYPES = new Map(Object.entries({ rsa: 'RSA', dsa: 'DSA', ec: 'ECC', ed25519: 'Ed25519', ed448: 'Ed448' }));
const DIGESTS = ['md5', 'sha1', 'sha224', 'sha256', 'sha384', 'sha512'];

function read(pem: string): X509Certificate {
  try {
    return new X509Certificate(pem);
  } catch {
    throw new PlayError('the text is not a certificate in PEM form');
  }
}

function nameParts(name = ''): [string, string][] {
  return Array.from(name.matchAll(/^([^=\n]+)=(.*)$/gm), ([, key = '', value = '']) => [
    LONG_NAMES.get(key) ?? key,
    value.replace(/\\(\W)/g, '$1'),
  ]);
}

/** Node puts a name in JSON's quotes if it holds a comma or another awkward character. */
function alternativeNames(names: string): string[] {
  return Array.from(names.matchAll(/(\w[^:]*):("(?:[^"\\]|\\.)*"|[^,]*)/g), ([, kind, name = '']) => {
    if (kind === 'IP Address') return `IP:${parseAddress(name)?.text() ?? name}`;
    return `${kind}:${name.startsWith('"') ? (JSON.parse(name) as string) : name}`;
  });
}

function compactTime(time: string): string {
  return new Date(time).toISOString().replace(/[-:T]|\.\d+/g, '');
}

function describe(certificate: X509Certificate, now: number): Value {
  const { publicKey, subjectAltName, raw } = certificate;
  const [subject, issuer] = [nameParts(certificate.subject), nameParts(certificate.issuer)];
  return toDict({
    subject: new Map(subject),
    subject_ordered: subject,
    issuer: new Map(issuer),
    issuer_ordered: issuer,
    subject_alt_name: subjectAltName ? alternativeNames(subjectAltName) : null,
    not_before: compactTime(certificate.validFrom),
    not_after: compactTime(certificate.validTo),
    expired: Date.parse(certificate.validTo) < now,
    public_key: publicKey.export({ type: 'spki', format: 'pem' }).toString(),
    public_key_type: KEY_TYPES.get(publicKey.asymmetricKeyType ?? '') ?? 'unknown',
    serial_number: integer(BigInt(`0x${certificate.serialNumber.replace('-', '')}`)),
    fingerprints: new Map(DIGESTS.map((name) => [name, hash(name, raw).replace(/..(?!$)/g, '$&:')])),
  });
}

export const CERTIFICATE_FILTERS = {
  'community.crypto.x509_certificate_info': defineFilter({
    summary: "A certificate's names, dates, public key, serial number and fingerprints.",
    run: (value, _, evaluation) => describe(read(requireText(value)), evaluation.once(Date.now)),
  }),
};
