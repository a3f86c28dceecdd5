import { toBoolean, toInteger, toNumber } from '../values/coerce.js';
import { invalidKeyword } from '../playbook/keywords.js';
import type { Enclosure, InheritedKeyword, Written } from '../playbook/tree.js';
import type { TemplateContext } from '../template/context.js';
import { checkCondition, resolve } from '../template/index.js';
import { PlayError, UndefinedError } from '../values/errors.js';
import { OMIT, type Value } from '../values/model.js';
import { toText } from '../values/python.js';

/** Evaluates a keyword and converts it. One that gives `omit` or nothing counts as absent. */
export async function evaluated<T>(
  name: string,
  keyword: Written | undefined,
  convert: (value: Value) => T,
  context: TemplateContext,
): Promise<T | undefined> {
  if (!keyword) return undefined;
  const value = typeof keyword.value === 'object' ? await resolve(keyword.value, context) : keyword.value;
  // Running on the task's own host when a template came out empty would be a guess.
  if (name === 'delegate_to' && value !== keyword.value && (value === null || value === ''))
    throw invalidKeyword(name, keyword, new Error('Empty hostname produced from delegate_to'));
  if (value === OMIT || value === null) return undefined;
  try {
    return convert(value);
  } catch (error) {
    throw invalidKeyword(name, keyword, error);
  }
}

export function toTexts(value: Value): string[] {
  return Array.isArray(value) ? value.flatMap(toTexts) : [toText(value)];
}

function toHostName(value: Value): string | undefined {
  return toText(value) || undefined;
}

const CONVERSIONS = {
  any_errors_fatal: toBoolean,
  become: toBoolean,
  become_exe: toText,
  become_flags: toText,
  become_method: toText,
  become_user: toText,
  check_mode: toBoolean,
  debugger: toText,
  connection: toText,
  delegate_facts: toBoolean,
  delegate_to: toHostName,
  diff: toBoolean,
  ignore_errors: toBoolean,
  ignore_unreachable: toBoolean,
  no_log: toBoolean,
  notify: toTexts,
  port: toInteger,
  remote_user: toText,
  run_once: toBoolean,
  throttle: toInteger,
  timeout: toNumber,
} satisfies Record<InheritedKeyword, (value: Value) => unknown>;

export type KeywordValues<K extends InheritedKeyword = InheritedKeyword> = {
  [N in K]?: ReturnType<(typeof CONVERSIONS)[N]>;
};

/** The values of inherited keywords: for each, the innermost that is not omitted. */
export async function keywordValues<K extends InheritedKeyword>(
  { keywords }: Enclosure,
  names: readonly K[],
  context: TemplateContext,
): Promise<KeywordValues<K>> {
  const values: Record<string, unknown> = {};
  for (const name of names) {
    for (const keyword of keywords[name] ?? []) {
      values[name] = await evaluated<unknown>(name, keyword, CONVERSIONS[name], context);
      if (values[name] !== undefined) break;
    }
  }
  return values as KeywordValues<K>;
}

/** The first of the conditions that does not hold. */
export async function firstFalse(
  conditions: readonly Written[],
  context: TemplateContext,
): Promise<Written | undefined> {
  for (const condition of conditions) {
    try {
      if (!(await checkCondition(condition.value, context, condition.position))) return condition;
    } catch (error) {
      if (!(error instanceof PlayError)) throw error;
      error.position ??= condition.position;
      if (error instanceof UndefinedError) error.message = `Error while evaluating conditional: ${error.message}`;
      throw error;
    }
  }
  return undefined;
}
