import { unescape } from 'node:querystring';

export interface Login {
  readonly user: string;
  readonly password: string;
}

/** The login that is written in a URL. */
export function loginOf({ username, password }: URL): Login | undefined {
  return username ? { user: unescape(username), password: unescape(password) } : undefined;
}

/** Text with the login taken out of every URL in it. */
export function withoutLogin(text: string): string {
  return text.replace(/(?<=:\/\/)[^/\s]+@/g, '');
}

/** The value of an Authorization header, from a login or from `user:password`. */
export function basicAuth(login: Login | string): string {
  return `Basic ${Buffer.from(typeof login === 'string' ? login : `${login.user}:${login.password}`).toString('base64')}`;
}

/** The login that the text of a .netrc file holds for a machine. */
export function netrcLogin(netrc: string, machine: string): Login | undefined {
  const words = (netrc.replace(/^\s*#.*/gm, '').match(/"[^"]*"|\S+/g) ?? []).map((word) =>
    word.replace(/^"(.*)"$/, '$1'),
  );
  const entries = new Map<string, Map<string, string>>();
  let entry = new Map<string, string>();
  for (let at = 0; at < words.length; at++) {
    const word = words[at] ?? '';
    if (word === 'machine' || word === 'default')
      entries.set(word === 'machine' ? (words[++at] ?? '') : '', (entry = new Map()));
    else entry.set(word, words[++at] ?? '');
  }
  const found = entries.get(machine) ?? entries.get('');
  const [user, password] = [found?.get('login'), found?.get('password')];
  return user && password ? { user, password } : undefined;
}
