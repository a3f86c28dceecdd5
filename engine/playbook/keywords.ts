import { toBoolean, toInteger, toNumber } from '../values/coerce.js';
import { messageOf, ParseError, PlayError } from '../values/errors.js';
import { type Dict, isDict, sourceText, TemplateText, typeName, type Value, Vaulted } from '../values/model.js';
import { keyPositionOf, positionOf } from '../values/positions.js';
import { toText } from '../values/python.js';
import { didYouMean } from '../values/suggest.js';
import type { Loader } from './loader.js';
import type { Written } from './tree.js';

/** `any` is checked where it is used, or takes several shapes. */
type KeywordType = 'bool' | 'int' | 'number' | 'text' | 'mapping' | 'list' | 'any';
export type Keywords = Readonly<Record<string, KeywordType>>;

const COMMON: Keywords = {
  any_errors_fatal: 'bool',
  become: 'bool',
  become_exe: 'text',
  become_flags: 'text',
  become_method: 'text',
  become_user: 'text',
  check_mode: 'bool',
  collections: 'any',
  connection: 'text',
  debugger: 'text',
  diff: 'bool',
  environment: 'any',
  ignore_errors: 'bool',
  ignore_unreachable: 'bool',
  module_defaults: 'any',
  name: 'any',
  no_log: 'bool',
  port: 'int',
  remote_user: 'text',
  run_once: 'bool',
  tags: 'any',
  throttle: 'int',
  timeout: 'int',
  vars: 'mapping',
};

export const ROLE_KEYWORDS: Keywords = { ...COMMON, delegate_facts: 'bool', delegate_to: 'text', when: 'any' };

const REPEATING: Keywords = { delay: 'number', loop: 'any', loop_control: 'mapping', retries: 'int', until: 'any' };

export const BLOCK_KEYWORDS: Keywords = {
  ...ROLE_KEYWORDS,
  ...REPEATING,
  always: 'list',
  block: 'list',
  notify: 'any',
  rescue: 'list',
};

export const TASK_KEYWORDS: Keywords = {
  ...ROLE_KEYWORDS,
  ...REPEATING,
  action: 'any',
  args: 'any',
  async: 'int',
  changed_when: 'any',
  failed_when: 'any',
  local_action: 'any',
  notify: 'any',
  poll: 'int',
  register: 'text',
};

export const HANDLER_KEYWORDS: Keywords = { ...TASK_KEYWORDS, listen: 'any' };

/** The only task keywords that `include_tasks` and `include_role` take. */
export const INCLUDE_KEYWORDS: ReadonlySet<string> = new Set(
  'action args collections debugger ignore_errors listen loop loop_control name no_log register run_once tags timeout vars when'.split(
    ' ',
  ),
);

export const PLAY_KEYWORDS: Keywords = {
  ...COMMON,
  fact_path: 'text',
  force_handlers: 'bool',
  gather_facts: 'bool',
  gather_subset: 'any',
  gather_timeout: 'int',
  handlers: 'list',
  hosts: 'any',
  max_fail_percentage: 'any',
  order: 'text',
  post_tasks: 'list',
  pre_tasks: 'list',
  roles: 'list',
  serial: 'any',
  strategy: 'text',
  tasks: 'list',
  user: 'text',
  validate_argspec: 'any',
  vars_files: 'any',
  vars_prompt: 'any',
};

export const LOOP_CONTROL_KEYWORDS: Keywords = {
  break_when: 'any',
  extended: 'bool',
  extended_allitems: 'bool',
  index_var: 'text',
  label: 'any',
  loop_var: 'text',
  pause: 'number',
};

/** A keyword's value and place. One that is left empty counts as absent. */
export function written(source: Dict, key: string): Written | undefined {
  const value = source.get(key);
  return value === undefined || value === null ? undefined : { value, position: positionOf(source, key) };
}

/** The entries of a keyword that takes one value or a list of them. */
export function writtenList(source: Dict, key: string): Written[] {
  const whole = written(source, key);
  if (!whole || !Array.isArray(whole.value)) return whole ? [whole] : [];
  const list = whole.value;
  return list.map((value, index) => ({ value, position: positionOf(list, index) ?? whole.position }));
}

function checkType(type: KeywordType, value: Value): void {
  if (type === 'bool') toBoolean(value);
  else if (type === 'int') toInteger(value);
  else if (type === 'number') toNumber(value);
  else if (type === 'mapping' && !isDict(value)) throw new Error(`expected a mapping, got ${typeName(value)}`);
  else if (type === 'list' && !Array.isArray(value)) throw new Error(`expected a list, got ${typeName(value)}`);
  else if (type === 'text' && (isDict(value) || Array.isArray(value)))
    throw new Error(`expected text, got ${typeName(value)}`);
}

/** The error for a keyword whose value, literal or evaluated, is of the wrong type. */
export function invalidKeyword(key: string, { position }: Pick<Written, 'position'>, cause: unknown): ParseError {
  return new ParseError(`Error processing keyword '${key}': ${messageOf(cause)}`, {
    position,
    hint: cause instanceof PlayError ? cause.hint : undefined,
  });
}

/** Keywords of old releases, which tutorials still show. */
const RENAMED = new Map([
  ['sudo', 'become'],
  ['sudo_user', 'become_user'],
]);

/** Refuses unknown keywords and literal values of the wrong type. `isOther` lets through keys that are not keywords. */
export function checkKeywords(source: Dict, known: Keywords, owner: string, isOther?: (key: string) => boolean): void {
  for (const [rawKey, value] of source) {
    const key = sourceText(rawKey) ?? toText(rawKey);
    if (!Object.hasOwn(known, key)) {
      if (isOther?.(key)) continue;
      throw new ParseError(`'${key}' is not a valid attribute for a ${owner}`, {
        position: keyPositionOf(source, rawKey),
        hint: RENAMED.has(key) ? `It is now called '${RENAMED.get(key)}'.` : didYouMean(key, Object.keys(known)),
      });
    }
    const type = known[key]!;
    const isLater =
      (value instanceof TemplateText || value instanceof Vaulted) && type !== 'mapping' && type !== 'list';
    try {
      if (value !== null && !isLater) checkType(type, value);
    } catch (error) {
      throw invalidKeyword(key, written(source, key)!, error);
    }
  }
}

export function warnOfDebugger(source: Dict, { services }: Loader): void {
  const asked = written(source, 'debugger');
  if (asked && asked.value !== 'never')
    services.warn('play has no debugger, so the run ends where Ansible would stop and ask.', asked.position);
}
