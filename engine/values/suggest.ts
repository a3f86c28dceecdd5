const LONGEST_NAME = 100;

/** Edits between two names, counting a swap of neighbours as one. */
function distance(a: string, b: string): number {
  let twoBack: number[] = [];
  let previous = Array.from({ length: b.length + 1 }, (_, column) => column);
  for (let row = 1; row <= a.length; row++) {
    const current = [row];
    for (let column = 1; column <= b.length; column++) {
      const swapped = row > 1 && column > 1 && a[row - 1] === b[column - 2] && a[row - 2] === b[column - 1];
      current[column] = Math.min(
        previous[column]! + 1,
        current[column - 1]! + 1,
        previous[column - 1]! + (a[row - 1] === b[column - 1] ? 0 : 1),
        swapped ? twoBack[column - 2]! + 1 : Infinity,
      );
    }
    [twoBack, previous] = [previous, current];
  }
  return previous[b.length]!;
}

/** The known name that `name` is most likely a misspelling of. */
function nearest(name: string, known: Iterable<string>, mostEdits: number): string | undefined {
  if (name.length > LONGEST_NAME) return undefined;
  let best: string | undefined;
  let limit = Math.max(1, Math.min(mostEdits, Math.floor(name.length / 3)));
  for (const candidate of known) {
    if (candidate === name || Math.abs(candidate.length - name.length) > limit) continue;
    const edits = distance(name.toLowerCase(), candidate.toLowerCase());
    if (edits <= limit) [best, limit] = [candidate, edits - 1];
  }
  return best;
}

/** An error's hint for a misspelt name, if any known name is close. */
export function didYouMean(name: string, known: Iterable<string>, mostEdits = 3): string | undefined {
  const match = nearest(name, known, mostEdits);
  return match === undefined ? undefined : `Did you mean '${match}'?`;
}
