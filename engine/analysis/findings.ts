import type { Problem } from '../report/events.js';
import { problemOf } from '../report/problem.js';

/** An `error` would fail under Ansible too; a `warning` only if it is reached; `unsupported` is what play cannot run; a `note` is no fault. */
export type Severity = 'error' | 'unsupported' | 'warning' | 'note';

export interface Finding extends Problem {
  readonly severity: Severity;
}

/** Without its password a vault cannot be checked, but there may be nothing wrong with it. */
function isLocked(message: string): boolean {
  return /no vault secrets|Decryption failed/.test(message);
}

/** What `play validate` has found, each thing once. */
export class Findings {
  private readonly found = new Map<string, Finding>();

  add(severity: Severity, problem: Problem): void {
    const key = JSON.stringify([
      problem.location?.file,
      problem.location?.line,
      problem.location?.column,
      problem.message,
    ]);
    if (this.found.get(key)?.severity !== 'error') this.found.set(key, { severity, ...problem });
  }

  addError(error: Error, severity: Severity = 'error'): void {
    const isRefusal = /^play (does not|cannot) /.test(error.message);
    this.add(isRefusal ? 'unsupported' : isLocked(error.message) ? 'warning' : severity, problemOf(error));
  }

  /** A run goes on without an inventory that it cannot read, but not on the hosts that were meant. */
  addWarning(problem: Problem): void {
    const isBroken = problem.message.startsWith('Failed to parse inventory') && !isLocked(problem.message);
    this.add(isBroken ? 'error' : 'warning', problem);
  }

  /** Whether some file may not have been read to its end. */
  mayHideMore(): boolean {
    return [...this.found.values()].some(({ severity, message }) => severity === 'error' || isLocked(message));
  }

  sorted(): Finding[] {
    const file = (finding: Finding): string => finding.location?.file ?? '';
    return [...this.found.values()].sort((a, b) => {
      if (file(a) !== file(b)) return file(a) < file(b) ? -1 : 1;
      return (a.location?.line ?? 0) - (b.location?.line ?? 0) || (a.location?.column ?? 0) - (b.location?.column ?? 0);
    });
  }
}
