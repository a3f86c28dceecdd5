import { mkdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Settings } from '../config/settings.js';
import { toDict } from '../values/convert.js';
import { replaceWith } from '../values/draft.js';
import { messageOf, type Warn } from '../values/errors.js';
import { dumpJson, parseJson } from '../values/json.js';
import { type Dict, isDict, type Value } from '../values/model.js';

/** ansible-core 2.19 and later put this version of their format before the host's name. */
const FORMAT = 's1_';

/** Ansible's `jsonfile` cache: one file a host, which both programs can read. */
export class FactCache {
  constructor(
    private readonly folder: string,
    private readonly settings: Settings,
    private readonly warn: Warn,
  ) {}

  /** Nothing, if facts are kept only in memory. */
  static open(settings: Settings, warn: Warn): FactCache | undefined {
    if (!settings.factCaching.endsWith('jsonfile')) return undefined;
    if (settings.factCachingConnection) return new FactCache(settings.factCachingConnection, settings, warn);
    warn("The 'jsonfile' fact cache has no folder, so facts are not kept. Set fact_caching_connection in ansible.cfg.");
    return undefined;
  }

  private path(host: string): string {
    return join(this.folder, `${this.settings.factCachingPrefix ?? ''}${FORMAT}${host.replaceAll('/', '%2F')}`);
  }

  read(host: string): Dict | undefined {
    const path = this.path(host);
    const stat = statSync(path, { throwIfNoEntry: false });
    const lifetime = this.settings.factCachingTimeout;
    if (!stat || (lifetime > 0 && Date.now() - stat.mtimeMs > lifetime * 1000)) return undefined;
    try {
      const envelope = parseJson({ path, text: readFileSync(path, 'utf8') });
      const payload = isDict(envelope) ? envelope.get('__payload__') : undefined;
      const facts = typeof payload === 'string' ? untagged(parseJson({ path, text: payload })) : undefined;
      if (!isDict(facts)) throw new Error('it holds no facts');
      return facts;
    } catch (error) {
      this.warn(`The cached facts in ${path} are ignored: ${messageOf(error)}`);
      return undefined;
    }
  }

  write(host: string, facts: Dict): void {
    mkdirSync(this.folder, { recursive: true });
    const text = dumpJson(toDict({ __payload__: dumpJson(facts) }));
    replaceWith(this.path(host), (draft) => writeFileSync(draft, text, { mode: 0o600 }));
  }

  remove(host: string): void {
    rmSync(this.path(host), { force: true });
  }
}

/** Ansible wraps a value that it knows the origin of. Whatever the wrapper says, a cached value is data. */
function untagged(value: Value): Value {
  if (Array.isArray(value)) return value.map(untagged);
  if (!isDict(value)) return value;
  if (value.has('__ansible_type') && value.has('value')) return untagged(value.get('value')!);
  return new Map([...value].map(([key, item]) => [key, untagged(item)]));
}
