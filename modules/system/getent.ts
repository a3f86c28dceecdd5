import { arg, defineModule, type Dict, TaskFailure } from '../../engine/module/index.js';
import { addTo } from '../../engine/support/maps.js';
import { lines } from '../../engine/module/programs.js';
import { query } from './parts/admin.js';
import { flag, words } from './parts/text.js';

const NO_SUCH_KEY = 2;
const PROBLEMS: Record<number, string> = {
  1: 'Missing arguments, or database unknown.',
  [NO_SUCH_KEY]: 'One or more supplied key could not be found in the database.',
  3: 'Enumeration not supported on this database.',
};

/** Each key's fields or, for a key that is on several lines, a list of those. */
function parseEntries(output: string, separator: string | undefined): Dict {
  const entries = new Map<string, string[][]>();
  for (const line of lines(output)) {
    const [key = '', ...fields] = separator ? line.split(separator) : words(line);
    addTo(entries, key, fields);
  }
  return new Map([...entries].map(([key, rows]) => [key, rows.length === 1 ? rows[0]! : rows]));
}

export default defineModule({
  name: 'ansible.builtin.getent',
  summary: 'Read a name service database, such as passwd, into the fact `getent_DATABASE`.',
  args: {
    database: arg.str('Name of the database.', { required: true }),
    key: arg.str('The entry to read. By default, all of them.'),
    service: arg.str('Ask only this source, such as `files`.'),
    split: arg.str('What separates fields. By default a colon in the account databases, and spaces in others.'),
    fail_key: arg.bool('Fail if `key` is not there.', { default: true }),
  },
  examples: [{ database: 'passwd', key: 'root' }],
  async plan({ database, key, service, split, fail_key }, host) {
    const { rc, stdout } = await query(host, [
      'getent',
      ...flag('-s', service),
      '--',
      database,
      ...(key === undefined ? [] : [key]),
    ]);
    const fact = `getent_${database}`;
    const msg = PROBLEMS[rc] ?? 'Unexpected failure!';
    if (rc === NO_SUCH_KEY && !fail_key)
      return { result: { ansible_facts: { [fact]: new Map([[key ?? null, null]]) }, msg } };
    if (rc !== 0) throw new TaskFailure(msg);
    const separator = split ?? (/^(passwd|shadow|group|gshadow)$/.test(database) ? ':' : undefined);
    return { result: { ansible_facts: { [fact]: parseEntries(stdout, separator) } } };
  },
});
