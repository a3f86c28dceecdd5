import { execFile } from 'node:child_process';
import { existsSync, readdirSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { promisify } from 'node:util';
import { Limiter } from '../../support/limiter.js';
import { remember } from '../../support/maps.js';
import { expandHome } from '../../values/local-files.js';
import { splitWords } from '../../values/words.js';
import { parseArguments } from './arguments.js';
import { sshFailure } from './failure.js';
import { readIfPossible } from './files.js';
import { isPlainSetting, splitSetting, SshOptions } from './options.js';
import { patternMatcher, patternRegex } from './patterns.js';

const DEEPEST_INCLUDE = 16;
const MOST_QUERIES = 8;

interface Section {
  readonly matches: (host: string) => boolean;
  readonly settings: [name: string, value: string][];
}

/** Finds a host's settings. Plain `Host` sections are read here; anything more costs one run of `ssh -G`. */
export class SshConfig {
  private readonly files = new Map<string, Section[]>();
  private readonly includes = new Map<string, string[]>();
  private readonly queries = new Limiter(MOST_QUERIES);

  async optionsFor(host: string, args: readonly string[]): Promise<SshOptions> {
    return this.read(host, args) ?? this.queries.run(() => askSsh(host, args));
  }

  private read(host: string, args: readonly string[]): SshOptions | undefined {
    const { lines, configFile, isComplete } = parseArguments(args);
    const options = new SshOptions(host, true);
    const userFolder = expandHome('~/.ssh');
    if (!isComplete || !this.apply(lines.map(splitSetting), options, userFolder, 0)) return undefined;
    if (configFile === 'none') return options;
    if (configFile !== undefined && !existsSync(configFile)) return undefined;
    const isPlain =
      this.applyFile(configFile ?? join(userFolder, 'config'), options, userFolder, 0) &&
      (configFile !== undefined || this.applyFile('/etc/ssh/ssh_config', options, '/etc/ssh', 0));
    return isPlain ? options : undefined;
  }

  private applyFile(path: string, options: SshOptions, folder: string, depth: number): boolean {
    return remember(this.files, path, () => readSections(path))
      .filter(({ matches }) => matches(options.alias))
      .every(({ settings }) => this.apply(settings, options, folder, depth));
  }

  private apply(settings: Section['settings'], options: SshOptions, folder: string, depth: number): boolean {
    return settings.every(([name, value]) => {
      if (name !== 'include') {
        options.add(name, value);
        return isPlainSetting(name);
      }
      if (depth >= DEEPEST_INCLUDE || /[%$[]|[*?].*\//.test(value)) return false;
      const paths = remember(this.includes, `${folder} ${value}`, () => includedFiles(value, folder));
      return paths.every((path) => this.applyFile(path, options, folder, depth + 1));
    });
  }
}

function readSections(path: string): Section[] {
  const sections: Section[] = [{ matches: () => true, settings: [] }];
  for (const line of readIfPossible(path)?.split('\n') ?? []) {
    const [name, value] = splitSetting(line);
    if (name === '' || name.startsWith('#')) continue;
    if (name === 'host')
      sections.push({ matches: patternMatcher(splitWords(value, { comments: true })), settings: [] });
    else if (name === 'match') sections.push({ matches: () => true, settings: [[name, value]] });
    else sections.at(-1)!.settings.push([name, value]);
  }
  return sections;
}

function includedFiles(value: string, folder: string): string[] {
  return splitWords(value, { comments: true }).flatMap((word) => {
    const pattern = resolve(folder, expandHome(word));
    if (!/[*?]/.test(pattern)) return [pattern];
    const [parent, regex] = [dirname(pattern), patternRegex(basename(pattern))];
    const names = existsSync(parent) ? readdirSync(parent) : [];
    return names
      .filter((name) => !name.startsWith('.') && regex.test(name))
      .sort()
      .map((name) => join(parent, name));
  });
}

async function askSsh(host: string, args: readonly string[]): Promise<SshOptions> {
  const { stdout } = await promisify(execFile)('ssh', ['-G', '-T', ...args, '--', host]).catch(
    (error: NodeJS.ErrnoException & { stderr?: string }) => {
      if (error.code !== 'ENOENT') throw sshFailure(error.stderr?.trim() || error.message);
      throw sshFailure('these SSH settings need the ssh program, which was not found.', 'Install the OpenSSH client.');
    },
  );
  const options = new SshOptions(host, false);
  for (const line of stdout.split('\n')) options.add(...splitSetting(line));
  return options;
}
