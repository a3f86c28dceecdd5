import { accessSync, constants, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { EXIT, PlayError, type Warn } from '../values/errors.js';
import { type IniSection, parseIni } from '../values/ini.js';
import { isFolder } from '../values/local-files.js';
import { decodeText } from '../values/text.js';
import type { Position } from '../values/source.js';
import { expandPath, type Surroundings } from './kinds.js';

export interface ConfigEntry {
  readonly text: string;
  readonly position: Position;
}

function isReadable(path: string): boolean {
  try {
    accessSync(path, constants.R_OK);
    return true;
  } catch {
    return false;
  }
}

/** The first of `ANSIBLE_CONFIG`, `./ansible.cfg`, `~/.ansible.cfg` and `/etc/ansible/ansible.cfg` that exists. */
export function findConfigFile(around: Surroundings, warn: Warn): string | undefined {
  const { cwd, env } = around;
  if (env['ANSIBLE_CONFIG']) {
    const named = expandPath(env['ANSIBLE_CONFIG'], around);
    const path = isFolder(named) ? join(named, 'ansible.cfg') : named;
    if (isReadable(path)) return path;
  }
  const local = join(cwd, 'ansible.cfg');
  if (isReadable(local)) {
    if (!(statSync(cwd).mode & constants.S_IWOTH)) return local;
    warn(
      `play is being run in a world writable directory (${cwd}), ignoring it as an ansible.cfg source. ` +
        "Run 'chmod o-w' on the folder, or name the file in ANSIBLE_CONFIG.",
    );
  }
  return [expandPath('~/.ansible.cfg', around), '/etc/ansible/ansible.cfg'].find(isReadable);
}

/** The entries of an `ansible.cfg`, by `section.key`. */
export function readConfigFile(path: string): Map<string, ConfigEntry> {
  const source = { path, text: decodeText(readFileSync(path)) };
  // Comments that end a line are blanked, so that every offset stays true.
  const text = source.text.replace(/[ \t];.*/g, (comment) => ' '.repeat(comment.length)).replace(/\r(?!\n)/g, '\n');
  const keys: [IniSection, string, number][] = [];
  try {
    const sections = parseIni({ path, text }, { onKey: (...key) => keys.push(key) });
    const entries = new Map<string, ConfigEntry>();
    for (const [name, section] of sections) {
      // What `[DEFAULT]` holds counts in every section that the file has.
      for (const from of [sections.get('DEFAULT'), section]) {
        for (const [owner, key, offset] of keys.filter(([holder]) => holder === from))
          entries.set(`${name}.${key.toLowerCase()}`, { text: owner.get(key)!, position: { source, offset } });
      }
    }
    return entries;
  } catch (error) {
    if (!(error instanceof PlayError)) throw error;
    const details = { position: error.position, exitCode: EXIT.badOptions };
    throw new PlayError(`Error reading config file (${path}): ${error.message}`, details);
  }
}
