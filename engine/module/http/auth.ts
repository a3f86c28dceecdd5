import { randomBytes } from 'node:crypto';
import { digest } from '../files/index.js';
import { basicAuth, type Login } from '../../support/http-login.js';

/** The Authorization header that meets a WWW-Authenticate header, if it asks for Basic or Digest (RFC 7616). */
export function answer(challenge: string, login: Login, method: string, uri: string): string | undefined {
  if (!/\bdigest /i.test(challenge)) return /\bbasic\b/i.test(challenge) ? basicAuth(login) : undefined;
  const field = (name: string): string | undefined => {
    const found = new RegExp(`\\b${name}=(?:"([^"]*)"|([^\\s,]+))`, 'i').exec(challenge);
    return found?.[1] ?? found?.[2];
  };
  const [realm, nonce, opaque, algorithm = 'MD5'] = ['realm', 'nonce', 'opaque', 'algorithm'].map(field);
  const hash = (...parts: unknown[]): string => digest(parts.join(':'), /^sha-256/i.test(algorithm) ? 'sha256' : 'md5');
  const [cnonce, nc] = [randomBytes(8).toString('hex'), '00000001'];
  const counted = field('qop') ? [nc, cnonce, 'auth'] : [];
  const response = hash(hash(login.user, realm, login.password), nonce, ...counted, hash(method, uri));
  const quoted = Object.entries({ username: login.user, realm, nonce, uri, response, opaque }).flatMap(
    ([name, value]) => {
      return value === undefined ? [] : [`${name}=${JSON.stringify(value)}`];
    },
  );
  const extra = counted.length > 0 ? ['qop=auth', `nc=${nc}`, `cnonce="${cnonce}"`] : [];
  return `Digest ${[...quoted, `algorithm=${algorithm}`, ...extra].join(', ')}`;
}
