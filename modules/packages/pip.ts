import { posix } from 'node:path';
import {
  arg,
  type ArgumentsOf,
  type Argv,
  defineModule,
  type Host,
  type Output,
  type Result,
  type Task,
  TaskFailure,
} from '../../engine/module/index.js';
import { splitWords } from '../../engine/values/words.js';
import {
  commandLine,
  flags,
  lines,
  rehearsed,
  requireProgram,
  showing,
  underUmask,
} from '../../engine/module/programs.js';
import { chosenPython } from '../../engine/module/scratch.js';
import { isMet, type Requirement, requirementsOf } from './pip/requirements.js';

const args = {
  name: arg.list(arg.str(''), 'Packages, with any version limits, or URLs.'),
  version: arg.str('The version of the one package in `name`.'),
  requirements: arg.str('A requirements file on the host.'),
  state: arg.choice(['present', 'absent', 'latest', 'forcereinstall'], 'What the packages should be.', {
    default: 'present',
  }),
  virtualenv: arg.path('A virtual environment to use, which is made if it is missing.'),
  virtualenv_command: arg.path('The command that makes it, such as `python3 -m venv`.', { default: 'virtualenv' }),
  virtualenv_python: arg.str('The Python to make it with.'),
  virtualenv_site_packages: arg.bool("Let it see the system's packages.", { default: false }),
  executable: arg.path('The pip to run.'),
  extra_args: arg.str('More arguments for pip.'),
  editable: arg.bool('Install in editable mode.', { default: false }),
  chdir: arg.path('Folder to run in.'),
  umask: arg.str('The umask to install under, such as `0022`.'),
  break_system_packages: arg.bool('Install even into a Python that the system manages.', { default: false }),
};
type Args = ArgumentsOf<typeof args>;
type Run = (argv: Argv) => Promise<Output>;

const ACTIONS = {
  present: ['install'],
  absent: ['uninstall', '-y'],
  latest: ['install', '-U'],
  forcereinstall: ['install', '-U', '--force-reinstall'],
};

function failure(cmd: Argv, { stdout, stderr }: Output): TaskFailure {
  return new TaskFailure(`${stdout && `stdout: ${stdout}`}${stderr && `\n:stderr: ${stderr}`}`, { cmd });
}

async function makeVirtualenv(path: string, given: Args, host: Host, run: Run): Promise<string> {
  const [program = '', ...options] = splitWords(given.virtualenv_command);
  const isVenv = /pyvenv|-m venv/.test(given.virtualenv_command);
  if (isVenv && given.virtualenv_python) {
    throw new TaskFailure(
      'virtualenv_python should not be used when using the venv module or pyvenv as virtualenv_command',
    );
  }
  const argv = [
    program.includes('/') ? program : await requireProgram(host, program),
    ...options,
    ...flags({
      '--system-site-packages': given.virtualenv_site_packages,
      [`-p${given.virtualenv_python}`]: given.virtualenv_python,
    }),
    path,
  ];
  const output = await run(argv);
  if (output.rc !== 0) throw failure(argv, output);
  return output.stdout;
}

const FIND_PIP = `python=$(command -v "$1") && "$python" -c 'import pip' 2>/dev/null && printf '%s\\n' "$python" -m pip.__main__ ||
  command -v pip3 || command -v pip`;

async function findPip({ executable }: Args, virtualenv: string | undefined, host: Host, task: Task): Promise<Argv> {
  if (virtualenv) return [`${virtualenv}/bin/${(await host.stat(`${virtualenv}/bin/pip3`)) ? 'pip3' : 'pip'}`];
  if (executable?.includes('/')) return [executable];
  const python = (await chosenPython(task)) ?? 'python3';
  const found = executable
    ? await host.which(executable)
    : (await host.run({ script: FIND_PIP, args: [python] })).stdout;
  if (!found)
    throw new TaskFailure(`Unable to find any of ${executable ?? 'pip3'} to use.  pip needs to be installed.`);
  return lines(found);
}

async function predict(list: Argv, wanted: readonly Requirement[], given: Args, run: Run): Promise<Result> {
  if (given.extra_args || given.requirements || /latest|force/.test(given.state)) return { changed: true };
  const { stdout, stderr } = await run(list);
  const changed = wanted.some((requirement) => isMet(requirement, stdout) === (given.state === 'absent'));
  return { changed, cmd: commandLine(list), stdout, stderr };
}

async function work(given: Args, wanted: readonly Requirement[], host: Host, task: Task): Promise<Result> {
  const { name = null, version = null, requirements = null, state, chdir } = given;
  const virtualenv =
    given.virtualenv &&
    (chdir && !given.virtualenv.startsWith('/') ? posix.join(chdir, given.virtualenv) : given.virtualenv);
  const env = given.break_system_packages ? { PIP_BREAK_SYSTEM_PACKAGES: '1' } : undefined;
  const run: Run = (argv) =>
    host.run({ ...underUmask(given.umask, argv), cwd: chdir ?? '/tmp', env, ...showing(task) });
  const isNew = !!virtualenv && !(await host.stat(`${virtualenv}/bin/activate`));
  if (isNew && task.check) return { changed: true };
  const made = isNew ? await makeVirtualenv(virtualenv, given, host, run) : '';
  const pip = await findPip(given, virtualenv, host, task);
  if (wanted.length === 0 && !requirements) {
    task.warn('No valid name or requirements file found.');
    return { changed: isNew };
  }
  const list = [...pip, 'list', '--format=freeze'];
  if (task.check) return predict(list, wanted, given, run);

  const targets = requirements
    ? ['-r', requirements]
    : wanted.flatMap(({ text }) => [...flags({ '-e': given.editable }), text]);
  const cmd = [...pip, ...ACTIONS[state], ...splitWords(given.extra_args ?? ''), ...targets];
  // pip reports a checkout as installed every time, so only the lists can tell.
  const isOpaque = !!requirements || wanted.some(({ text }) => /^(svn|git|hg|bzr)\+/.test(text));
  const before = isOpaque ? (await run(list)).stdout : undefined;
  const output = await run(cmd);
  if (output.rc !== 0) throw failure(cmd, output);
  const differs = isOpaque ? before !== (await run(list)).stdout : /Successfully (un)?installed/.test(output.stdout);
  const echoed = { name, version, state, requirements, virtualenv: virtualenv ?? null };
  return { changed: differs || isNew, cmd, ...echoed, stdout: made + output.stdout, stderr: output.stderr };
}

export default defineModule({
  name: 'ansible.builtin.pip',
  summary: 'Install and remove Python packages.',
  notes: ['A check compares only the release numbers of versions, and takes `forcereinstall` as a change.'],
  args,
  requiredOneOf: [['name', 'requirements']],
  exclusive: [
    ['name', 'requirements'],
    ['executable', 'virtualenv'],
  ],
  examples: [{ name: ['flask>=3'], virtualenv: '/opt/app/venv', virtualenv_command: 'python3 -m venv' }],
  lock: ({ virtualenv }) => virtualenv ?? 'pip',
  plan(given, host, task) {
    if (given.state === 'latest' && given.version) throw new TaskFailure('version is incompatible with state=latest');
    const wanted = requirementsOf(given.name ?? [], given.version);
    const option = [given.virtualenv, ...wanted.map(({ text }) => text.replace(/^-e /, ''))].find((word) =>
      word?.startsWith('-'),
    );
    if (option)
      throw new TaskFailure(`pip would take '${option}' for an option.`, {}, { hint: 'Put options in extra_args.' });
    return rehearsed(task, () => work(given, wanted, host, task));
  },
});
