import { PlayError } from '../values/errors.js';
import { compare } from '../values/python.js';
import { VERSION_KINDS } from '../values/versions.js';

const TESTS: Record<string, (order: number) => boolean> = {
  '==': (order) => order === 0,
  '=': (order) => order === 0,
  '!=': (order) => order !== 0,
  '>=': (order) => order >= 0,
  '<=': (order) => order <= 0,
  '>': (order) => order > 0,
  '<': (order) => order < 0,
};

/** Orders semantic versions. `1.2` stands for `1.2.0`. */
export function compareVersions(a: string, b: string): number {
  const keys = [a, b].map((version) => {
    const whole = version.replace(/^\d+$/, '$&.0').replace(/^\d+\.\d+$/, '$&.0');
    return VERSION_KINDS.get('semver')!(whole);
  });
  return compare(keys[0]!, keys[1]!);
}

/** Whether a version is in a range such as `>=1.0.0,<2.0.0`. A collection built with no version, `*`, is in all. */
export function isInRange(version: string, range: string): boolean {
  return range.split(',').every((clause) => {
    const [, operator = '==', bound] = /^\s*([=!<>]=|[=<>])?\s*(\*|\d\S*)\s*$/.exec(clause) ?? [];
    if (!bound)
      throw new PlayError(`'${range}' is not a range of versions.`, { hint: "Write one such as '>=1.2.0,<2.0.0'." });
    return bound === '*' || version === '*' || TESTS[operator]!(compareVersions(version, bound));
  });
}

export function isPrerelease(version: string): boolean {
  return /^\d+\.\d+\.\d+-/.test(version);
}

/** Whether a range names one version. */
export function isPinned(range: string): boolean {
  return /^\s*=*\s*\d[^,]*$/.test(range);
}
