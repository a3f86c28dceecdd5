import { compareEntries, operand, walk, within } from '../../../engine/module/files/index.js';
import { type Argv, type Host, type Identity, TaskFailure, type Value } from '../../../engine/module/index.js';
import { CONTROL_ESCAPES } from '../../../engine/values/regex-parser.js';
import { ENGLISH, flags, lines } from '../../../engine/module/programs.js';
import type { Scratch } from '../../../engine/module/scratch.js';

interface UnpackOptions {
  readonly dest: string;
  readonly include: readonly string[];
  readonly exclude: readonly string[];
  readonly extra_opts: readonly string[];
  readonly keep_newer: boolean;
  readonly mode?: Value;
  readonly owner?: string;
  readonly group?: string;
}

interface Survey {
  /** What the archive holds; folders end in a slash. */
  readonly files: string[];
  /** A line for each difference from what is unpacked. */
  readonly differences: string[];
}

export interface Unpacker {
  readonly handler: string;
  readonly command: Argv;
  survey(): Promise<Survey>;
}

interface Job {
  readonly host: Host;
  readonly identity: Identity;
  readonly archive: string;
  readonly scratch: Scratch;
  readonly options: UnpackOptions;
}

/** By their first bytes. GNU and BSD tar know the rest by themselves. */
const COMPRESSIONS = { '\x1f\x8b': '-z', BZh: '-j', '\xfd7zXZ': '-J' };

function unreadable({ archive }: Job, program: string, stderr: string): TaskFailure {
  const hint = `Check that it is a tar or zip archive, and that the host has ${program} and the program that decompresses it.`;
  return new TaskFailure(`Failed to find handler for "${archive}". ${stderr.trim()}`, {}, { hint });
}

/** Undoes the escapes in GNU tar's list. */
function unescapeName(name: string): string {
  const bytes = name.replace(/\\(?:([0-7]{3})|(.))/g, (_, octal: string | undefined, letter: string) =>
    String.fromCharCode(octal ? parseInt(octal, 8) : (CONTROL_ESCAPES[letter] ?? letter.charCodeAt(0))),
  );
  return Buffer.from(bytes, 'latin1').toString();
}

async function surveyWithGnuTar(job: Job, tar: (action: string) => Argv): Promise<Survey> {
  const { host, identity, options } = job;
  const [listed, compared] = await Promise.all(
    ['--list', '--diff'].map((action) => host.run({ argv: tar(action), env: ENGLISH })),
  );
  if (listed!.rc !== 0) throw unreadable(job, 'tar', listed!.stderr);
  // tar takes any compressed file that is shorter than one of its blocks for an empty archive.
  if (!listed!.stdout) throw unreadable(job, 'tar', 'It holds no files.');
  const isRoot = identity.uid === 0;
  const kinds = flags({
    'Mod time differs|Size differs|Contents differ|Symlink differs|File type differs|No such file or directory': true,
    'Mode differs': options.mode === undefined && isRoot,
    'Uid differs': isRoot && !options.owner,
    'Gid differs': isRoot && !options.group,
  });
  const matters = new RegExp(`: (${kinds.join('|')})$`);
  // A folder that `--strip-components` takes away is reported as missing, with no name.
  const differences = lines(compared!.stdout + compared!.stderr).filter(
    (line) => matters.test(line) && !line.startsWith('tar: : '),
  );
  return { files: lines(listed!.stdout).map(unescapeName), differences };
}

/** For programs that cannot compare: unpacks into the scratch folder, and compares that with `dest`. */
async function surveyByTrial(job: Job, command: (into: string) => Argv): Promise<Survey> {
  const { host, options } = job;
  const trial = within(await job.scratch.folder(), 'trial');
  const [, { rc, stderr }, { entries }] = await Promise.all([
    host.run(['mkdir', trial]),
    host.run(command(trial)),
    walk(host, trial),
  ]);
  if (!unpacked(command(trial), rc)) throw unreadable(job, command(trial)[0]!, stderr);
  const paths = entries.map(({ name }) => within(options.dest, name));
  const comparing = compareEntries(host, entries, paths);
  // So that the trial can be removed, whatever its modes.
  const isLocked = entries.some(({ stat }) => stat.type === 'directory' && (stat.mode & 0o700) !== 0o700);
  const { stats, same } = await (isLocked
    ? comparing.finally(() => host.run(['chmod', '-R', 'u+rwX', trial]))
    : comparing);
  const differing = entries.filter(({ stat }, at) => {
    const old = stats[at];
    if (!old || stat.type === 'directory') return !old;
    if (options.keep_newer && old.mtime >= stat.mtime) return false;
    return !same[at] || (stat.type !== 'link' && options.mode === undefined && old.mode !== stat.mode);
  });
  return {
    files: entries.map(({ name, stat }) => (stat.type === 'directory' ? `${name}/` : name)),
    differences: differing.map(({ name }) => `${name}: differs`),
  };
}

