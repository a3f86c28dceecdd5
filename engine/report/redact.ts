import type { Diff } from '../module/plan.js';
import { toDict } from '../values/convert.js';
import { type Dict, isDict, Special, TemplateText, type Value } from '../values/model.js';
import { isPasswordVariable, MASK, type Secrets } from '../values/secrets.js';
import type { Problem, RunEvent, TaskInfo } from './events.js';
import { withoutSecretData } from './kubernetes-secret.js';

/** Escaping longer text for a terminal or for JSON could take all the memory there is. */
const LONGEST_SHOWN = 16 * 2 ** 20;
const OLD_MASK = `${MASK} (before)`;
/** A password that is spelt out on a quoted line, which may never have been read as a value. */
const WRITTEN_PASSWORD =
  /(?<!update_)(pass(?:word|wd|phrase)?["']?\s*[:=]\s*)(?!["']?\{\{|!vault)("[^"]*"|'[^']*'|[^\s|>][^\s]*)/g;

function maskedText(text: string, secrets: Secrets): string {
  const safe = secrets.mask(text);
  if (safe.length <= LONGEST_SHOWN) return safe;
  return `${safe.slice(0, LONGEST_SHOWN / 16)}\n... ${safe.length - LONGEST_SHOWN / 16} more characters are not shown`;
}

/** A secret that a change replaces is not known by its value, only by its place: where `after` has a mask. */
function withoutReplaced(before: string, after: string): string {
  if (!after.includes(MASK) || before === after) return before;
  if (after.trim() === MASK) return before && `${OLD_MASK}\n`;
  const kept = new Set(after.split('\n'));
  const starts = new Set([...kept].filter((line) => line.includes(MASK)).map((line) => line.split(MASK)[0]!));
  const labels = [...starts].filter((start) => start.trim()).sort((a, b) => b.length - a.length);
  const replacement = (line: string): string => {
    const label = kept.has(line) ? undefined : labels.find((start) => line.startsWith(start));
    return label === undefined ? line : label + OLD_MASK;
  };
  return before.split('\n').map(replacement).join('\n');
}

function maskedDict(dict: Dict, secrets: Secrets, keepsKeys = false): Dict {
  const safe: Dict = new Map();
  for (const [key, item] of withoutSecretData(dict)) {
    const name = key instanceof TemplateText ? key.text : key;
    const shown = item && isPasswordVariable(name) ? MASK : masked(item, secrets);
    safe.set(typeof name === 'string' && !keepsKeys ? secrets.maskName(name) : name, shown);
  }
  const [before, after] = [safe.get('before'), safe.get('after')];
  if (typeof before === 'string' && typeof after === 'string') safe.set('before', withoutReplaced(before, after));
  return safe;
}

/** With the number of secrets that were known then. */
const frozenLists = new WeakMap<Value[], { known: number; safe: Value[] }>();

function maskedList(list: Value[], secrets: Secrets): Value[] {
  const earlier = frozenLists.get(list);
  if (earlier?.known === secrets.count) return earlier.safe;
  const safe = list.map((item) => masked(item, secrets));
  if (Object.isFrozen(list)) frozenLists.set(list, { known: secrets.count, safe });
  return safe;
}

export function masked(value: Value, secrets: Secrets): Value {
  if (typeof value === 'string') return maskedText(value, secrets);
  if (value instanceof TemplateText) return maskedText(value.text, secrets);
  if (Array.isArray(value)) return maskedList(value, secrets);
  if (isDict(value)) return maskedDict(value, secrets);
  if (typeof value !== 'number' && typeof value !== 'bigint' && !(value instanceof Special)) return value;
  const text = value instanceof Special ? value.toText() : String(value);
  const safe = secrets.maskName(text);
  return safe === text ? value : safe;
}

export function maskedProblem<T extends Problem>(problem: T, secrets: Secrets): T {
  const { message, hint, location } = problem;
  const text = location?.text && secrets.maskName(location.text).replace(WRITTEN_PASSWORD, `$1${MASK}`);
  return {
    ...problem,
    message: maskedText(message, secrets),
    hint: hint && secrets.mask(hint),
    location: location && { ...location, text },
  };
}

function maskedDiff(diff: Diff, secrets: Secrets): Diff {
  return Object.fromEntries(maskedDict(toDict(diff), secrets, true)) as Diff;
}

function maskedTask(task: TaskInfo, secrets: Secrets): TaskInfo {
  const [name, args] = [secrets.maskName(task.name), task.args && secrets.maskName(task.args)];
  return name === task.name && args === task.args ? task : { ...task, name, args };
}

function maskedPayload(event: RunEvent, secrets: Secrets): RunEvent {
  switch (event.type) {
    case 'item-result':
    case 'host-result':
      return {
        ...event,
        ...('label' in event && { label: masked(event.label, secrets) }),
        // Its top-level keys are names, which scripts look for.
        result: maskedDict(event.result, secrets, true),
        diffs: event.diffs.map((diff) => maskedDiff(diff, secrets)),
        problem: event.problem && maskedProblem(event.problem, secrets),
      };
    case 'play-start':
      return { ...event, name: secrets.maskName(event.name) };
    case 'included':
      return { ...event, name: secrets.maskName(event.name), label: event.label && masked(event.label, secrets) };
    case 'progress':
    case 'notice':
      return { ...event, text: secrets.mask(event.text) };
    case 'warning':
    case 'error':
      return maskedProblem(event, secrets);
    case 'recap':
      return event.customStats ? { ...event, customStats: maskedDict(event.customStats, secrets) } : event;
    default:
      return event;
  }
}

/** The one point at which secrets are taken out of what a run shows. Registered values are not touched. */
export function redact(event: RunEvent, secrets: Secrets): RunEvent {
  const safe = maskedPayload(event, secrets);
  if (!('task' in safe)) return safe;
  const task = maskedTask(safe.task, secrets);
  return task === safe.task ? safe : { ...safe, task };
}
