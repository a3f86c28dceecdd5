import type { Diff } from '../module/plan.js';
import { toValue } from '../values/convert.js';
import { type Dict, isDict, TemplateText, type Value } from '../values/model.js';
import type { Secrets } from '../values/secrets.js';
import type { Problem, RunEvent } from './events.js';

export function masked(value: Value, secrets: Secrets): Value {
  if (typeof value === 'string') return secrets.mask(value);
  if (value instanceof TemplateText) return secrets.mask(value.text);
  if (Array.isArray(value)) return value.map((item) => masked(item, secrets));
  return isDict(value)
    ? new Map([...value].map(([key, item]) => [masked(key, secrets), masked(item, secrets)]))
    : value;
}

export function maskedProblem<T extends Problem>(problem: T, secrets: Secrets): T {
  const { message, hint, location } = problem;
  const text = location?.text && secrets.mask(location.text);
  return { ...problem, message: secrets.mask(message),
    hint: hint && secrets.mask(hint),
    location: location && { ...location, text },
  };
}

function maskedDiff(diff: Diff, secrets: Secrets): Diff {
  return Object.fromEntries(
    Object.entries(diff).map(([key, part]) => [key, part === undefined ? part : masked(toValue(part), secrets)]),
  );
}

/** The one point at which secrets are taken out of what a run shows. Registered values are not touched. */
export function redact(event: RunEvent, secrets: Secrets): RunEvent {
  if (secrets.isEmpty) return event;
  switch (event.type) {
    case 'item-result':
    case 'host-result':
      return {
        ...event,
        ...('label' in event && { label: masked(event.label, secrets) }),
        // Its top-level keys are names, which scripts look for.
        result: new Map([...event.result].map(([key, value]) => [key, masked(value, secrets)])),
        diffs: event.diffs.map((diff) => maskedDiff(diff, secrets)),
        problem: event.problem && maskedProblem(event.problem, secrets),
      };
    case 'included':
      return event.label === undefined ? event : { ...event, label: masked(event.label, secrets) };
    case 'progress':
    case 'notice':
      return { ...event, text: secrets.mask(event.text) };
    case 'warning':
    case 'error':
      return maskedProblem(event, secrets);
    case 'recap':
      return event.customStats ? { ...event, customStats: masked(event.customStats, secrets) as Dict } : event;
    default:
      return event;
  }
}
