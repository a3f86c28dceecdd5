import { randomInt } from 'node:crypto';
import { type Host, type Plan, type Result, type Script, type Task, TaskFailure } from '../index.js';
import { readReply } from './reply.js';
import { commandResult, exitStatus, type Wording } from './outcome.js';
import { hostFolder } from '../scratch.js';

const FORMAT = 1;

/** What a job's own file holds. Its output and exit status go in files beside it. */
interface JobRecord {
  readonly play_job: number;
  readonly limit: number;
  readonly wording?: Wording;
  /** Its output is a module's reply. */
  readonly isModule?: boolean;
  /** For a job that had nothing to run. */
  readonly result?: Result;
}

/** Leads its own process group, so that the timer can kill all of the job and nothing else. */
const SUPERVISE = `job=$1 limit=$2; shift 2
start=$(date +%s)
finish() { [ -e "$job" ] && echo "$1 $start $(date +%s)" >>"$job.exit"; }
(trap 'kill $!; exit' TERM; sleep "$limit" & wait; finish timeout; kill -s KILL 0) &
timer=$!
{ rm -f "$job.stdin"; "$@"; } <"$job.stdin" >>"$job.stdout" 2>>"$job.stderr"
finish $?
kill $timer`;

const START = `supervise=$1 job=$2; shift
(umask 077; mkdir -p "\${job%/*}" && printf %s "$PLAY_JOB" >"$job" && cat >"$job.stdin" &&
  : >"$job.stdout" && : >"$job.stderr") || exit
unset PLAY_JOB
if command -v setsid >/dev/null; then detach=setsid; else detach=nohup; set -m; fi
$detach /bin/sh -c "$supervise" sh "$@" </dev/null >/dev/null 2>&1 &`;

export async function jobFile(host: Host, task: Task, id: string): Promise<string> {
  if (!/^\w[\w.-]*$/.test(id)) throw new TaskFailure(`'${id}' is not the id of a job.`);
  return `${await hostFolder(host, task, 'ansible_async_dir', task.templates.services.settings.asyncDir)}/${id}`;
}

/** A plan's `detach` for a script, whose result is worded as `command` words it if there is a `wording`. */
export function detached(
  host: Host,
  task: Task,
  { script, args = [], stdin }: Script,
  outcome: Pick<JobRecord, 'wording' | 'result' | 'isModule'> = {},
): NonNullable<Plan['detach']> {
  return async (limit) => {
    const id = `j${randomInt(1e12)}.${process.pid}`;
    const file = await jobFile(host, task, id);
    const record: JobRecord = { play_job: FORMAT, limit, ...outcome };
    const { rc, stderr } = await host.run({
      script: START,
      args: [SUPERVISE, file, `${limit}`, '/bin/sh', '-c', script, 'sh', ...args],
      env: { PLAY_JOB: JSON.stringify(record) },
      stdin,
    });
    if (rc !== 0) throw new TaskFailure(`Could not start the job: ${stderr.trim()}`);
    return { ansible_job_id: id, started: true, finished: false, results_file: file, changed: true };
  };
}

/** A plan with nothing to run, which still leaves a job for `async_status` to find. */
export function settled(host: Host, task: Task, result: Result): Plan {
  return { result, detach: detached(host, task, { script: ':' }, { result }) };
}

export function jobParts(file: string): string[] {
  return ['', '.exit', '.stdout', '.stderr'].map((suffix) => file + suffix);
}

// The output is sent only once it is whole, however often the job is asked about.
const READ_IF_DONE = '[ ! -s "$1.exit" ] || cat "$1.$2"';

/** The state of a detached job, or `undefined` if there is none. */
export async function readJob(host: Host, file: string): Promise<{ result?: Result } | undefined> {
  const [stored, exit, stdout = '', stderr = ''] = await Promise.all([
    host.readFile(file),
    ...['exit', 'stdout', 'stderr'].map(async (part) => {
      return (await host.run({ script: READ_IF_DONE, args: [file, part] })).stdout;
    }),
  ]);
  if (!stored) return undefined;
  const { limit, wording, result, isModule } = parseRecord(stored.toString(), file);
  if (result || !exit) return { result };
  const [status, start, end] = exit.split(/\s/);
  if (status === 'timeout') return { result: { failed: true, msg: overtimeMessage(limit) } };
  const output = { rc: Number(status), stdout, stderr };
  if (isModule) return { result: readReply(output) };
  const time = (seconds: string | undefined): Date => new Date(Number(seconds) * 1000);
  return { result: wording ? commandResult(wording, output, time(start), time(end)) : exitStatus(output) };
}

function parseRecord(text: string, file: string): JobRecord {
  if (text.startsWith(`{"play_job":${FORMAT},`)) return JSON.parse(text) as JobRecord;
  throw new TaskFailure(`${file} is not a job that this version of play started.`);
}

/** What a job that its own timer stopped says. */
export function overtimeMessage(limit: number): string {
  return `Job reached maximum time limit of ${limit} seconds.`;
}
