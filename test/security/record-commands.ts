// Plans and carries out every module with awkward text in each argument, against a host that only records.
// Prints what it found as JSON. Some modules write on the controller, so it runs inside `throwaway`.
import { carryOut } from '../../engine/module/carry-out.js';
import { checkArguments } from '../../engine/module/check.js';
import type { Command, Host, ModuleDefinition, Task } from '../../engine/module/index.js';
import { ModuleCatalog } from '../../engine/module/catalog.js';
import type { ArgumentSpec } from '../../engine/module/arguments.js';
import { type DataObject, toDict } from '../../engine/values/convert.js';
import { type Dict, isDict } from '../../engine/values/model.js';
import { builtinModules, moduleSource } from '../../modules/index.js';
import { contextOf } from '../template/support.js';

const MARK = 'awkward';
const TEXTS = [`-${MARK}`, `--${MARK}=x`, `${MARK}'"$(id)\`id\`;\n${MARK} *`];
const DASHED = new RegExp(`^--?${MARK}`);
const MOST_REQUESTS = 60;
const FILE = { mode: 0o644, uid: 0, gid: 0, size: 1, inode: 1, device: 1, links: 1, atime: 0, mtime: 0, ctime: 0 };

/** The ways in which the host answers: with nothing there, with files, and with folders and failing probes. */
const WORLDS = [
  { type: undefined, rc: 0 },
  { type: 'file', rc: 0 },
  { type: 'directory', rc: 1 },
] as const;
type World = (typeof WORLDS)[number];

function recorder({ type, rc }: World, commands: Command[], stop: AbortController): Host {
  const run = async (command: Command) => {
    if (commands.push(command) > MOST_REQUESTS) stop.abort();
    stop.signal.throwIfAborted();
    return { rc, stdout: '', stderr: '', bytes: Buffer.alloc(0) };
  };
  const refuse = () => Promise.reject(new Error('This host only records.'));
  const account = (name: string | number) => ({
    name: `${name}`,
    uid: 7,
    gid: 7,
    comment: '',
    home: '/h',
    shell: '/s',
    members: [],
  });
  const identity = { user: 'root', uid: 0, gid: 0, home: '/root', cwd: '/', umask: 0o22, system: 'Linux' };
  return {
    name: 'web',
    target: 'web',
    isLocal: false,
    identity: async () => ({ ...identity, userland: 'gnu', selinux: false }),
    run,
    runUntilFailure: async (all) => (await Promise.all(all.map(run))).map((output) => ({ ...output, rc: 0 })),
    cleanUp: run,
    spawn: (command) => run(command).then(refuse),
    dial: refuse,
    stat: async () => type && { ...FILE, type, specialDevice: 0, blocks: 1, blockSize: 1 },
    readFile: async () => type && Buffer.alloc(0),
    readLink: async () => undefined,
    resolveLink: async (path) => path,
    checksum: async () => type && '0',
    user: async (name) => type && account(name),
    group: async (name) => type && account(name),
    which: async (program) => `/usr/bin/${program}`,
    expandPath: async (path) => path,
    releaseAccounts: async () => {},
    disconnect: async () => {},
  };
}

const catalog = new ModuleCatalog(moduleSource);

async function commandsOf(module: ModuleDefinition, args: Dict, world: World): Promise<Command[]> {
  const [commands, stop, shared] = [[] as Command[], new AbortController(), new Map<string, unknown>()];
  const host = recorder(world, commands, stop);
  const plan = async (called: ModuleDefinition, given: Dict) => {
    const { values, otherArgs, problems } = checkArguments(called, given);
    if (problems.length > 0) throw new Error('The arguments are refused.');
    return called.plan(values, host, { ...task, otherArgs });
  };
  const task = {
    inventoryHostname: 'web',
    check: false,
    diff: false,
    verbosity: 0,
    signal: stop.signal,
    templates: contextOf({}),
    writtenArgs: args,
    controller: host,
    login: async () => ({ connection: 'ssh', address: 'web', sshArgs: '', kubectl: {}, timeout: 1 }),
    warn() {},
    progress() {},
    notice() {},
    prompt: async () => undefined,
    planModule: async (name: string, given: DataObject | Dict) =>
      plan((await catalog.find(name)) as ModuleDefinition, isDict(given) ? given : toDict(given)),
    shared: (key: string, create: () => unknown) => shared.get(key) ?? shared.set(key, create()).get(key),
  } as unknown as Task;
  // A module that polls has shown its commands by the time that it first waits.
  const patience = setTimeout(() => stop.abort(), 100);
  const stopped = new Promise((done) => stop.signal.addEventListener('abort', done));
  await Promise.race([stopped, plan(module, args).then((made) => carryOut(made, host, false))]).catch(() => {});
  clearTimeout(patience);
  return commands;
}

/** Each way to put `text` in one argument, at any depth. */
function placings(spec: ArgumentSpec, text: string): { name: string; secret?: boolean; args: DataObject }[] {
  return Object.entries(spec).flatMap(([name, { kind, choices, secret, fields }]) => {
    if (fields) return placings(fields, text).map((inner) => ({ ...inner, args: { [name]: inner.args } }));
    if (choices || !/^(str|path|raw|list|dict)$/.test(kind)) return [];
    return [{ name, secret, args: { [name]: kind === 'list' ? [text] : kind === 'dict' ? { [text]: text } : text } }];
  });
}

function faultsOf(command: Command, secret = false): string[] {
  const script = 'script' in command ? command.script : undefined;
  const words = 'argv' in command ? command.argv : 'script' in command ? (command.args ?? []) : command;
  // Other scripts put their arguments to uses that cannot be told from here.
  const isProgram = script === undefined || script.includes('"$@"');
  const isAfterOption = (at: number) => words.slice(0, at).includes('--') || words[at - 1]!.startsWith('-');
  const found = {
    'is in shell text':
      script?.includes(MARK) || words.some((word, at) => word.includes(MARK) && isShellText(words, at)),
    'is on a command line': secret && words.some((word) => word.includes(MARK)),
    'is taken for an option': isProgram && words.some((word, at) => at > 0 && DASHED.test(word) && !isAfterOption(at)),
  };
  return Object.entries(found).flatMap(([fault, holds]) => (holds ? [fault] : []));
}

function isShellText(words: readonly string[], at: number): boolean {
  return words[at - 1] === '-c' && (words[at - 2] ?? '').endsWith('sh');
}

const faults = new Set<string>();
const reached = new Set<string>();
for (const load of Object.values(builtinModules)) {
  const { default: module } = await load();
  if (module.controllerOnly) continue;
  const short = module.name.split('.').at(-1)!;
  const trials = TEXTS.flatMap((text) => placings(module.args, text)).flatMap((placing) =>
    (module.examples ?? [{}]).flatMap((example) =>
      WORLDS.map(async (world) => {
        const commands = await commandsOf(module, toDict({ ...example, ...placing.args }), world);
        if (JSON.stringify(commands).includes(MARK)) reached.add(short);
        for (const fault of commands.flatMap((command) => faultsOf(command, placing.secret)))
          faults.add(`${short} ${placing.name} ${fault}`);
      }),
    ),
  );
  await Promise.all(trials);
}
console.log(JSON.stringify({ faults: [...faults].sort(), reached: [...reached] }));
process.exit(0);
