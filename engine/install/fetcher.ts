import { hash } from 'node:crypto';
import { createWriteStream, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { setTimeout as sleep } from 'node:timers/promises';
import { type Dispatcher, fetch, type RequestInit, type Response } from 'undici';
import { httpAgent } from '../support/http-agent.js';
import { basicAuth, loginOf, withoutLogin } from '../support/http-login.js';
import { remember } from '../support/maps.js';
import { runProgram } from '../support/run-program.js';
import { messageOf, PlayError } from '../values/errors.js';
import { expandHome, statOf } from '../values/local-files.js';
import { openScratch } from '../values/scratch.js';
import { unpack } from './archive.js';
import { isUrl } from './requirements.js';

const TIMEOUT_MS = 60_000;
const BUSY = [429, 502, 503, 504, 520];
const MOST_TRIES = 6;

export interface Access {
  /** The `Authorization` header. It is not passed on when a server redirects to another. */
  readonly authorization?: string;
  readonly ignoreCerts?: boolean;
}

/** Galaxy answers 429 or 520 to a client that asks too fast, and its gateway fails now and then. */
async function fetchPatiently(address: string, options: RequestInit): Promise<Response> {
  for (let tries = 1; ; tries++) {
    const response = await fetch(address, options);
    if (!BUSY.includes(response.status) || tries === MOST_TRIES) return response;
    await response.body?.cancel();
    await sleep(Math.min(Number(response.headers.get('retry-after')) * 1000 || 250 * 2 ** tries, TIMEOUT_MS));
  }
}

/** Brings sources into a scratch folder, which `close` removes. */
export class Fetcher {
  private readonly scratch = openScratch('play-install-');
  private readonly agents = new Map<boolean, Dispatcher>();
  private made = 0;

  constructor(private readonly ignoreCerts: boolean) {}

  /** `undefined` if the server has no such thing. */
  async get(address: string, access: Access = {}): Promise<Response | undefined> {
    const shown = withoutLogin(address);
    try {
      const login = loginOf(new URL(address));
      const authorization = login ? basicAuth(login) : access.authorization;
      const ignoreCerts = this.ignoreCerts || access.ignoreCerts === true;
      const dispatcher = remember(this.agents, ignoreCerts, () =>
        httpAgent({ timeout: TIMEOUT_MS, rejectUnauthorized: !ignoreCerts }),
      );
      const response = await fetchPatiently(shown, { dispatcher, headers: authorization ? { authorization } : {} });
      if (response.ok) return response;
      await response.body?.cancel();
      if (response.status === 404) return undefined;
      throw new Error(`HTTP ${response.status} ${response.statusText}`);
    } catch (error) {
      throw new PlayError(`Could not fetch ${shown}: ${messageOf((error as Error).cause ?? error)}.`);
    }
  }

  /** The folder that an archive at a path or an address unpacks to. */
  async archive(source: string, { sha256, ...access }: Access & { sha256?: string } = {}): Promise<string> {
    const shown = withoutLogin(source);
    const file = isUrl(source) ? await this.download(source, access) : expandHome(source.replace(/^file:\/\//, ''));
    if (!statOf(file)) throw new PlayError(`There is nothing at ${shown}.`);
    if (sha256 && hash('sha256', readFileSync(file)) !== sha256)
      throw new PlayError(`${shown} does not have the checksum that the server gave for it.`);
    const folder = this.newPath();
    unpack(file, folder, shown);
    return folder;
  }

  /** A folder with the files of a git repository at a branch, tag or commit. */
  async repository(address: string, version = 'HEAD'): Promise<string> {
    if (version.startsWith('-')) throw new PlayError(`'${version}' is not a branch, a tag or a commit.`);
    const [clone, file, folder, shown] = [this.newPath(), this.newPath(), this.newPath(), withoutLogin(address)];
    // A login in the address reaches git by its environment, so no command line shows it.
    const login = { GIT_CONFIG_COUNT: '1', GIT_CONFIG_KEY_0: `url.${address}.insteadOf`, GIT_CONFIG_VALUE_0: shown };
    const env = { ...(shown !== address && login), ...(this.ignoreCerts && { GIT_SSL_NO_VERIFY: '1' }) };
    const git = async (failure: string, ...args: string[]): Promise<void> => {
      const { rc, stderr } = await runProgram(['git', ...args], { env });
      if (rc === 127) throw new PlayError(`Installing from ${shown} needs git.`, { hint: 'Install git.' });
      if (rc !== 0) throw new PlayError(`${failure}: ${withoutLogin(stderr.trim())}`);
    };
    await git(`Could not clone ${shown}`, 'clone', '--quiet', '--bare', '--', expandHome(shown), clone);
    await git(
      `${shown} has no version '${version}'`,
      `--git-dir=${clone}`,
      'archive',
      '--format=tar',
      '-o',
      file,
      version,
    );
    unpack(file, folder, shown);
    return folder;
  }

  async close(): Promise<void> {
    await Promise.all([this.scratch.remove(), ...[...this.agents.values()].map((agent) => agent.destroy())]);
  }

  private newPath(): string {
    return join(this.scratch.path, `${++this.made}`);
  }

  private async download(address: string, access: Access): Promise<string> {
    const [body, file] = [(await this.get(address, access))?.body, this.newPath()];
    if (!body) return file;
    await pipeline(body, createWriteStream(file)).catch((error: unknown) => {
      throw new PlayError(`Could not fetch all of ${withoutLogin(address)}: ${messageOf(error)}.`);
    });
    return file;
  }
}
