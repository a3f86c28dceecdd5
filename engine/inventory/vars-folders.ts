import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { ParseError } from '../values/errors.js';
import { isFolder, statOf } from '../values/local-files.js';
import { variableFilesUnder } from '../values/local-glob.js';
import { type Dict, isDict, typeName } from '../values/model.js';
import { positionOf } from '../values/positions.js';
import type { ProjectFiles } from '../values/project-files.js';

/** One `group_vars` or `host_vars` folder. It is listed once, and a file is read only when its owner is asked for. */
export class VarsFolder {
  private readonly entries: ReadonlySet<string>;
  private readonly loaded = new Map<string, readonly Dict[]>();

  constructor(
    private readonly path: string,
    private readonly files: ProjectFiles,
    private readonly extensions: readonly string[],
  ) {
    this.entries = new Set(isFolder(path) ? readdirSync(path) : []);
  }

  /** The variables of a host or a group, lowest precedence first. */
  variablesOf(owner: string): readonly Dict[] {
    if (this.entries.size === 0) return [];
    let found = this.loaded.get(owner);
    if (!found) this.loaded.set(owner, (found = this.filesOf(owner).flatMap((path) => this.load(path))));
    return found;
  }

  private filesOf(owner: string): string[] {
    for (const extension of ['', ...this.extensions]) {
      if (!this.entries.has(owner + extension)) continue;
      const path = join(this.path, owner + extension);
      const stat = statOf(path);
      if (stat) return stat.isDirectory() ? variableFilesUnder(path, this.extensions) : [path];
    }
    return [];
  }

  private load(path: string): Dict[] {
    const value = this.files.load(path);
    if (isDict(value)) return [value];
    if (value === null || (Array.isArray(value) && value.length === 0)) return [];
    throw new ParseError(`${path} must hold a mapping of variables, not a ${typeName(value)}.`, {
      position: Array.isArray(value) ? positionOf(value) : undefined,
      hint: "Write each variable as 'name: value'.",
    });
  }
}
