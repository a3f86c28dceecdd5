const PIECE = /\*+|\[(!?)(\]?[^\]]*)\]|[^]/gu;

function setTest(members: string, negated: boolean): (character: string) => boolean {
  const ranges = [...members.matchAll(/([^])(?:-([^]))?/gu)].map(([, low, high]) => [low!, high ?? low!] as const);
  return (character) => ranges.some(([low, high]) => low <= character && character <= high) !== negated;
}

/**
 * A test of whole names against `*`, `?` and `[a-z]`, as Python's `fnmatch` makes it: `/` and `.` are ordinary.
 * Only the last `*` is ever tried again, so no pattern is slow.
 */
export function compileWildcard(pattern: string): (name: string) => boolean {
  const steps = [...pattern.matchAll(PIECE)].map(([piece, negated, members]) => {
    if (piece.startsWith('*')) return '*';
    if (members !== undefined) return setTest(members, negated === '!');
    return (character: string) => piece === '?' || piece === character;
  });
  return (name) => {
    const characters = [...name];
    let [step, at, star, starAt] = [0, 0, -1, 0];
    while (at < characters.length) {
      const test = steps[step];
      if (test === '*') [star, starAt, step] = [step, at, step + 1];
      else if (test?.(characters[at]!)) [step, at] = [step + 1, at + 1];
      else if (star >= 0) [step, at] = [star + 1, ++starAt];
      else return false;
    }
    return steps.slice(step).every((test) => test === '*');
  };
}
