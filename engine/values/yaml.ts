import {
  type AliasEvent,
  CHOMPING_MODE,
  EVENT_ID,
  getScalarValue,
  type MappingEvent,
  SCALAR_STYLE,
  type ScalarEvent,
  type SequenceEvent,
} from 'js-yaml';
import { messageOf, ParseError, type Warn } from './errors.js';
import { type Dict, isDict, trust, tuple, type Value, Vaulted } from './model.js';
import { recordLayout } from './positions.js';
import { markProjectText } from './project-text.js';
import { keyIn, toText } from './python.js';
import type { Position, Source } from './source.js';
import { type ParsedText, QUOTE_TEMPLATE, readEvents, withRootIndentation } from './yaml-events.js';
import { resolveScalar, resolveTagged, type ScalarResolver } from './yaml-scalars.js';

export interface YamlOptions {
  /** The text is the project's own, so its strings may be templates. */
  trusted?: boolean;
  warn?: Warn;
  /** Other rules for unquoted text than Ansible's. */
  resolveScalar?: ScalarResolver;
}

type NodeEvent = ScalarEvent | SequenceEvent | MappingEvent | AliasEvent;

/** How many values aliases may stand for, all told. Long text counts as many. */
const MOST_ALIASED_VALUES = 5_000_000;
const CHARACTERS_IN_A_VALUE = 20;
const COLLECTION_TAGS = {
  [EVENT_ID.SEQUENCE]: ['', '!', '!unsafe', '!!seq', '!!omap', '!!pairs'],
  [EVENT_ID.MAPPING]: ['', '!', '!unsafe', '!!map', '!!set', '!!python/dict'],
};

/** A mapping with the offsets of each key and value, in its order. */
interface Entries {
  readonly dict: Dict;
  readonly offsets: number[];
}

/** Builds values from the parser's events. */
class Loader {
  private readonly parsed: ParsedText;
  private readonly resolve: ScalarResolver;
  private readonly anchors = new Map<string, { value: Value; size: number }>();
  private next = 0;
  private aliased = 0;
  private characters = 0;
  /** The last offset seen, which stands in for that of an empty value. */
  private offset = 0;

  constructor(
    private readonly source: Source,
    private readonly options: YamlOptions,
  ) {
    this.parsed = readEvents(source);
    this.resolve = options.resolveScalar ?? resolveScalar;
  }

  documents(most: number): Value[] {
    const documents: Value[] = [];
    while (this.next < this.parsed.events.length) {
      this.next += 1;
      this.anchors.clear();
      if (documents.length === most) {
        this.peek();
        this.fail('expected a single document but found another', "Remove the '---' that starts the second one.");
      }
      documents.push(this.node(this.options.trusted ?? false));
      this.next += 1;
    }
    return documents;
  }

  /** How many values have been read so far. */
  private get size(): number {
    return this.next + this.aliased + this.characters / CHARACTERS_IN_A_VALUE;
  }

  private position(offset = this.offset): Position {
    return { source: this.source, offset };
  }

  private fail(reason: string, hint?: string, offset?: number): never {
    throw new ParseError(`YAML parsing failed: ${reason}.`, { position: this.position(offset), hint });
  }

  /** Quotes a piece of the source in a message, unless it is secret. */
  private shown(text: string): string {
    return this.source.secret ? '(hidden)' : `'${text}'`;
  }

  /** Moves `offset` to the next node; false at the end of a collection. */
  private peek(): boolean {
    const event = this.parsed.events[this.next]!;
    let start: number;
    if (event.type === EVENT_ID.POP || event.type === EVENT_ID.DOCUMENT) return false;
    if (event.type === EVENT_ID.ALIAS) start = event.anchorStart - 1;
    else if (event.type !== EVENT_ID.SCALAR) start = event.start;
    else if (event.style === SCALAR_STYLE.PLAIN) start = event.valueStart;
    else start = event.valueStart + (event.style >= SCALAR_STYLE.LITERAL_BLOCK ? Math.max(event.indent, 0) : -1);
    if (start >= 0) this.offset = this.parsed.originalOffset(start);
    return true;
  }

  private node(trusted: boolean): Value {
    this.peek();
    const event = this.parsed.events[this.next++] as NodeEvent;
    if (event.anchorStart < 0) return this.content(event as Exclude<NodeEvent, AliasEvent>, trusted);

    const name = this.parsed.text.slice(event.anchorStart, event.anchorEnd);
    if (event.type === EVENT_ID.ALIAS) return this.alias(name);
    if (this.anchors.has(name)) this.fail(`the anchor ${this.shown(name)} is set twice`, 'Rename one of the two.');
    const before = this.size;
    const value = this.content(event, trusted);
    this.anchors.set(name, { value, size: this.size - before + 1 });
    return value;
  }

  private alias(name: string): Value {
    const anchor = this.anchors.get(name);
    if (!anchor) {
      this.fail(
        `found undefined alias ${this.shown(name)}`,
        'Set its anchor above, or quote a value that starts with *.',
      );
    }
    this.aliased += anchor.size;
    if (this.aliased > MOST_ALIASED_VALUES) this.fail('its aliases stand for more than 5 million values');
    return anchor.value;
  }

