import { TaskFailure } from '../../../engine/module/index.js';
import { lines } from '../../../engine/module/programs.js';

export interface Requirement {
  /** As pip is given it. */
  readonly text: string;
  readonly name: string;
  readonly limits: readonly string[];
}

const LIMIT = /^(===?|~=|!=|<=?|>=?)\s*(.*)/;

function canonical(name: string): string {
  return name.toLowerCase().replace(/[-_.]+/g, '-');
}

function parse(text: string): Requirement {
  const [, name, extras = '', rest = ''] = /^([\w.-]+)(\[.*\])?\s*([<>=~!][^;]*)?$/.exec(text) ?? [];
  if (!name) return { text, name: text, limits: [] };
  const limits = rest.replace(/\s/g, '').split(',').filter(Boolean).sort();
  return { text: name + extras + limits.join(), name: canonical(name), limits };
}

/** Puts together what was split at its commas, such as `django>1.11`, `<1.12` or `a[b`, `c]`. */
export function requirementsOf(names: readonly string[], version: string | undefined): Requirement[] {
  const joined: string[] = [];
  for (const piece of names
    .flatMap((name) => name.split(','))
    .map((name) => name.trim())
    .filter(Boolean)) {
    const continues = joined.length > 0 && (LIMIT.test(piece) || /\[[^\]]*$/.test(joined.at(-1) ?? ''));
    joined.push(continues ? `${joined.pop()},${piece}` : piece);
  }
  const [only, ...others] = joined.map(parse);
  if (!version || !only) return only ? [only, ...others] : [];
  if (others.length > 0) {
    throw new TaskFailure(
      "'version' argument is ambiguous when installing multiple package distributions. Please specify version restrictions next to each package in 'name' argument.",
    );
  }
  if (only.limits.length > 0) {
    throw new TaskFailure(
      "The 'version' argument conflicts with any version specifier provided along with a package name. Please keep the version specifier, but remove the 'version' argument.",
    );
  }
  return [parse(only.text + (LIMIT.test(version) ? version : `==${version}`))];
}

function allows(limit: string, installed: string): boolean {
  const [, operator = '', version = ''] = LIMIT.exec(limit) ?? [];
  const [own = [], bound = []] = [installed, version].map(
    (text) => /\d+(\.\d+)*/.exec(text)?.[0].split('.').map(Number) ?? [],
  );
  const order = (length: number): number =>
    Array.from({ length }, (_, at) => (own[at] ?? 0) - (bound[at] ?? 0)).find(Boolean) ?? 0;
  const whole = order(version.endsWith('*') ? bound.length : Math.max(own.length, bound.length));
  if (operator === '~=') return whole >= 0 && order(bound.length - 1) === 0;
  if (operator === '!=') return whole !== 0;
  return operator.includes(whole === 0 ? '=' : whole < 0 ? '<' : '>');
}

/** Whether the output of `pip list --format=freeze` has a fitting version. */
export function isMet({ name, limits }: Requirement, frozen: string): boolean {
  return lines(frozen).some((line) => {
    const [installed = '', version = ''] = line.split('==');
    return canonical(installed) === name && limits.every((limit) => allows(limit, version));
  });
}
