import { statSync } from 'node:fs';
import { hostname } from 'node:os';
import { resolve } from 'node:path';
import { DateTime } from '../values/dates.js';
import { localUsers } from '../values/local-files.js';
import { type Dict, LazyDict, trust, type Value } from '../values/model.js';
import { formatFields } from '../values/python-format-fields.js';
import type { TemplateContext } from './context.js';
import type { RenderOptions } from './library.js';
import { once } from './replay.js';

/** The same context with more variables, which hide any of the same names. */
export function withVariables(context: TemplateContext, variables: Dict): TemplateContext {
  const { scope } = context;
  const get = (name: string): Value | undefined => {
    const value = variables.get(name);
    return value === undefined ? scope.get(name) : value;
  };
  const names = (): Set<string> =>
    new Set([...scope.names(), ...[...variables.keys()].filter((name) => typeof name === 'string')]);
  return { ...context, scope: { get, names } };
}

function ownerOf(path: string): Value {
  const { uid } = statSync(path);
  return localUsers().find((user) => user.uid === uid)?.name ?? uid;
}

/** Adds `ansible_managed` and the `template_*` variables, each worked out only if it is used. */
export function withFileVariables(context: TemplateContext, path: string, options: RenderOptions): TemplateContext {
  const name = options.name ?? path;
  const modified = (): DateTime => DateTime.at(statSync(path).mtimeMs / 1000);
  const managed = (): Value => {
    // The file's name stays a variable, so that it is never read as a template or a date format.
    const fields = { file: '{{ template_path }}', host: '{{ template_host }}', uid: '{{ template_uid }}' };
    const text = formatFields(context.services.settings.ansibleManaged, [], new Map(Object.entries(fields)));
    return trust(text.includes('%') ? modified().format(text) : text);
  };
  const makers = new Map<Value, () => Value>([
    ['ansible_managed', () => context.scope.get('ansible_managed') ?? managed()],
    ['template_destpath', () => options.destination ?? null],
    ['template_fullpath', () => resolve(path)],
    ['template_host', hostname],
    ['template_mtime', modified],
    ['template_path', () => name],
    ['template_run_date', () => DateTime.at(once(Date.now) / 1000)],
    ['template_uid', () => ownerOf(path)],
  ]);
  const variables = new LazyDict(
    () => makers.keys(),
    (key) => makers.get(key)?.(),
  );
  const inner = withVariables(context, variables);
  return options.variables ? withVariables(inner, options.variables) : inner;
}
