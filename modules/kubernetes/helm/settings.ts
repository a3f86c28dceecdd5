import { type Dict, isDict, PlayError, type Value } from '../../../engine/module/index.js';
import { parseJson } from '../../../engine/values/json.js';

export type SettingType = 'raw' | 'string' | 'json' | 'file';

export interface Setting {
  readonly path: readonly (string | number)[];
  readonly value: Value;
}

/** Helm's own limits. */
const [HIGHEST_INDEX, DEEPEST] = [65_536, 30];
const KEY = /((?:\\[^]|[^\\=,])+)=/y;
const TEXT = /(?:\{((?:\\[^]|[^\\}])*)\}|((?:\\[^]|[^\\,])*))(?:,|$)/y;
const JSON_TOKEN = /"(?:\\.|[^"\\])*"|[^]/gy;

function malformed(): PlayError {
  return new PlayError("An entry of 'set_values' is not of the form key=value.", {
    hint: 'Write a comma or a dot that is part of the text as \\, or \\.',
  });
}

function unescape(text: string): string {
  return text.replace(/\\([^])/g, '$1');
}

function pathOf(key: string): (string | number)[] {
  const steps = [...key.matchAll(/\[(\d+)\]|(?:\\[^]|[^\\.[])+/g)];
  const path = steps.map(([name, index]) => (index === undefined ? unescape(name) : Number(index)));
  const isTooLarge = path.length > DEEPEST || path.some((step) => typeof step === 'number' && step > HIGHEST_INDEX);
  if (isTooLarge || typeof path[0] !== 'string') throw malformed();
  return path;
}

function typed(text: string, type: SettingType): Value {
  if (type !== 'raw') return text;
  if (/^(true|false|null)$/i.test(text)) return JSON.parse(text.toLowerCase()) as Value;
  if (!/^(0|[1-9]\d{0,17}|[-+]\d{1,18})$/.test(text)) return text;
  return Number.isSafeInteger(Number(text)) ? Number(text) : BigInt(text);
}

function matchAt(pattern: RegExp, text: string, offset: number): RegExpExecArray {
  pattern.lastIndex = offset;
  const match = pattern.exec(text);
  if (match) return match;
  throw malformed();
}

/** A value and the length of its text, with the comma after it. */
function readJson(text: string): [Value, number] {
  let [depth, end] = [0, text.length];
  for (const { 0: token, index } of text.matchAll(JSON_TOKEN)) {
    depth += Number('[{'.includes(token)) - Number(']}'.includes(token));
    if (token !== ',' || depth > 0) continue;
    end = index;
    break;
  }
  return [parseJson({ path: '<set_values>', text: text.slice(0, end).trim() || 'null', secret: true }), end + 1];
}

function readText(text: string, type: SettingType): [Value, number] {
  const [whole, list, single] = matchAt(TEXT, text, 0);
  const items =
    list === undefined ? undefined : [...`${list},`.matchAll(/((?:\\[^]|[^\\,])*),/g)].map(([, item]) => item!);
  return [items?.map((item) => typed(unescape(item), type)) ?? typed(unescape(single!), type), whole.length];
}

/** Reads the syntax of Helm's `--set`: `a.b[0]=1,c={x,y}`. For the type `file`, the values are paths. */
export function parseSettings(text: string, type: SettingType): Setting[] {
  const settings: Setting[] = [];
  for (let offset = 0; offset < text.length;) {
    const [head, key] = matchAt(KEY, text, offset);
    const rest = text.slice(offset + head.length);
    const [value, length] = type === 'json' ? readJson(rest) : readText(rest, type);
    settings.push({ path: pathOf(key!), value });
    offset += head.length + length;
  }
  return settings;
}

function placed(within: Value | undefined, [step, ...rest]: Setting['path'], value: Value): Value {
  if (step === undefined) return value;
  if (typeof step === 'string') {
    const dict: Dict = new Map(isDict(within) ? within : []);
    return dict.set(step, placed(dict.get(step), rest, value));
  }
  const list = Array.isArray(within) ? within : [];
  const length = Math.max(list.length, step + 1);
  return Array.from({ length }, (_, index) =>
    index === step ? placed(list[step], rest, value) : (list[index] ?? null),
  );
}

export function withSetting(values: Dict, { path, value }: Setting): Dict {
  return placed(values, path, value) as Dict;
}
