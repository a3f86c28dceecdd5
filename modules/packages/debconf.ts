import { arg, defineModule, type Host, TaskFailure, type Value } from '../../engine/module/index.js';
import { toText } from '../../engine/values/python.js';
import { flags, lines, mustRun, plainWord } from '../../engine/module/programs.js';
import { packageLock } from './parts/lock.js';

const TYPES = [
  'boolean',
  'error',
  'multiselect',
  'note',
  'password',
  'seen',
  'select',
  'string',
  'text',
  'title',
] as const;

async function readAnswers(host: Host, name: string): Promise<Map<string, string>> {
  const { stdout } = await mustRun(host, ['debconf-show', plainWord(name, 'package')]);
  return new Map(
    lines(stdout).map((line) => {
      const [, question = '', answer = ''] = /^[* ]*([^:]*):(.*)/.exec(line) ?? [];
      return [question, answer.trim()];
    }),
  );
}

async function readPassword(host: Host, question: string): Promise<string | undefined> {
  const { stdout } = await host.run({ argv: ['debconf-communicate'], stdin: `GET ${question}\n` });
  return /^0 (.*)/.exec(stdout)?.[1];
}

function answerText(value: Value, vtype: string): string {
  if (vtype === 'multiselect' && Array.isArray(value)) return value.map(toText).join(', ');
  return vtype === 'boolean' ? toText(value).toLowerCase() : toText(value);
}

function comparable(answer: string | undefined, vtype: string): string | undefined {
  return vtype === 'multiselect'
    ? answer
        ?.split(/\s*,\s*/)
        .sort()
        .join()
    : answer;
}

export default defineModule({
  name: 'ansible.builtin.debconf',
  summary: "Answer a Debian package's questions ahead of time, or read its answers.",
  args: {
    name: arg.str('The package.', { required: true, aliases: ['pkg'] }),
    question: arg.str('The question to answer.', { aliases: ['selection', 'setting'] }),
    vtype: arg.choice(TYPES, 'The type of the answer.'),
    value: arg.raw('The answer; a list for `multiselect`.', { aliases: ['answer'] }),
    unseen: arg.bool('Leave the question marked as not seen.', { default: false }),
  },
  requiredTogether: [['question', 'vtype', 'value']],
  examples: [{ name: 'tzdata', question: 'tzdata/Areas', vtype: 'select', value: 'Europe' }],
  lock: packageLock,
  async plan({ name, question, vtype = 'string', value = '', unseen }, host, task) {
    const wanted = answerText(value, vtype);
    if (/\s/.test(name + (question ?? '')) || wanted.includes('\n')) {
      throw new TaskFailure('The name and the question must each be one word, and the value one line.');
    }
    const isSecret = vtype === 'password';
    if (isSecret) task.templates.services.secrets.add(wanted);
    const [answers, password] = await Promise.all([
      readAnswers(host, name),
      question && isSecret ? readPassword(host, question) : undefined,
    ]);
    if (!question || comparable(isSecret ? password : answers.get(question), vtype) === comparable(wanted, vtype)) {
      return { result: { msg: '', current: answers } };
    }
    const previous = answers.has(question)
      ? new Map([[question, answers.get(question) ?? '']])
      : new Map([...answers, [question, '']]);
    // Ansible sorts a list of choices only when it replaces an answer.
    const written =
      Array.isArray(value) && answers.has(question) ? answerText(value.map(toText).sort(), vtype) : wanted;
    const current = new Map([[question, written]]);
    const diff = { before: previous, after: new Map([...previous, ...current]) };
    return {
      result: { msg: '', current, previous, diff: task.diff ? diff : {} },
      diff,
      steps: [
        {
          argv: ['debconf-set-selections', ...flags({ '-u': unseen })],
          stdin: `${name} ${question} ${vtype} ${written}\n`,
        },
      ],
    };
  },
});
