import * as fs from 'node:fs';
import { dirname, join } from 'node:path';
import { load } from 'js-yaml';
import { LAB, ORACLE } from '../support/needs.js';
import { execute, inFolder } from '../support/play.js';

type Content = string | { base64: string } | { link: string };

/** What a run did. The case's folder reads `$CASE`, and a backup's process id and time read `BACKUP`. */
export interface Observed {
  exit: number | null;
  /** Each host's non-zero PLAY RECAP counts. */
  recap?: Record<string, string>;
  /** Every path created or changed; null for one removed. */
  files?: Record<string, Content | null>;
  /** Every mode left different from before, or from 0644 and 0755. */
  modes?: Record<string, string>;
  stdout?: string;
}

export interface Case {
  about: string;
  /** The play command, which stands for `ansible-playbook` (the default), `ansible`, and so on. */
  command?: 'run' | 'adhoc' | 'inventory' | 'vault';
  argv: string[];
  env?: Record<string, string>;
  /** Lab scripts to run inside, outermost first, such as `["throwaway", "with-systemd"]`. */
  lab?: string[];
  /** Programs without which the case is skipped. With `ansible`, play uses the oracle's ansible-core and collections. */
  needs?: string[];
  /** Shell text run in the case's folder, inside the lab, before and after the command. `$LAB` is test/lab. */
  before?: string;
  after?: string;
  /** A path ending in / is a folder. */
  files?: Record<string, Content>;
  modes?: Record<string, string>;
  output_has?: string[];
  output_lacks?: string[];
  /** Record all of stdout and compare it exactly. */
  exact_stdout?: boolean;
  /** Written only by `npm run record`, from real Ansible. */
  expect?: Observed;
}

export const CASES = join(import.meta.dirname, 'playbooks');
/** Ansible's program for each command. */
export const PROGRAMS = {
  run: 'ansible-playbook',
  adhoc: 'ansible',
  inventory: 'ansible-inventory',
  vault: 'ansible-vault',
};
const BACKUP = /\.\d+\.\d{4}-\d\d-\d\d@\d\d:\d\d:\d\d~/g;

export function caseNames(): string[] {
  return fs
    .readdirSync(CASES)
    .filter((name) => name.endsWith('.yml'))
    .map((name) => name.slice(0, -'.yml'.length));
}

export function readCase(name: string): Case {
  return load(fs.readFileSync(join(CASES, `${name}.yml`), 'utf8')) as Case;
}

function layOut({ files = {}, modes = {} }: Case, root: string) {
  for (const [name, content] of Object.entries(files)) {
    const path = join(root, name);
    fs.mkdirSync(name.endsWith('/') ? path : dirname(path), { recursive: true });
    if (name.endsWith('/')) continue;
    if (typeof content === 'string') fs.writeFileSync(path, content);
    else if ('link' in content) fs.symlinkSync(content.link, path);
    else fs.writeFileSync(path, Buffer.from(content.base64, 'base64'));
  }
  for (const [name, mode] of Object.entries(modes)) fs.chmodSync(join(root, name), parseInt(mode, 8));
}

function portable(text: string, root: string) {
  return text.replaceAll(root, '$CASE').replace(BACKUP, '.BACKUP~');
}

function snapshot(root: string, folder = '', files = new Map<string, Content>(), modes = new Map<string, string>()) {
  for (const entry of fs.readdirSync(join(root, folder)).sort()) {
    const path = join(root, folder, entry);
    const stat = fs.lstatSync(path);
    const name = portable(folder + entry, root) + (stat.isDirectory() ? '/' : '');
    if (stat.isSymbolicLink()) {
      files.set(name, { link: portable(fs.readlinkSync(path), root) });
      continue;
    }
    modes.set(name, (stat.mode & 0o7777).toString(8).padStart(4, '0'));
    if (stat.isDirectory()) {
      files.set(name, 'folder');
      snapshot(root, `${folder}${entry}/`, files, modes);
    } else if (stat.isFile()) {
      if (!(stat.mode & 0o400)) fs.chmodSync(path, stat.mode | 0o400);
      const bytes = fs.readFileSync(path);
      const isText = Buffer.from(bytes.toString()).equals(bytes);
      files.set(name, isText ? portable(bytes.toString(), root) : { base64: bytes.toString('base64') });
    }
  }
  return { files, modes };
}

function readRecap(stdout: string) {
  const rows = stdout.includes('PLAY RECAP') ? stdout.slice(stdout.lastIndexOf('PLAY RECAP')) : '';
  return [...rows.matchAll(/^(\S+)\s+: (ok=\d+.*)$/gm)].map(([, host, counts]) => {
    return [host, counts!.match(/\w+=[1-9]\d*/g)?.join(' ') ?? ''];
  });
}

function inLab({ lab = [], before = '', after = '' }: Case, temp: string, command: string[]) {
  const wrappers = lab.flatMap((entry) => {
    const [script, ...flags] = entry.split(' ');
    return [join(LAB, script!), ...flags, ...(script === 'throwaway' ? ['--keep', temp] : [])];
  });
  if (!before && !after) return [...wrappers, ...command];
  return [
    ...wrappers,
    'bash',
    '-c',
    `LAB=${JSON.stringify(LAB)}\nset -e\n${before}\nset +e\n"$@"\ncode=$?\n${after}\nexit $code`,
    'case',
    ...command,
  ];
}

/** Runs a case in a fresh folder, with `runner` as the command. */
export function observe(testCase: Case, runner: string[]): Promise<{ observed: Observed; output: string }> {
  return inFolder({}, async (temp) => {
    const [root, home] = [join(temp, 'case'), join(temp, 'home')];
    for (const folder of [root, home]) fs.mkdirSync(folder);
    // Become users in a throwaway have to reach the case's folder.
    if (testCase.lab) fs.chmodSync(temp, 0o755);
    layOut(testCase, root);
    const before = snapshot(root);
    const env = {
      ...(testCase.lab?.includes('throwaway')
        ? {}
        : { HOME: home, ANSIBLE_REMOTE_TMP: join(home, 'remote'), ANSIBLE_ASYNC_DIR: join(home, 'async') }),
      PWD: root,
      LC_ALL: 'C.UTF-8',
      TZ: 'UTC',
      // These two only make real Ansible quicker.
      ANSIBLE_PIPELINING: '1',
      ANSIBLE_PYTHON_INTERPRETER: '/usr/bin/python3',
      ...(testCase.needs?.includes('ansible') ? { PLAY_PYTHON: join(ORACLE, 'bin/python3') } : {}),
      ...testCase.env,
    };
    const ran = await execute(inLab(testCase, temp, [...runner, ...testCase.argv]), { cwd: root, env });
    const after = snapshot(root);
    const parts = {
      recap: readRecap(ran.stdout),
      files: [...new Set([...after.files.keys(), ...before.files.keys()])]
        .filter((name) => JSON.stringify(after.files.get(name)) !== JSON.stringify(before.files.get(name)))
        .map((name) => [name, after.files.get(name) ?? null]),
      modes: [...after.modes].filter(([name, mode]) => {
        return mode !== (before.modes.get(name) ?? (name.endsWith('/') ? '0755' : '0644'));
      }),
    };
    const observed: Observed = { exit: ran.code };
    for (const [part, entries] of Object.entries(parts)) {
      if (entries.length > 0) Object.assign(observed, { [part]: Object.fromEntries(entries) });
    }
    if (testCase.exact_stdout) observed.stdout = portable(ran.stdout, root);
    return { observed, output: portable(ran.output, root) };
  });
}
