import { resolveMode } from '../module/files/mode.js';
import type { ModuleTask } from '../playbook/tree.js';
import { problemAt } from '../report/problem.js';
import { PlayError } from '../values/errors.js';
import type { Dict, Value } from '../values/model.js';
import { positionOf } from '../values/positions.js';
import { compileRegex } from '../values/regex.js';
import type { Findings } from './findings.js';

type Rule = (value: string | number, args: Dict) => void;

/** A fault that a run would not stop at. */
class Doubt extends PlayError {}

function checkRegex(value: Value): void {
  if (typeof value === 'string') compileRegex(value);
}

function checkMode(value: string | number): void {
  // An unquoted 0644 arrives as 420. No usual mode arrives as one of these.
  if (typeof value === 'number' && /^(400|44[04]|5[5-7][0-7]|[67][0-7][0-7])$/.test(`${value}`)) {
    const message = `The mode ${value} is a decimal number, which sets the permissions 0${value.toString(8)}.`;
    throw new Doubt(message, { hint: `Write "0${value}", in quotes.` });
  }
  resolveMode(value, { mode: 0, isDirectory: false, umask: 0 }, () => ({}));
}

function checkValidation(value: Value): void {
  if (typeof value !== 'string' || value === '' || value.includes('%s')) return;
  throw new PlayError(`validate must contain %s: ${value}`, { hint: 'Put %s where the file to check is named.' });
}

function checkContent(_content: Value, args: Dict): void {
  if (typeof args.get('src') !== 'string' || args.get('src') === '') return;
  throw new PlayError('src and content are mutually exclusive', { hint: 'Remove one of them.' });
}

const WRITING: Record<string, Rule> = { mode: checkMode, validate: checkValidation };

/** What modules require of their arguments, beyond their types. */
const RULES = new Map<string, Record<string, Rule>>([
  ['assemble', { ...WRITING, regexp: checkRegex }],
  ['blockinfile', WRITING],
  ['copy', { ...WRITING, directory_mode: checkMode, content: checkContent }],
  ['file', { mode: checkMode }],
  ['get_url', { mode: checkMode }],
  ['lineinfile', { ...WRITING, regexp: checkRegex, insertafter: checkRegex, insertbefore: checkRegex }],
  ['replace', { ...WRITING, regexp: checkRegex }],
  ['template', WRITING],
  ['unarchive', { mode: checkMode }],
]);

/** Checks the arguments that are written as plain values. */
export function checkArgumentValues(module: string, args: Dict, task: ModuleTask, findings: Findings): void {
  for (const [name, rule] of Object.entries(RULES.get(module) ?? {})) {
    const value = args.get(name);
    try {
      if (typeof value === 'string' || typeof value === 'number') rule(value, args);
    } catch (error) {
      if (!(error instanceof PlayError)) throw error;
      const problem = problemAt(
        error.message,
        positionOf(args, name) ?? task.action.text?.position ?? task.position,
        error.hint,
      );
      findings.add(error instanceof Doubt || task.enclosure.keywords.ignore_errors ? 'warning' : 'error', problem);
    }
  }
}
