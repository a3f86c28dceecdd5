import {
  arg,
  type ArgumentsOf,
  type DataObject,
  defineModule,
  type Host,
  type Task,
  TaskFailure,
} from '../../engine/module/index.js';
import { compileWildcard } from '../../engine/values/wildcard.js';
import { lines } from '../../engine/module/programs.js';
import { type MountEntry, mountProbe, parseMountLine, USAGE_FORMAT, usageByMount, uuidFinder } from './facts/mounts.js';
import { survey } from './facts/survey.js';
import { when } from './parts/text.js';

const args = {
  devices: arg.list(arg.str(''), 'Keep only mounts whose device matches one of these shell patterns.'),
  fstypes: arg.list(arg.str(''), 'Keep only mounts whose type matches one of these shell patterns.'),
  sources: arg.list(
    arg.str(''),
    'Files to read, or `dynamic`, `static`, `all` or `mount`. The first to name a mount point wins.',
  ),
  mount_binary: arg.raw('The program that the source `mount` runs.', { default: 'mount' }),
  include_aggregate_mounts: arg.bool('List every entry in `aggregate_mounts`, even several for one mount point.'),
  timeout: arg.float('Seconds to wait for the sizes of the file systems.'),
  on_timeout: arg.choice(['error', 'warn', 'ignore'], 'What to do when that time is up.', { default: 'error' }),
};

type Args = ArgumentsOf<typeof args>;
type Listed = MountEntry & { ansible_context: { source: string; source_data: string } };

const KILLED = 137;
const MTAB = '/etc/mtab';

function sourceFiles(source: string): string[] {
  if (source === 'static') return ['/etc/fstab'];
  return source === 'all' || source === 'dynamic' ? [MTAB, ...when(source === 'all', '/etc/fstab')] : [source];
}

async function readSource(source: string, { mount_binary }: Args, host: Host): Promise<Listed[]> {
  const context = (line: string): Pick<Listed, 'ansible_context'> => ({
    ansible_context: { source, source_data: line },
  });
  if (source !== 'mount') {
    const entries = lines((await host.readFile(source))?.toString()).filter((line) => /^\s*[^#\s]/.test(line));
    return entries.map((line) => ({ ...parseMountLine(line), ...context(line) }));
  }
  const printed = typeof mount_binary === 'string' ? (await host.run([mount_binary])).stdout : '';
  return [...printed.matchAll(/^(.+?) on (.+) type (\S+) \((.*)\)$/gm)].map(
    ([line, device = '', mount = '', fstype = '', options = '']) => {
      return { device, mount, fstype, options, dump: 0, passno: 0, ...context(line) };
    },
  );
}

/** /etc/mtab is a link to /proc/mounts wherever it exists. */
async function readSources(wanted: Args, host: Host): Promise<Listed[]> {
  const { sources = ['all'] } = wanted;
  const read = async (files: readonly string[]): Promise<Listed[]> =>
    (await Promise.all([...new Set(files)].map((file) => readSource(file, wanted, host)))).flat();
  const [mtab, listed] = await Promise.all([host.stat(MTAB), read(sources.flatMap(sourceFiles))]);
  if (mtab || !sources.some((source) => source === 'all' || source === 'dynamic')) return listed;
  return read(sources.flatMap(sourceFiles).map((file) => (file === MTAB ? '/proc/mounts' : file)));
}

function matcher(patterns: readonly string[] | undefined): (name: string) => boolean {
  const tests = (patterns?.length ? patterns : ['*']).map(compileWildcard);
  return (name) => tests.some((matches) => matches(name));
}

async function readUsage(
  points: readonly string[],
  { timeout, on_timeout }: Args,
  host: Host,
  task: Task,
): Promise<Map<string, DataObject>> {
  const limit = when(timeout !== undefined, 'timeout', '-s', 'KILL', `${timeout}`);
  const { rc, stdout } = await host.run([...limit, 'stat', '-f', '-c', USAGE_FORMAT, '--', ...points]);
  const message = `Getting the sizes of the mounts timed out after ${timeout} seconds`;
  if (rc === KILLED && on_timeout === 'error') throw new TaskFailure(message);
  if (rc === KILLED && on_timeout === 'warn') task.warn(message);
  return usageByMount(stdout);
}

export default defineModule({
  name: 'ansible.builtin.mount_facts',
  summary: 'List mounts of any kind, with their sizes, in the fact `mount_points`.',
  notes: ['For Linux.'],
  args,
  examples: [{ fstypes: ['nfs*'], timeout: 10 }],
  async plan(wanted, host, task) {
    const listed = await readSources(wanted, host);
    const [isDevice, isType] = [matcher(wanted.devices), matcher(wanted.fstypes)];
    const entries = listed.filter(({ device, fstype }) => isDevice(device) && isType(fstype));
    const [usage, links] = await Promise.all([
      readUsage(
        entries.map(({ mount }) => mount),
        wanted,
        host,
        task,
      ),
      survey(host, [{ links: mountProbe.links }]),
    ]);
    const uuidOf = uuidFinder(links);
    const mounts = entries.map((entry) => {
      return {
        ...entry,
        ...usage.get(entry.mount),
        uuid: /^UUID=(.*)/.exec(entry.device)?.[1] ?? uuidOf(entry.device) ?? null,
      };
    });
    const mount_points: Record<string, DataObject> = {};
    for (const entry of mounts) mount_points[entry.mount] ??= entry;
    return {
      result: { ansible_facts: { mount_points, aggregate_mounts: wanted.include_aggregate_mounts ? mounts : [] } },
    };
  },
});
