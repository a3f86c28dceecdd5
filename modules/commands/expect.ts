import { randomUUID } from 'node:crypto';
import { USE_TASK_PATH } from '../../engine/host/commands.js';
import { arg, defineModule, type Dict, type Host, type Result, TaskFailure } from '../../engine/module/index.js';
import { toRepr, toText } from '../../engine/values/python.js';
import { compileRegex } from '../../engine/values/regex.js';
import { splitWords } from '../../engine/values/words.js';
import { reasonToSkip } from './parts/guards.js';
import { chomp, timing } from '../../engine/module/jobs/outcome.js';
import { commandLine, noCheckMode, requireProgram } from '../../engine/module/programs.js';

interface Session {
  readonly command: string;
  readonly chdir: string | undefined;
  readonly echo: boolean;
  readonly responses: Dict;
  /** The longest wait for the next prompt, or for the end. */
  readonly seconds: number | undefined;
}

/** Gives a function that takes more output and returns the lines to type. */
function responder(responses: Dict): (text: string) => string[] {
  const prompts = [...responses].map(([key, answers]) => {
    return { key: toText(key), regex: compileRegex(toText(key), { dotAll: true }), answers, used: 0 };
  });
  let unread = '';
  return (text) => {
    const typed: string[] = [];
    for (unread += text; ;) {
      const found = prompts.flatMap((prompt) => {
        const match = prompt.regex.search(unread);
        return match?.end ? [{ prompt, match }] : [];
      });
      const [first] = found.sort((a, b) => a.match.start - b.match.start);
      if (!first) return typed;
      const { prompt, match } = first;
      const answer = Array.isArray(prompt.answers) ? prompt.answers[prompt.used++] : prompt.answers;
      if (answer === undefined) {
        const output = toRepr(unread.slice(0, match.end));
        throw new TaskFailure(`No remaining responses for '${prompt.key}', output was 'b${output}'`);
      }
      typed.push(`${chomp(toText(answer))}\n`);
      unread = unread.slice(match.end);
    }
  };
}

async function converse(host: Host, { command, chdir, echo, responses, seconds }: Session): Promise<Result> {
  const [script, { userland }] = await Promise.all([requireProgram(host, 'script'), host.identity()]);
  // Not every `script` passes the exit status on, so the session prints its process id first and its status last.
  const mark = randomUUID();
  const line = `stty ${echo ? '' : '-'}echo; echo $$; (${USE_TASK_PATH}; exec ${commandLine(splitWords(command))}); echo ${mark} $?`;
  const argv = userland === 'bsd' ? [script, '-q', '/dev/null', 'sh', '-c', line] : [script, '-qc', line, '/dev/null'];
  const respond = responder(responses);
  const terminal = await host.spawn({ argv, cwd: chdir, env: { SHELL: '/bin/sh' } });
  let [printed, pid, timedOut] = ['', '', false];
  const hangUp = (): Promise<unknown> => host.run({ script: 'kill -s KILL -- "-$1"', args: [pid] }).catch(() => {});
  const expire = (): void => {
    timedOut = true;
    void hangUp();
  };
  const timer = seconds === undefined ? undefined : setTimeout(expire, seconds * 1000);
  try {
    for await (const chunk of terminal.stdout.setEncoding('utf8') as AsyncIterable<string>) {
      const [header = '', id = pid] = (!pid && /^(\d+)\r\n/.exec(printed + chunk)) || [];
      const text = header ? (printed + chunk).slice(header.length) : chunk;
      [printed, pid] = [header ? text : printed + text, id];
      for (const answer of pid ? respond(text.split(mark)[0] ?? '') : []) {
        terminal.stdin.write(answer);
        timer?.refresh();
      }
    }
  } catch (error) {
    await hangUp();
    throw error;
  } finally {
    clearTimeout(timer);
    terminal.stdin.end();
  }
  const { stderr } = await terminal.done;
  const [output = '', status] = printed.split(mark);
  const stdout = chomp(output);
  if (timedOut) return { stdout, rc: null, failed: true, msg: 'command exceeded timeout' };
  if (status === undefined)
    throw new TaskFailure(`Could not run the command on a terminal: ${stderr.trim() || stdout}`);
  const rc = parseInt(status, 10);
  return { stdout, rc, ...(rc !== 0 && { failed: true, msg: 'non-zero return code' }) };
}

export default defineModule({
  name: 'ansible.builtin.expect',
  summary: 'Run a program on a terminal and answer its prompts.',
  notes: ['The host needs `script`, from util-linux, BusyBox or BSD, in place of `pexpect`.'],
  args: {
    command: arg.str('The command line, which no shell reads.', { required: true }),
    responses: arg.dict('For each regular expression, an answer or a list of answers in turn.', { required: true }),
    chdir: arg.path('Folder to run in.'),
    creates: arg.path('Do not run if this path exists.'),
    removes: arg.path('Run only if this path exists.'),
    echo: arg.bool('Show the answers in the output.', { default: false }),
    timeout: arg.raw('Seconds to wait for each prompt; null for no limit.', { default: 30, nullable: true }),
  },
  examples: [{ command: 'passwd deploy', responses: { '(?i)password': '{{ new_password }}' } }],
  async plan(args, host, task) {
    const { command: cmd, chdir, echo, responses, timeout } = args;
    if (!cmd.trim()) throw new TaskFailure('no command given', { rc: 256 });
    const seconds = timeout === null ? undefined : Number(toText(timeout));
    if (Number.isNaN(seconds)) throw new TaskFailure(`timeout must be a number of seconds, not ${toRepr(timeout)}`);
    const reason = task.check ? undefined : await reasonToSkip(args, host);
    if (reason) return { result: { cmd, rc: 0, stdout: `skipped, since ${reason.pattern} ${reason.state}` } };
    return {
      predicted: noCheckMode('expect'),
      async apply() {
        const start = new Date();
        const result = await converse(host, { command: cmd, chdir, echo, responses, seconds });
        return { changed: true, cmd, ...result, ...timing(start, new Date()) };
      },
    };
  },
});
