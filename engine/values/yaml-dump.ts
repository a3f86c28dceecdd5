import { DateTime } from './dates.js';
import { PlayError } from './errors.js';
import { type Dict, Float, isCollection, isDict, sourceText, Special, typeName, type Value, Vaulted } from './model.js';
import { defined } from './python-objects.js';
import { compare, floatText, toText } from './python.js';
import { spellsOtherType } from './yaml-scalars.js';
import { isMultiline, type ScalarStyle, usableStyle, YamlWriter } from './yaml-writer.js';

/** The defaults give the text of `to_nice_yaml(indent=2)`. */
export interface YamlStyle {
  indent?: number;
  /** The column after which long lines fold; negative for never. */
  width?: number;
  sortKeys?: boolean;
  /** Which collections go in brackets. `leaves` are those that hold only scalars, as in `to_yaml`. */
  flow?: 'all' | 'leaves' | 'none';
  scalarStyle?: ScalarStyle;
  /** Writes text of several lines as a `|` block, for people to read. */
  literalBlocks?: boolean;
  /** More text to quote, for a reader with other rules for plain scalars. */
  quoted?: (text: string) => boolean;
  explicitStart?: boolean;
  explicitEnd?: boolean;
  /** Every value with its tag, in quotes or brackets, and on a line of its own. */
  canonical?: boolean;
  /** The `%YAML` directive's, such as `1.1`. */
  version?: string;
  /** Whether a value that appears again is written as an alias of its first appearance. */
  mayAlias?: (value: Value) => boolean;
  /** What to write in place of an entry of a list or dict, if anything. */
  replace?: (collection: Value, key: Value, item: Value) => Value | undefined;
}

const LONGEST_SIMPLE_KEY = 128;
/** YAML's names for Python's types, where they differ. */
const TAGS: Readonly<Record<string, string>> = {
  NoneType: 'null',
  list: 'seq',
  dict: 'map',
  date: 'timestamp',
  datetime: 'timestamp',
};

function spelling(value: Value): string {
  if (value === null || typeof value !== 'object') return String(value);
  if (!(value instanceof Float)) return toText(value);
  return floatText(value.value)
    .replace(/inf|nan/, '.$&')
    .replace(/^(-?\d+)e/, '$1.0e');
}

function tagOf(value: Value): string {
  return value instanceof Vaulted ? '!vault' : `!!${TAGS[typeName(value)] ?? typeName(value)}`;
}

function plainData(value: Value): Value {
  if (!(value instanceof Special) || value instanceof DateTime) return sourceText(value) ?? value;
  defined(value);
  const data = value.toData();
  if (data === undefined) throw new PlayError(`A value of type '${value.typeName}' cannot be written as YAML`);
  return data;
}

/** Keys that have no order among them stay as they are. */
function sortedEntries(entries: [Value, Value][]): [Value, Value][] {
  try {
    return entries.toSorted(([a], [b]) => compare(a, b));
  } catch (error) {
    if (error instanceof PlayError) return entries;
    throw error;
  }
}

/** A value as plain data in the order to write it, with a name for each part that appears more than once. */
function arrange(
  root: Value,
  { sortKeys = true, mayAlias, replace }: YamlStyle,
): { data: Value; anchors: Map<Value, string> } {
  const anchors = new Map<Value, string>();
  const arranged = new Map<Value, Value>();
  const copy = (value: Value): Value => {
    const entry = (key: Value, item: Value): Value => replace?.(value, key, item) ?? item;
    if (Array.isArray(value)) return Array.from(value, (item, index) => visit(entry(index, item)));
    if (value instanceof Vaulted) return new Vaulted(value.ciphertext);
    if (!isDict(value)) return value;
    const entries = Array.from(value, ([key, item]): [Value, Value] => [plainData(key), entry(key, item)]);
    return new Map((sortKeys ? sortedEntries(entries) : entries).map(([key, item]) => [visit(key), visit(item)]));
  };
  const visit = (given: Value): Value => {
    const value = plainData(given);
    if (!(isCollection(value) || value instanceof Vaulted) || !mayAlias?.(value)) return copy(value);
    const known = arranged.get(value);
    if (known === undefined) arranged.set(value, copy(value));
    else if (!anchors.has(known)) anchors.set(known, `id${String(anchors.size + 1).padStart(3, '0')}`);
    return arranged.get(value)!;
  };
  return { data: visit(root), anchors };
}

class Dumper {
  private readonly anchored = new Set<Value>();
  private readonly out: YamlWriter;
  private inFlow = false;

