import { STATUS_CODES } from 'node:http';
import type { Host, Input, Script } from '../index.js';
import { addTo } from '../../support/maps.js';
import type { Connection, Headers } from './args.js';

export type Body = { readonly input: Input } | { readonly hostFile: string };

/** One request, with no redirect followed and no challenge answered. */
export interface Exchange {
  readonly url: URL;
  /** The path and query to ask for. */
  readonly target: string;
  readonly method: string;
  readonly headers: Headers;
  readonly body: Body | undefined;
  /** A file on the host that takes the reply's body, which is then never held in memory. */
  readonly saveTo: string | undefined;
  readonly proxy: URL | undefined;
  /** For curl: a command that must succeed first, as in `Surroundings`. */
  readonly proof?: Script;
  readonly options: Connection & { readonly timeout: number };
}

export interface Reply {
  /** Absent for a scheme that has none, such as `file:`. */
  readonly status: number | null;
  readonly reason: string;
  /** By lower-case name. */
  readonly headers: ReadonlyMap<string, readonly string[]>;
  readonly body: Buffer;
}

export type Agent = (host: Host, exchange: Exchange) => Promise<Reply>;

/** The path and query of `url`. Where `written` needs no escapes they stay as written, `..` and all. */
export function targetOf(url: URL, written = ''): string {
  return /^https?:\/\/[^/?#\\]+(\/[!"$-~]*)(?:#|$)/i.exec(written)?.[1] ?? url.pathname + url.search;
}

export function header(reply: Reply, name: string): string | undefined {
  return reply.headers.get(name)?.join(', ');
}

/** Reads the last of the replies whose heads a program printed: proxies and `100 Continue` add others. */
export function parseHead(text: string, body: Buffer): Reply {
  let [status, reason] = [null as number | null, ''];
  const headers = new Map<string, string[]>();
  for (const line of text.split('\n').map((padded) => padded.trim())) {
    const [, code, phrase] = /^HTTP\/\S+ (\d+) ?(.*)/.exec(line) ?? [];
    const [, name, value = ''] = /^([^\s:]+):\s*(.*)/.exec(line) ?? [];
    if (code) {
      [status, reason] = [Number(code), phrase || (STATUS_CODES[code] ?? '')];
      headers.clear();
    } else if (name && status) {
      addTo(headers, name.toLowerCase(), value);
    }
  }
  return { status, reason, headers, body };
}

/** Shell text that makes `$work` and moves the settings, which may hold passwords, into a private file there. */
export const WITH_SETTINGS = `work=$(mktemp -d "\${TMPDIR:-/tmp}/play.XXXXXX") || exit
trap 'rm -rf "$work"' EXIT; trap 'exit 143' HUP INT TERM
printf %s "$PLAY_SETTINGS" >"$work/settings"
unset PLAY_SETTINGS http_proxy https_proxy ftp_proxy all_proxy no_proxy HTTPS_PROXY FTP_PROXY ALL_PROXY NO_PROXY`;
