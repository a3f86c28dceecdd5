import { basename } from 'node:path';
import type { ControllerPython } from '../python/controller.js';
import type { PluginKind } from '../template/library.js';
import { PlayError } from '../values/errors.js';

/** A `'name': function` entry, by which a Python file is likely to offer a filter or test. */
const TABLE_ENTRY = /['"](\w+)['"]\s*:\s*(?!True|False|None)[A-Za-z_]|\b(\w+)=self\./g;

/** A `filters` or `tests` method that only returns a table, each of whose keys is written out. */
const PLAIN_TABLE =
  /def (?:filters|tests)\(\w*\).*:\s*(?:("""|''')[^]*?\1\s*)?return\s*\{(?:\s*(['"])\w+\2\s*:\s*[A-Za-z_][\w.]*\s*(?:,|(?=\})))*\s*\}[ \t]*$/m;

/** A project's Python file of plugins. Python is asked what it defines only where its text leaves that open. */
export class PythonFile {
  /** A guess, until Python has been asked. */
  names: ReadonlySet<string>;
  private readonly mayHaveOthers: boolean;
  private isCertain: boolean;

  constructor(
    private readonly kind: PluginKind,
    private readonly path: string,
    source: string,
  ) {
    const written = [...source.matchAll(TABLE_ENTRY)].map(([, quoted, bare]) => quoted ?? bare!);
    this.isCertain = kind === 'lookup';
    this.names = new Set(kind === 'lookup' ? [basename(path, '.py')] : written);
    this.mayHaveOthers = /(Filter|Test)Module/.test(source) && !PLAIN_TABLE.test(source.replace(/#.*|\r/g, ''));
  }

  defines(name: string, python: ControllerPython): boolean {
    if (!this.isCertain && (this.mayHaveOthers || this.names.has(name)) && python.core) {
      this.isCertain = true;
      try {
        this.names = new Set(python.inquire({ call: 'names_in', kind: this.kind, path: this.path }) as string[]);
      } catch (error) {
        // Ansible's loader says why a file does not load, once one of its names is used.
        if (!(error instanceof PlayError)) throw error;
      }
    }
    return this.names.has(name);
  }
}
