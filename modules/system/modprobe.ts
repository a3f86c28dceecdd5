import { combinePlans } from '../../engine/module/files/index.js';
import {
  arg,
  defineModule,
  type Host,
  type Output,
  type Plan,
  type Result,
  type Task,
  TaskFailure,
} from '../../engine/module/index.js';
import { splitWords } from '../../engine/values/words.js';
import { lines } from '../../engine/module/programs.js';
import { planLines } from './parts/edit-lines.js';
import { admin } from './parts/admin.js';
import { checkOneLine, words } from './parts/text.js';

/** The kernel takes `-` and `_` in a module's name for the same. */
const IS_LOADED = `read -r release </proc/sys/kernel/osrelease
grep -qs -e "^$1 " -e "/$1\\\\.ko$" /proc/modules "/lib/modules/$release/modules.builtin"`;

/** One kind of boot-time file, and the lines that a module should have there. */
interface BootSetting {
  readonly folder: string;
  /** The words that start the module's lines. */
  readonly start: string;
  readonly wanted: readonly string[];
}

/** Unless the folder's files already say just what is wanted, their lines become comments and the module gets its own file. */
async function planBootSetting(
  name: string,
  { folder, start, wanted }: BootSetting,
  host: Host,
  task: Task,
): Promise<Plan> {
  const isAbout = (line: string): boolean => `${words(line).join(' ')} `.startsWith(`${start} `);
  const found = await host.run({ script: 'grep -lsF -e "$2" "$1"/*.conf', args: [folder, name] });
  const paths = lines(found.stdout);
  const contents = await Promise.all(paths.map((path) => host.readFile(path)));
  const current = contents.flatMap((content) => lines(content?.toString()).filter(isAbout));
  const meaning = (all: readonly string[]): string =>
    [...new Set(all.flatMap((line) => words(line.replace(/#.*/, ''))))].sort().join();
  if (meaning(current) === meaning(wanted)) return {};
  const own = `${folder}/${name}.conf`;
  const edits = [...new Set([...paths, own])].map((path) =>
    planLines(host, task, { path, createParents: true }, (old) =>
      path === own && wanted.length > 0
        ? [...old.filter((line) => !isAbout(line.replace(/^#/, ''))), ...wanted]
        : old.map((line) => (isAbout(line) ? `#${line}` : line)),
    ),
  );
  return combinePlans(...(await Promise.all(edits)));
}

function bootSettings(name: string, params: string, isKept: boolean): BootSetting[] {
  const options = isKept ? words(params).map((param) => `options ${name} ${param}`) : [];
  return [
    { folder: '/etc/modules-load.d', start: name, wanted: isKept ? [name] : [] },
    { folder: '/etc/modprobe.d', start: `options ${name}`, wanted: options },
  ];
}

export default defineModule({
  name: 'community.general.modprobe',
  summary: 'Load or unload a kernel module, now and at boot.',
  notes: ['Tested with a script in place of modprobe, as tests must not change the kernel.'],
  args: {
    name: arg.str('Name of the module.', { required: true }),
    state: arg.choice(['absent', 'present'], 'Whether it should be loaded now.', { default: 'present' }),
    params: arg.str('Its parameters, such as `numdummies=2`.', { default: '' }),
    persistent: arg.choice(
      ['disabled', 'absent', 'present'],
      'Whether it is loaded at boot; `disabled` leaves that alone.',
      { default: 'disabled' },
    ),
  },
  examples: [{ name: 'br_netfilter', persistent: 'present' }],
  lock: () => '/etc/modules-load.d',
  async plan({ name, state, params, persistent }, host, task) {
    if (!/^\w[\w.:-]*$/.test(name)) throw new TaskFailure(`'${name}' cannot be the name of a kernel module.`);
    checkOneLine({ params });
    const settings = persistent === 'disabled' ? [] : bootSettings(name, params, persistent === 'present');
    const [loaded, ...files] = await Promise.all([
      host.run({ script: IS_LOADED, args: [name.replace(/[-_]/g, '[-_]')] }),
      ...settings.map((setting) => planBootSetting(name, setting, host, task)),
    ]);
    const result = { name, params, state };
    const failure = ({ rc, stdout, stderr }: Output): Result => ({ ...result, msg: stderr, rc, stdout, stderr });
    const command = state === 'present' ? ['modprobe', name, ...splitWords(params)] : ['modprobe', '-r', name];
    const isRight = (loaded.rc === 0) === (state === 'present');
    return combinePlans({ result, steps: isRight ? [] : [admin(command, failure)] }, ...files);
  },
});
