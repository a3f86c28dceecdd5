import { carryOut } from '../../engine/module/carry-out.js';
import { combinePlans, planFile, planRemoval } from '../../engine/module/files/index.js';
import {
  arg,
  type ArgumentsOf,
  defineModule,
  type Host,
  type Plan,
  type Task,
  TaskFailure,
  type Value,
} from '../../engine/module/index.js';
import { retryArgs, updateCache } from './apt/cache.js';
import { parsePpa, planPpaKey } from './apt/ppa.js';
import { codenameOf, listName, parseSource, readLists, SOURCES_FOLDER } from './apt/sources.js';
import { packageLock } from './parts/lock.js';

const args = {
  repo: arg.str('A line of `sources.list`, or `ppa:OWNER/NAME`.', { required: true }),
  state: arg.choice(['present', 'absent'], 'Whether apt should use it.', { default: 'present' }),
  filename: arg.str('Name, without `.list`, of the file to add it to. The default comes from its address.'),
  mode: arg.raw('Permissions of the file.'),
  codename: arg.str("The release of a PPA, in place of the host's."),
  update_cache: arg.bool('Update the package lists after a change.', { default: true, aliases: ['update-cache'] }),
  ...retryArgs,
  validate_certs: arg.bool("Check Launchpad's certificate.", { default: true }),
  install_python_apt: arg.bool('play needs nothing installed.', { default: true }),
};

type Lists = ReadonlyMap<string, string>;

/** The new text of each list that changes. A source that is commented out is turned on where it stands. */
function edited(
  lists: Lists,
  source: string,
  state: ArgumentsOf<typeof args>['state'],
  home: string,
): Map<string, string> {
  const changes = new Map<string, string>();
  const holds = (line: string): boolean => parseSource(line)?.source === source;
  const isActive = (line: string): boolean => holds(line) && parseSource(line)?.enabled === true;
  const split = [...lists].map(([path, text]) => [path, text.split(/(?<=\n)/)] as const);
  if (state === 'absent') {
    for (const [path, lines] of split)
      if (lines.some(isActive)) changes.set(path, lines.filter((line) => !isActive(line)).join(''));
  } else if (!split.some(([, lines]) => lines.some(isActive))) {
    const [path, lines] = split.find(([, own]) => own.some(holds)) ?? [];
    const disabled = lines?.findIndex(holds);
    if (path && lines)
      changes.set(path, lines.map((line, at) => (at === disabled ? line.replace(/^\s*#\s*/, '') : line)).join(''));
    else changes.set(home, `${(lists.get(home) ?? '').replace(/[^\n]$/, '$&\n')}${source}\n`);
  }
  return changes;
}

async function planLists(texts: Lists, host: Host, task: Task, mode?: Value): Promise<Plan> {
  const plans = [...texts].map(([path, text]) => {
    const content = Buffer.from(text, 'latin1');
    return text
      ? planFile(host, task, { path, content, mode, follow: true, createParents: true })
      : planRemoval(host, task, { path });
  });
  return { steps: combinePlans(...(await Promise.all(plans))).steps };
}

export default defineModule({
  name: 'ansible.builtin.apt_repository',
  summary: "Add or remove a line of apt's sources.",
  notes: [
    'If the package lists then fail to update, the change is undone.',
    'Other lines and files stay as they were written; Ansible reformats them all.',
    'Fetching the key of a PPA has not been tested against Launchpad.',
  ],
  args,
  examples: [{ repo: 'deb https://packages.example.org/debian stable main', filename: 'example' }],
  lock: packageLock,
  async plan(given, host, task) {
    const { repo, state } = given;
    const ppa = repo.startsWith('ppa:') ? parsePpa(repo, given.codename ?? (await codenameOf(host))) : undefined;
    const parsed = parseSource(Buffer.from(ppa?.source ?? repo).toString('latin1'));
    if (!parsed?.enabled) throw new TaskFailure(`Invalid repository string: ${repo}`);
    const lists = await readLists(host);
    const name = `${given.filename ?? ppa?.filename ?? listName(parsed.source)}.list`;
    const changes = edited(lists, parsed.source, state, name.includes('/') ? name : `${SOURCES_FOLDER}/${name}`);
    const paths = [...changes.keys()];
    const diff = [...changes].map(([path, after]) => {
      const before = lists.get(path);
      return {
        before: before ?? '',
        after,
        before_header: before === undefined ? '/dev/null' : path,
        after_header: after ? path : '/dev/null',
      };
    });
    const result = {
      repo,
      state,
      diff: task.diff ? diff : [],
      sources_added: paths.filter((path) => !lists.has(path)),
      sources_removed: paths.filter((path) => !changes.get(path)),
    };
    if (paths.length === 0) return { result };
    const key =
      ppa && state === 'present' && !task.check ? await planPpaKey(ppa, given.validate_certs, host, task) : {};
    return {
      result,
      diff,
      steps: combinePlans(key, await planLists(changes, host, task, given.mode)).steps,
      async apply() {
        try {
          if (given.update_cache) await updateCache(host, task, given);
          return {};
        } catch (error) {
          // A source that apt cannot read would break every later use of apt.
          await carryOut(
            await planLists(new Map(paths.map((path) => [path, lists.get(path) ?? ''])), host, task),
            host,
            false,
          );
          throw error;
        }
      },
    };
  },
});