  constructor(
    private readonly style: YamlStyle,
    private readonly anchors: ReadonlyMap<Value, string>,
  ) {
    const { indent = 2, width = 80 } = style;
    const step = indent >= 2 && indent <= 9 ? indent : 2;
    this.out = new YamlWriter(step, width < 0 ? Infinity : width <= step * 2 ? 80 : width);
  }

  document(root: Value): string {
    const { out, style } = this;
    if (style.version !== undefined) {
      out.word(`%YAML ${style.version}`);
      out.newLine();
    }
    if (style.explicitStart || style.canonical || style.version !== undefined) out.word('---');
    if (style.canonical) out.newLine();
    this.node(root, 'item');
    const needsEnd = style.explicitEnd || out.openEnded;
    out.newLine();
    return needsEnd ? `${out.text}...\n` : out.text;
  }

  private node(value: Value, place: 'item' | 'key' | 'value'): void {
    const { out } = this;
    const anchor = this.anchors.get(value);
    if (anchor !== undefined) {
      if (this.anchored.has(value)) return out.word(`*${anchor}`);
      this.anchored.add(value);
      out.word(`&${anchor}`);
    }
    if (this.style.canonical) out.word(tagOf(value));
    const { margin } = out;
    out.margin = Math.max(margin, 0) + out.step;
    if (Array.isArray(value)) {
      if (this.wantsFlow(value)) this.flow('[', value, ']', (item) => this.node(item, 'item'));
      else {
        // A list under a key lines up with the key.
        if (margin < 0 || (place === 'value' && !out.inIndentation)) out.margin -= out.step;
        for (const item of value) {
          out.entry('-');
          this.node(item, 'item');
        }
      }
    } else if (isDict(value)) this.mapping(value, margin < 0);
    else this.scalar(value, place === 'key');
    out.margin = margin;
  }

  private wantsFlow(children: readonly Value[]): boolean {
    const { flow, scalarStyle, canonical } = this.style;
    if (this.inFlow || canonical || flow === 'all' || children.length === 0) return true;
    return (
      flow === 'leaves' && !scalarStyle && !children.some((child) => isCollection(child) || child instanceof Vaulted)
    );
  }

  private flow<Entry>(opener: string, entries: readonly Entry[], closer: string, write: (entry: Entry) => void): void {
    const { out, inFlow } = this;
    this.inFlow = true;
    out.opener(opener);
    entries.forEach((entry, index) => {
      if (index > 0) out.suffix(',');
      if (this.style.canonical || out.isPastWidth) out.newLine();
      write(entry);
    });
    if (this.style.canonical && entries.length > 0) {
      out.suffix(',');
      out.margin -= out.step;
      out.newLine();
    }
    out.suffix(closer);
    this.inFlow = inFlow;
  }

  private mapping(dict: Dict, isRoot: boolean): void {
    const entries = [...dict];
    if (this.wantsFlow(entries.flat())) return this.flow('{', entries, '}', (entry) => this.pair(...entry));
    if (isRoot) this.out.margin = 0;
    for (const entry of entries) {
      this.out.newLine();
      this.pair(...entry);
    }
  }

  private pair(key: Value, value: Value): void {
    const { out } = this;
    const text = spelling(key);
    const isSimple = !isCollection(key) && !isMultiline(text) && Buffer.byteLength(text) <= LONGEST_SIMPLE_KEY;
    if (isSimple && !this.style.canonical) {
      this.node(key, 'key');
      out.suffix(':');
    } else if (this.inFlow) {
      out.word('?');
      this.node(key, 'value');
      if (this.style.canonical || out.isPastWidth) out.newLine();
      out.word(':');
    } else {
      out.entry('?');
      this.node(key, 'value');
      out.entry(':');
    }
    this.node(value, 'value');
  }

  private scalar(value: Value, isKey: boolean): void {
    const text = spelling(value);
    if (this.style.canonical) return this.out.scalar(text, '"', true);
    const looksTyped = typeof value === 'string' && (spellsOtherType(value) || this.style.quoted?.(value) === true);
    const isBlock =
      value instanceof Vaulted || (this.style.literalBlocks && typeof value === 'string' && value.includes('\n'));
    const wanted = isBlock ? '|' : this.style.scalarStyle || (looksTyped ? "'" : '');
    const style = usableStyle(text, wanted, this.inFlow, isKey);
    if (style && typeof value !== 'string') this.out.word(value instanceof Vaulted ? '!vault' : '!');
    this.out.scalar(text, style, !isKey);
  }
}

/** The text that Ansible's YAML writer gives. */
export function dumpYaml(value: Value, style: YamlStyle = {}): string {
  const { data, anchors } = arrange(value, style);
  return new Dumper(style, anchors).document(data);
}
