import { spawn } from 'node:child_process';
import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join, resolve } from 'node:path';

export const ROOT = resolve(import.meta.dirname, '../..');
export const PLAY = [process.execPath, join(ROOT, 'dist/play.js')];

export interface Ran {
  code: number | null;
  stdout: string;
  stderr: string;
  output: string;
}

export interface RunOptions {
  cwd?: string;
  env?: NodeJS.ProcessEnv;
  stdin?: string;
}

/** Runs a program with none of the developer's Ansible settings. */
export function execute([program, ...args]: string[], { cwd, env, stdin }: RunOptions = {}): Promise<Ran> {
  const inherited = Object.entries(process.env).filter(([name]) => !/^(ANSIBLE_|FORCE_COLOR)/.test(name));
  const child = spawn(program!, args, { cwd, env: { ...Object.fromEntries(inherited), NO_COLOR: '1', ...env } });
  child.stdin.on('error', () => {}).end(stdin);
  let [stdout, stderr] = ['', ''];
  child.stdout.setEncoding('utf8').on('data', (text) => (stdout += text));
  child.stderr.setEncoding('utf8').on('data', (text) => (stderr += text));
  return new Promise((done, fail) => {
    child.on('error', fail).on('close', (code) => done({ code, stdout, stderr, output: stdout + stderr }));
  });
}

/** Runs the built command line. */
export function play(args: string[], options?: RunOptions): Promise<Ran> {
  return execute([...PLAY, ...args], options);
}

/** Gives `use` a new folder that holds `files`, and removes it afterwards. A file that starts with `#!` is executable. */
export async function inFolder<T>(
  files: Record<string, string | Buffer>,
  use: (folder: string) => T | Promise<T>,
): Promise<T> {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), 'play-test-')));
  try {
    for (const [name, content] of Object.entries(files)) {
      mkdirSync(dirname(join(folder, name)), { recursive: true });
      writeFileSync(join(folder, name), content, { mode: content.toString().startsWith('#!') ? 0o755 : 0o644 });
    }
    return await use(folder);
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}