  private content(event: Exclude<NodeEvent, AliasEvent>, trusted: boolean): Value {
    const written = event.tagStart < 0 ? '' : this.parsed.text.slice(event.tagStart, event.tagEnd);
    const tag = written && written.replace(/^!<tag:yaml\.org,2002:(.*)>$/, '!!$1');
    trusted &&= tag !== '!unsafe';
    if (event.type === EVENT_ID.SCALAR) {
      const value = this.scalar(event, tag);
      if (!trusted || typeof value !== 'string') return value;
      markProjectText(value);
      return trust(value, this.position());
    }
    if (!COLLECTION_TAGS[event.type].includes(tag)) this.fail(`the tag ${this.shown(tag)} does not apply here`);
    if (event.type === EVENT_ID.MAPPING) {
      const dict = this.mapping(trusted);
      return tag === '!!set' ? [...dict.keys()] : dict;
    }
    const list = this.sequence(trusted);
    if (tag !== '!!omap' && tag !== '!!pairs') return list;
    return list.map((pair) =>
      isDict(pair) && pair.size === 1
        ? tuple([...pair][0]!)
        : this.fail(`each item of ${tag} must be one key and value`),
    );
  }

  private scalarText(event: ScalarEvent): string {
    const { text } = this.parsed;
    const isRoot = this.parsed.events[this.next - 2]!.type === EVENT_ID.DOCUMENT;
    const value = getScalarValue(text, isRoot ? withRootIndentation(text, event) : event);
    const cutShort =
      event.style >= SCALAR_STYLE.LITERAL_BLOCK &&
      event.chomping !== CHOMPING_MODE.STRIP &&
      event.valueEnd === text.length &&
      !/[\r\n]/.test(text.at(-1)!);
    // Ansible adds no newline that the file does not have.
    return cutShort ? value.replace(/\n$/, '') : value;
  }

  private scalar(event: ScalarEvent, tag: string): Value {
    const text = this.scalarText(event);
    this.characters += text.length;
    // Text from a host must not have the controller decrypt a value of its choosing.
    if (this.options.trusted && /^!vault(-encrypted)?$/.test(tag)) return new Vaulted(text, this.position());
    let value: Value | undefined;
    try {
      if (tag === '') value = event.style === SCALAR_STYLE.PLAIN ? this.resolve(text) : text;
      else if (tag === '!' || tag === '!unsafe') value = this.resolve(text);
      else if (tag.startsWith('!!')) value = resolveTagged(tag.slice(2), text);
    } catch (error) {
      this.fail(messageOf(error), 'Put the value in quotes if it is not a date.');
    }
    if (value !== undefined) return value;
    return this.fail(`the tag ${this.shown(tag)} does not apply here`, 'Put a value that starts with ! in quotes.');
  }

  private sequence(trusted: boolean): Value[] {
    const list: Value[] = [];
    const layout = { source: this.source, offset: this.offset, offsets: [] as number[] };
    while (this.peek()) {
      layout.offsets.push(this.offset);
      list.push(this.node(trusted));
    }
    this.next += 1;
    recordLayout(list, layout);
    return list;
  }

  private mapping(trusted: boolean): Dict {
    const { offset } = this;
    let entries: Entries = { dict: new Map(), offsets: [] };
    let merged: Dict[] | undefined;
    while (this.peek()) {
      const keyOffset = this.offset;
      const key = this.node(trusted);
      if (isDict(key) || Array.isArray(key)) this.fail('a key cannot be a list or a mapping', QUOTE_TEMPLATE, offset);
      this.peek();
      const valueOffset = this.offset;
      const value = this.node(trusted);
      if (key === '<<' && this.source.text[keyOffset] === '<') {
        (merged ??= []).push(...this.mergeSources(value, valueOffset));
        continue;
      }
      const { size } = entries.dict;
      if (entries.dict.set(keyIn(entries.dict, key), value).size > size) entries.offsets.push(keyOffset, valueOffset);
      else this.warnOfDuplicate(key, keyOffset);
    }
    this.next += 1;
    if (merged) entries = withMerged(entries, merged, offset);
    recordLayout(entries.dict, { source: this.source, offset, offsets: entries.offsets });
    return entries.dict;
  }

  /** The mappings that a `<<` key names, weakest first. */
  private mergeSources(value: Value, offset: number): Dict[] {
    const sources = Array.isArray(value) ? value.toReversed() : [value];
    if (sources.every(isDict)) return sources;
    return this.fail("'<<' takes a mapping or a list of mappings", undefined, offset);
  }

  private warnOfDuplicate(key: Value, offset: number): void {
    const name = this.shown(toText(key));
    this.options.warn?.(`Found duplicate mapping key ${name}. The last value is used.`, this.position(offset));
  }
}

/** Merged keys come first, and a mapping's own values win. */
function withMerged(own: Entries, merged: readonly Dict[], offset: number): Entries {
  const dict: Dict = new Map();
  for (const part of [...merged, own.dict]) for (const [key, value] of part) dict.set(key, value);
  const slots = new Map([...own.dict.keys()].map((key, index) => [key, index * 2]));
  const offsets = [...dict.keys()].flatMap((key) => {
    const slot = slots.get(key);
    return slot === undefined ? [offset, offset] : own.offsets.slice(slot, slot + 2);
  });
  return { dict, offsets };
}

/** Loads one YAML document as Ansible does. An empty one is `null`. */
export function parseYaml(source: Source, options: YamlOptions = {}): Value {
  return new Loader(source, options).documents(1)[0] ?? null;
}

export function parseYamlDocuments(source: Source, options: YamlOptions = {}): Value[] {
  return new Loader(source, options).documents(Infinity);
}
