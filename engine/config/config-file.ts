import { accessSync, constants, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { EXIT, PlayError, type Warn } from '../values/errors.js';
import { decodeText, linesOf } from '../values/text.js';
import type { Position, Source } from '../values/source.js';
import { expandPath, type Surroundings } from './kinds.js';

export interface ConfigEntry {
  text: string;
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
    const path = statSync(named, { throwIfNoEntry: false })?.isDirectory() ? join(named, 'ansible.cfg') : named;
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

function fault(cause: string, position: Position, hint: string): PlayError {
  return new PlayError(`Error reading config file: ${cause}`, { position, hint, exitCode: EXIT.badOptions });
}

/** The entries of an `ansible.cfg`, by `section.key`. */
export function parseConfig(source: Source): Map<string, ConfigEntry> {
  const entries = new Map<string, ConfigEntry>();
  let section: string | undefined;
  let open: { entry: ConfigEntry; indent: number } | undefined;
  for (const { text, offset } of linesOf(source.text)) {
    const line = text.replace(/^\s*#.*|(^|\s);.*/, '').trim();
    if (line === '') continue;
    const indent = text.search(/\S/);
    if (open && indent > open.indent) {
      open.entry.text += `\n${line}`;
      continue;
    }
    open = undefined;
    const position = { source, offset: offset + indent };
    const header = /^\[(.+)\]/.exec(line);
    if (header) {
      section = header[1];
      continue;
    }
    const split = line.search(/[=:]/);
    if (section === undefined) throw fault('a setting comes before any section.', position, 'Put [defaults] above it.');
    if (split < 1) throw fault('this line is not a setting.', position, "Write it as 'name = value'.");
    const key = `${section}.${line.slice(0, split).trim().toLowerCase()}`;
    if (entries.has(key)) throw fault(`${key} is set twice.`, position, 'Remove one of the two lines.');
    open = { entry: { text: line.slice(split + 1).trim(), position }, indent };
    entries.set(key, open.entry);
  }
  return entries;
}

export function readConfigFile(path: string): Map<string, ConfigEntry> {
  return parseConfig({ path, text: decodeText(readFileSync(path)) });
}
