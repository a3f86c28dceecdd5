import { arg, defineModule, TaskFailure } from '../../engine/module/index.js';
import { lines } from '../../engine/module/programs.js';
import { planLines } from './parts/edit-lines.js';
import { survey } from './facts/survey.js';
import { admin } from './parts/admin.js';
import { words } from './parts/text.js';

const LIST = '/etc/locale.gen';
const CATALOGUES = ['/usr/share/i18n/SUPPORTED', '/usr/local/share/i18n/SUPPORTED'];

/** `locale -a` writes `en_US.UTF-8` as `en_US.utf8`. */
function normalised(name: string): string {
  return name.replace(/\.[^@]*/, (charset) => charset.toLowerCase().replaceAll('-', ''));
}

/** Makes the lines of these locales comments, or not. `entries` has each locale's line. */
function withLocales(old: readonly string[], entries: ReadonlyMap<string, string>, isKept: boolean): string[] {
  const unlisted = new Map(entries);
  const edited = old.map((line) => {
    const [, name = '', charset] = /^#?\s*(\S+) (\S+)\s*$/.exec(line) ?? [];
    if (!entries.has(name)) return line;
    unlisted.delete(name);
    return `${isKept ? '' : '# '}${name} ${charset}`;
  });
  return isKept ? [...edited, ...unlisted.values()] : edited;
}

export default defineModule({
  name: 'community.general.locale_gen',
  summary: 'Compile or remove locales, on systems that list them in /etc/locale.gen.',
  notes: ['A check reports a locale that would be compiled as a change. Ansible reports none.'],
  args: {
    name: arg.list(arg.str(''), 'Locales, such as `en_GB.UTF-8`.', { required: true }),
    state: arg.choice(['absent', 'present'], 'Whether they should be compiled.', { default: 'present' }),
  },
  examples: [{ name: 'en_US.UTF-8' }],
  lock: () => LIST,
  async plan({ name, state }, host, task) {
    const found = await survey(host, [{ files: CATALOGUES, paths: [LIST], script: 'section compiled; locale -a' }]);
    if (!found.has(LIST)) throw new TaskFailure(`${LIST} is missing. Is the package "locales" installed?`);
    const result = { name, mechanism: 'glibc', ubuntu_mode: false };
    const catalogue = new Map(
      CATALOGUES.flatMap((path) => lines(found.text(path))).map((line) => [words(line)[0], line]),
    );
    const compiled = new Set(lines(found.text('compiled')).map(normalised));
    const unknown = name.filter((locale) => !catalogue.has(locale) && !compiled.has(normalised(locale)));
    if (unknown.length > 0) {
      throw new TaskFailure(
        `The following locales you have entered are not available on your system: ${unknown.join(', ')}`,
        result,
      );
    }
    const isKept = state === 'present';
    const wrong = name.filter((locale) => compiled.has(normalised(locale)) !== isKept);
    if (wrong.length === 0) return { result };
    const entries = new Map(wrong.map((locale) => [locale, catalogue.get(locale) ?? '']));
    const list = await planLines(host, task, { path: LIST }, (old) => withLocales(old, entries, isKept));
    return { result, diff: list.diff, steps: [...list.steps, admin(['locale-gen'])] };
  },
});
