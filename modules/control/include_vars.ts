import { existsSync, readdirSync, statSync } from 'node:fs';
import { extname, join, resolve } from 'node:path';
import {
  arg,
  type ArgumentsOf,
  defineModule,
  type Dict,
  isDict,
  type Task,
  TaskFailure,
} from '../../engine/module/index.js';
import { findFile, searchedPaths } from '../../engine/template/index.js';
import { mergeDicts } from '../../engine/values/merge.js';
import { toText } from '../../engine/values/python.js';
import { compileRegex } from '../../engine/values/regex.js';

const args = {
  file: arg.str('The file to load, looked for in `vars/` too.'),
  dir: arg.str('A folder whose files are loaded in order of name.'),
  name: arg.str('Put the variables under this one name.'),
  depth: arg.int('How many levels of `dir` to read; 0 is all.', { default: 0 }),
  files_matching: arg.str('A regular expression for the names to load from `dir`.'),
  ignore_files: arg.raw('Regular expressions for the ends of names to pass over.'),
  extensions: arg.list(arg.str(''), 'The endings that files in `dir` may have.', { default: ['json', 'yaml', 'yml'] }),
  ignore_unknown_extensions: arg.bool('Pass over files with other endings, rather than fail.', { default: false }),
  hash_behaviour: arg.choice(['replace', 'merge'], 'Whether a mapping that is already set is replaced or merged.'),
};
type Args = ArgumentsOf<typeof args>;

function failure(message: string): TaskFailure {
  return new TaskFailure(message, { message, ansible_facts: {}, ansible_included_var_files: [] });
}

function filesUnder(folder: string, levels: number): { name: string; path: string }[] {
  const entries = readdirSync(folder)
    .sort()
    .map((name) => ({ name, path: join(folder, name) }));
  const folders = entries.filter(({ path }) => statSync(path).isDirectory());
  const deeper = levels > 1 ? folders.flatMap(({ path }) => filesUnder(path, levels - 1)) : [];
  return [...entries.filter((entry) => !folders.includes(entry)), ...deeper];
}

function listFolder(dir: string, options: Args, { templates }: Task): string[] {
  const role = templates.scope.get('role_path');
  const inRole = typeof role === 'string' ? [resolve(role, 'vars', dir), resolve(role, dir)] : [];
  const candidates = [...inRole, ...templates.searchPath.map((base) => resolve(base, dir))];
  const folder = candidates.find((path) => existsSync(path));
  if (!folder) throw failure(`${candidates[0]} directory does not exist`);
  if (!statSync(folder).isDirectory()) throw failure(`${folder} is not a directory`);
  const ignoring = options.ignore_files ?? [];
  const ignored = (Array.isArray(ignoring) ? ignoring.map(toText) : toText(ignoring).split(/\s+/)).map((end) =>
    compileRegex(`${end}$`),
  );
  return filesUnder(folder, options.depth || Infinity)
    .filter(({ name, path }) => {
      if (options.files_matching !== undefined && !compileRegex(options.files_matching).search(name)) return false;
      if (ignored.some((pattern) => pattern.search(name))) return false;
      if (options.extensions.includes(extname(name).slice(1))) return true;
      if (options.ignore_unknown_extensions) return false;
      throw failure(`${path} does not have a valid extension: ${options.extensions.join(', ')}`);
    })
    .map(({ path }) => path);
}

function locateFile(file: string, { templates }: Task): string {
  const path = findFile(file.replace(/\n+$/, ''), 'vars', templates);
  if (path) return path;
  const searched = searchedPaths(file, 'vars', templates).join('\n\t');
  throw failure(`Could not find or access '${file}'\nSearched in:\n\t${searched} on the Ansible Controller.`);
}

export default defineModule({
  name: 'ansible.builtin.include_vars',
  summary: 'Load variables for the host from a YAML or JSON file, or a folder of them.',
  controllerOnly: true,
  freeForm: 'file',
  args,
  exclusive: [['file', 'dir']],
  requiredOneOf: [['file', 'dir']],
  examples: [{ file: "{{ ansible_facts['os_family'] }}.yml" }, { dir: 'settings', name: 'settings' }],
  plan(options, _host, task) {
    const { scope, services } = task.templates;
    const paths =
      options.dir === undefined ? [locateFile(options.file!, task)] : listFolder(options.dir, options, task);
    const merging = options.hash_behaviour === 'merge';
    let loaded: Dict = new Map();
    for (const path of paths) {
      const content = services.files.reload(path, task.position) ?? new Map();
      if (!isDict(content)) throw failure(`'${path}' must be stored as a dictionary/hash`);
      loaded = paths.length === 1 ? content : mergeDicts([loaded, content], merging);
    }
    let variables: Dict = options.name === undefined ? loaded : new Map([[options.name, loaded]]);
    if (merging) {
      const known = [...variables.keys()].map((name) => [name, scope.get(toText(name)) ?? null] as const);
      variables = mergeDicts([new Map(known), variables]);
    }
    return {
      result: { ansible_included_var_files: paths, ansible_facts: variables },
      changesRun: { kind: 'include_vars', variables },
    };
  },
});
