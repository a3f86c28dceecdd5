import { type Dict, LazyDict, TemplateText, Tuple, type Value, type Vaulted } from '../values/model.js';

export interface Opener {
  /** Evaluates a template, or decrypts a vaulted value. */
  reveal(written: TemplateText | Vaulted): Value;
  /** The template may change lists and dicts, so it must see copies. */
  readonly copies: boolean;
}

export const WORTH_REMEMBERING = 16;

type ReadEntry = (written: Value) => Value;

/** A list or dict whose entries are worked out when they are first read. It keeps any change to itself. */
interface View {
  readonly value: Value[] | Dict;
  /** A plain copy that reads nothing: `defer` stands in for each entry that is still unread. */
  copy(defer: ReadEntry): Value[] | Dict;
}

function listView(written: readonly Value[], read: ReadEntry): View {
  if (written instanceof Tuple) {
    const value = (written.constructor as typeof Tuple).from(written, read);
    return { value, copy: () => value };
  }
  const items = written.slice();
  if (items.every((item) => typeof item !== 'object')) return { value: items, copy: () => items.slice() };
  const unread = items.slice();
  const isUnread = (index: number): boolean => typeof items[index] === 'object' && items[index] === unread[index];
  const value = new Proxy(items, {
    get(_, property): unknown {
      const index = property as unknown as number;
      if (!isUnread(index)) return items[index];
      items[index] = read(items[index]!);
      unread[index] = null;
      return items[index];
    },
  });
  return { value, copy: (defer) => items.map((item, index) => (isUnread(index) ? defer(item) : item)) };
}

export class DictView extends LazyDict implements View {
  readonly value = this;
  private readonly known: Dict = new Map();
  private names: Dict | Set<Value>;

  /** One that `forgets` reads an entry afresh each time. */
  constructor(
    private readonly written: Dict,
    read: ReadEntry,
    forgets = false,
  ) {
    const load = (key: Value): Value | undefined => {
      if (this.known.has(key) || (this.names !== written && !this.names.has(key))) return this.known.get(key);
      const item = written.get(key);
      if (item === undefined) return undefined;
      const entry = read(item);
      if (!forgets) this.known.set(key, entry);
      return entry;
    };
    super(
      () => this.names.keys(),
      load,
      (key) => this.names.has(key),
    );
    this.names = written;
  }

  copy(defer: ReadEntry): Dict {
    // Even the keys of a lazy dict may take work to find.
    if (this.written instanceof LazyDict) return this;
    const entry = (key: Value): Value => (this.known.has(key) ? this.known.get(key)! : defer(this.written.get(key)!));
    return new Map(Array.from(this.names.keys(), (key) => [key, entry(key)]));
  }

  private ownNames(): Set<Value> {
    return this.names instanceof Set ? this.names : (this.names = new Set(this.names.keys()));
  }

  override get size(): number {
    return this.names.size;
  }

  override set(key: Value, value: Value): this {
    this.ownNames().add(key);
    this.known.set(key, value);
    return this;
  }

  override delete(key: Value): boolean {
    this.known.delete(key);
    return this.ownNames().delete(key);
  }

  override clear(): void {
    this.known.clear();
    this.ownNames().clear();
  }
}

const rekeyed = new WeakMap<Dict, Dict>();

/** Ansible never evaluates a key. */
function withTextKeys(dict: Dict): Dict {
  if (dict instanceof LazyDict) return dict;
  let result = rekeyed.get(dict);
  if (result) return result;
  result = [...dict.keys()].some((key) => key instanceof TemplateText)
    ? new Map(Array.from(dict, ([key, item]) => [key instanceof TemplateText ? key.text : key, item]))
    : dict;
  if (dict.size > WORTH_REMEMBERING) rekeyed.set(dict, result);
  return result;
}

export function viewOf(written: Value[] | Dict, read: ReadEntry, forgets = false): View {
  return Array.isArray(written) ? listView(written, read) : new DictView(withTextKeys(written), read, forgets);
}
