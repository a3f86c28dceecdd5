import { PlayError } from './errors.js';
import type { Value } from './model.js';
import { integer } from './python.js';

/** Turns a version into a list that Python's ordering sorts rightly. */
export type VersionKey = (version: string) => Value[];

const whole = (digits = '0'): Value => integer(BigInt(digits));
const isDigits = (part: string): boolean => /^\d+$/.test(part);

function matched(pattern: RegExp, version: string, kind: string): (string | undefined)[] {
  const match = pattern.exec(version);
  if (!match) throw new PlayError(`invalid ${kind} '${version}'`);
  return match.slice(1);
}

/** Runs of digits are numbers; anything else but a dot is text. */
export const looseVersion: VersionKey = (version) =>
  version
    .split(/(\d+|[a-z]+)|\./)
    .filter(Boolean)
    .map((part) => (isDigits(part) ? whole(part) : part));

const strictVersion: VersionKey = (version) => {
  const [major, minor, patch, stage = 'final', count] = matched(
    /^(\d+)\.(\d+)(?:\.(\d+))?(?:([ab])(\d+))?$/,
    version,
    'version number',
  );
  return [whole(major), whole(minor), whole(patch), stage, whole(count)];
};

/** Numbers come before words. */
const identifiers = (text: string): Value[] =>
  text.split('.').map((part) => (isDigits(part) ? [0, whole(part)] : [1, part]));

const SEMANTIC =
  /^(0|[1-9]\d*)\.(0|[1-9]\d*)\.(0|[1-9]\d*)(?:-((?:(?!0\d+(?:[.+]|$))[\da-z-]+(?:\.(?=[\da-z-])|(?=\+|$)))+))?(?:\+[\da-z-]+(?:\.[\da-z-]+)*)?$/i;

const semanticVersion: VersionKey = (version) => {
  const [major, minor, patch, early] = matched(SEMANTIC, version, 'semantic version');
  return [whole(major), whole(minor), whole(patch), early === undefined ? [1] : [0, identifiers(early)]];
};

const PEP_440 =
  /^v?(?:(\d+)!)?(\d+(?:\.\d+)*)(?:[-_.]?(alpha|a|beta|b|preview|pre|c|rc)[-_.]?(\d+)?)?(-(?=\d)|[-_.]?(?:post|rev|r)[-_.]?)?((?<=[-_.tvr])\d+)?([-_.]?dev[-_.]?(\d+)?)?(?:\+([a-z\d]+(?:[-_.][a-z\d]+)*))?$/;

const pythonVersion: VersionKey = (version) => {
  const [epoch, release = '', stage, count, post, postCount, dev, devCount, local] = matched(
    PEP_440,
    version.trim().toLowerCase(),
    'version',
  );
  const stageRank = stage ? 'ab'.indexOf(stage[0]!) + 1 || 3 : dev && !post ? 0 : 4;
  return [
    whole(epoch),
    release
      .replace(/(?:\.0+)+$/, '')
      .split('.')
      .map(whole),
    [stageRank, whole(count)],
    post ? whole(postCount) : -1,
    dev ? [0, whole(devCount)] : [1],
    local?.split(/[-_.]/).map((part) => (isDigits(part) ? [1, whole(part)] : [0, part])) ?? [],
  ];
};

export const VERSION_KINDS: ReadonlyMap<Value, VersionKey> = new Map([
  ['loose', looseVersion],
  ['strict', strictVersion],
  ['semver', semanticVersion],
  ['semantic', semanticVersion],
  ['pep440', pythonVersion],
]);
