import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { loadSettings } from '../../engine/config/settings.js';
import type { TemplateContext } from '../../engine/template/context.js';
import { renderFile, resolve } from '../../engine/template/index.js';
import { PlayError } from '../../engine/values/errors.js';
import { dumpJson, parseJson } from '../../engine/values/json.js';
import { type Dict, trust, type Value } from '../../engine/values/model.js';
import { DiskFiles } from '../../engine/values/project-files.js';
import { Secrets } from '../../engine/values/secrets.js';
import { parseYaml } from '../../engine/values/yaml.js';
import { inFolder } from '../support/play.js';

export interface ContextOptions {
  folder?: string;
  env?: NodeJS.ProcessEnv;
  warnings?: string[];
}

/** A context whose variables are a dict, or project YAML. */
export function contextOf(variables: Dict | string = new Map(), options: ContextOptions = {}): TemplateContext {
  const { folder = '/nonexistent', env = {}, warnings } = options;
  const dict = typeof variables === 'string' ? (projectYaml(variables) as Dict) : variables;
  return {
    scope: { get: (name) => dict.get(name), names: () => dict.keys() as Iterable<string> },
    searchPath: [folder],
    services: {
      settings: loadSettings({ cwd: folder, env: { ANSIBLE_CONFIG: '/dev/null', ...env } }),
      files: new DiskFiles(),
      secrets: new Secrets(),
      warn: (message) => warnings?.push(message),
      matchHosts: () => [],
    },
  };
}

export function projectYaml(text: string): Value {
  return parseYaml({ path: 'vars.yml', text }, { trusted: true });
}

/** Evaluates project text. */
export function render(text: string, context = contextOf()): Promise<Value> {
  return resolve(trust(text), context);
}

export interface TemplateCase {
  id: string;
  template: string;
  /** JSON with sorted keys, or `error`. */
  expected: string;
  /** The same form, and an error's message. */
  run: () => Promise<{ outcome: string; message?: string }>;
}

const canonical = (value: Value) => dumpJson(value, { sortKeys: true });
/** Recorded keys are text, as in JSON. */
const asRecorded = (value: Value) => canonical(parseJson({ path: 'result', text: dumpJson(value) }));

/**
 * Reads cases recorded from Ansible, one JSON line each: `template`, `vars`, and `expect` or `error`. With the mode
 * `text` the template is a file, and `files` holds those that it loads.
 */
export function readTemplateCases(path: string): TemplateCase[] {
  const lines = readFileSync(path, 'utf8').split('\n').filter(Boolean);
  return lines.map((text) => {
    const { id, mode, template, files, error } = JSON.parse(text);
    const field = (name: string, trusted: boolean) => (parseJson({ path, text }, { trusted }) as Dict).get(name)!;
    const evaluate = () =>
      mode === 'text'
        ? inFolder({ ...files, 'main.j2': template }, (folder) =>
            renderFile(join(folder, 'main.j2'), contextOf(field('vars', true) as Dict, { folder })),
          )
        : render(template, contextOf(field('vars', true) as Dict));
    const run = () =>
      evaluate().then(
        (value) => ({ outcome: asRecorded(value) }),
        (thrown) => ({ outcome: thrown instanceof PlayError ? 'error' : 'crash', message: String(thrown) }),
      );
    return { id, template, expected: error ? 'error' : canonical(field('expect', false)), run };
  });
}
