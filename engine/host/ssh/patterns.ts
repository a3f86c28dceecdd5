import { regexSource } from '../../support/regex-source.js';

/** OpenSSH's patterns know only `*` and `?`; brackets are literal, as in `[host]:2222`. */
export function patternRegex(pattern: string): RegExp {
  const parts = pattern.split(/\*+/).map((part) => part.split('?').map(regexSource).join('.'));
  return new RegExp(`^${parts.join('.*')}$`);
}

/** Whether some pattern matches, and none of those that start with `!`. */
export function patternMatcher(patterns: readonly string[]): (name: string) => boolean {
  const wanted = patterns.filter((pattern) => !pattern.startsWith('!')).map(patternRegex);
  const barred = patterns.filter((pattern) => pattern.startsWith('!')).map((pattern) => patternRegex(pattern.slice(1)));
  return (name) => wanted.some((regex) => regex.test(name)) && !barred.some((regex) => regex.test(name));
}
