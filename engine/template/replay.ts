import { messageOf, PlayError } from '../values/errors.js';
import type { Dict, TemplateText, Value } from '../values/model.js';
import type { Scope, TemplateContext } from './context.js';
import { explain, forgetPlace } from './places.js';
import type { Opener } from './views.js';

const DEEPEST = 250;

/** Unwinds an evaluation. It is no `PlayError`, so nothing that handles a template's errors catches it. */
class Interruption {
  /** The evaluation is replayed after `until`, or ends with its error. */
  constructor(readonly until: Promise<unknown>) {}
}

interface Copy {
  readonly opener: Opener;
  readonly isResult: boolean;
  /** Its entries as they stand, read or not. */
  readonly entries: () => Value[] | Dict;
  /** What it is a copy of. */
  readonly written: Value[] | Dict;
}

/** One synchronous try at an evaluation. Every try at the same evaluation shares the journal. */
class Attempt {
  /** How much of the journal this try has used. */
  cursor = 0;
  depth = 0;
  /** From then on, it matters which lists and dicts are the same one: `to_yaml` writes anchors for them. */
  writesYaml = false;
  private made: WeakMap<object, Copy> | undefined;
  private results: Map<Scope, Map<TemplateText, Value | undefined>> | undefined;

  constructor(
    readonly context: TemplateContext,
    readonly journal: (() => unknown)[],
  ) {}

  /** The lists and dicts that were copied for a template. */
  get copies(): WeakMap<object, Copy> {
    return (this.made ??= new WeakMap());
  }

  /** Forgets the results so far, which did not keep track of what is the same. */
  prepareForYaml(): void {
    if (this.writesYaml) return;
    this.writesYaml = true;
    for (const results of this.results?.values() ?? []) {
      for (const [template, result] of results) if (result !== undefined) results.delete(template);
    }
  }

  /** What each template gave in a scope. One that is still being evaluated has `undefined`. */
  resultsIn(scope: Scope): Map<TemplateText, Value | undefined> {
    this.results ??= new Map();
    let results = this.results.get(scope);
    if (!results) this.results.set(scope, (results = new Map()));
    return results;
  }
}

let current: Attempt | undefined;

export function currentAttempt(): Attempt {
  if (!current) throw new Error('A variable was read outside an evaluation');
  return current;
}

export function isWritingYaml(): boolean {
  return current?.writesYaml ?? false;
}

/** Runs synchronous `work`, and again from its start after each thing that it has to wait for. */
export async function evaluateToEnd<T>(context: TemplateContext, work: () => T): Promise<T> {
  const journal: (() => unknown)[] = [];
  for (;;) {
    const outer = current;
    let until: Promise<unknown>;
    try {
      current = new Attempt(context, journal);
      if (!outer) forgetPlace();
      return work();
    } catch (error) {
      if (!(error instanceof Interruption)) throw explain(error instanceof RangeError ? pastLimit(error) : error);
      until = error.until;
    } finally {
      current = outer;
    }
    await until;
  }
}

/** JavaScript's own limits, met by a value that holds itself or by an enormous one. */
function pastLimit(error: RangeError): PlayError {
  return /call stack/.test(error.message)
    ? new PlayError('Recursive loop detected in template: a value holds itself, or nests too deeply')
    : new PlayError(`A value in the template is out of range: ${messageOf(error)}`);
}

/** Suspends the evaluation until `ready`, and keeps nothing. For callers that hold the outcome in their own cache. */
export function suspendUntil(ready: Promise<unknown>): never {
  throw new Interruption(ready);
}

/** Ends the whole evaluation with an error, which neither `default` nor `errors='ignore'` can hide. */
export function abort(error: unknown): never {
  return suspendUntil(Promise.reject(error));
}

/** Ends the evaluation if its template is confined. */
export function refuseIfConfined(what: string): void {
  if (!currentAttempt().context.services.isConfined) return;
  const hint = 'It has only its values: no lookups, files, environment, network, clock or randomness.';
  abort(explain(new PlayError(`This template cannot use ${what}.`, { hint })));
}

/** Runs `produce` once, however often the evaluation is replayed. It must not evaluate anything. */
export function once<T>(produce: () => T): T {
  refuseIfConfined('the clock or randomness');
  const attempt = currentAttempt();
  if (attempt.cursor === attempt.journal.length) {
    const value = produce();
    attempt.journal.push(() => value);
  }
  return attempt.journal[attempt.cursor++]!() as T;
}

/** Suspends the evaluation until `start`'s promise ends. Replays get its outcome back by the order of the calls. */
export function waitFor<T>(start: () => Promise<T>): T {
  const attempt = currentAttempt();
  const { journal } = attempt;
  if (attempt.cursor < journal.length) return journal[attempt.cursor++]!() as T;
  const fail = (error: unknown): never => {
    throw error;
  };
  return suspendUntil(
    Promise.resolve()
      .then(start)
      .then(
        (value) => journal.push(() => value),
        (error: unknown) => journal.push(() => fail(error)),
      ),
  );
}

/** Runs a macro, an include or a variable's template, counting how deep they nest. */
export function deeper<T>(work: () => T): T {
  const attempt = currentAttempt();
  if (attempt.depth >= DEEPEST) {
    abort(explain(new PlayError(`Recursive loop detected in template: more than ${DEEPEST} calls deep`)));
  }
  attempt.depth++;
  try {
    return work();
  } finally {
    attempt.depth--;
  }
}
