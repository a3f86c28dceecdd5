import { createHmac } from 'node:crypto';

/** A host's name as a known_hosts file hides it. */
export function hashedName(name: string, salt: Buffer): string {
  return `|1|${salt.toString('base64')}|${createHmac('sha1', salt).update(name).digest('base64')}`;
}
