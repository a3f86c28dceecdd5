import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { homedir } from 'node:os';
import { delimiter, join } from 'node:path';
import { ROOT } from './play.js';

/** Where `test/lab/install` puts what it takes from conda-forge. */
const CACHE = join(process.env.XDG_CACHE_HOME ?? join(homedir(), '.cache'), 'play');
export const ORACLE = join(CACHE, 'oracle');
const TOOLS = join(CACHE, 'test-tools');
export const LAB = join(ROOT, 'test/lab');

const searchPath = new Set([...process.env.PATH!.split(delimiter), '/usr/sbin', '/sbin', join(TOOLS, 'bin')]);
process.env.PATH = [...searchPath].join(delimiter);

let canIsolate: boolean | undefined;

function isPresent(need: string): boolean {
  if (need === 'throwaway') return (canIsolate ??= spawnSync(join(LAB, 'throwaway'), ['true']).status === 0);
  if (need === 'ansible') return existsSync(join(ORACLE, 'bin/ansible-playbook'));
  return need.startsWith('/') ? existsSync(need) : [...searchPath].some((folder) => existsSync(join(folder, need)));
}

/**
 * For `skipIf`: whether a program, `ansible` (the oracle) or `throwaway` (root and namespaces) is missing.
 * Under CI that is a failure.
 */
export function lacks(...needs: string[]): boolean {
  const missing = needs.filter((need) => !isPresent(need));
  if (missing.length === 0) return false;
  if (process.env.CI === 'true') throw new Error(`These tests need ${missing.join(', ')}: see test/lab/install.`);
  console.warn(`SKIPPING tests that need ${missing.join(', ')}: see test/lab/install.`);
  return true;
}