/** unzip's status 1 is only a warning. */
export function unpacked(command: Argv, rc: number): boolean {
  return rc === 0 || (command[0] === 'unzip' && rc === 1);
}

/** The trial also holds folders that a zip only implies, so its own list is preferred. */
async function surveyZip(job: Job, members: Argv, unzip: (into: string) => Argv): Promise<Survey> {
  const [trial, { stdout }] = await Promise.all([
    surveyByTrial(job, unzip),
    job.host.run(['unzip', '-Z1', ...members]),
  ]);
  const [listed, present] = [lines(stdout), new Set(trial.files)];
  // BusyBox makes no such list, and options such as `-j` unpack under other names.
  return listed.length > 0 && listed.every((name) => present.has(name)) ? { ...trial, files: listed } : trial;
}

function zipUnpacker(job: Job): Unpacker {
  const { include, exclude, extra_opts, keep_newer, dest } = job.options;
  const members = [operand(job.archive), ...include.map(operand), ...(exclude.length > 0 ? ['-x', ...exclude] : [])];
  const unzip = (into: string): Argv => [
    'unzip',
    keep_newer ? '-quo' : '-qo',
    ...extra_opts,
    ...members,
    '-d',
    operand(into),
  ];
  return { handler: 'ZipArchive', command: unzip(dest), survey: () => surveyZip(job, members, unzip) };
}

/** GNU tar finds the compression by itself, so it can survey an archive whose `start` is not known yet. */
function tarUnpacker(job: Job, start = ''): Unpacker {
  const { include, exclude, extra_opts, keep_newer, dest } = job.options;
  const gnu = job.identity.userland === 'gnu';
  const compression = Object.entries(COMPRESSIONS).find(([magic]) => start.startsWith(magic))?.[1];
  const tar = (action: string, into = dest): Argv => [
    'tar',
    action,
    '-C',
    operand(into),
    ...(compression ? [compression] : []),
    ...extra_opts,
    ...flags({
      '--show-transformed-names': gnu,
      '--force-local': gnu,
      '--keep-newer-files': keep_newer && action === '-x',
    }),
    ...exclude.map((pattern) => `--exclude=${pattern}`),
    '-f',
    operand(job.archive),
    '--',
    ...include,
  ];
  return {
    handler: compression === '-z' ? 'TgzArchive' : 'TarArchive',
    command: tar('-x'),
    survey: () => (gnu ? surveyWithGnuTar(job, tar) : surveyByTrial(job, (into) => tar('-x', into))),
  };
}

/** Chooses a program by the archive's first bytes. With `willSurvey`, the likeliest survey shares their round trip. */
export async function unpackerFor(job: Job, willSurvey: boolean): Promise<Unpacker> {
  const isNamedZip = /\.(zip|jar|war)$/i.test(job.archive);
  const needsTrial = isNamedZip || job.identity.userland !== 'gnu';
  const reading = job.host.run(['head', '-c', '8', operand(job.archive)]);
  const early = willSurvey && !needsTrial ? tarUnpacker(job).survey() : undefined;
  await Promise.allSettled([reading, early, needsTrial && job.scratch.folder()]);
  const { rc, bytes, stderr } = await reading;
  if (rc !== 0) throw new TaskFailure(`Source '${job.archive}' not readable: ${stderr.trim()}`);
  if (bytes.length === 0) throw new TaskFailure(`Invalid archive '${job.archive}', the file is 0 bytes`);
  const start = bytes.toString('latin1');
  if (isNamedZip || start.startsWith('PK')) return zipUnpacker(job);
  return { ...tarUnpacker(job, start), ...(early && { survey: () => early }) };
}
