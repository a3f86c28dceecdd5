import { TaskFailure } from '../../../engine/module/index.js';

/** The comment that names a job. Ansible writes the same, so either tool can manage a table. */
const MARK = '#Ansible: ';

type Lines = readonly string[];

export function jobNames(lines: Lines): string[] {
  return lines.filter((line) => line.startsWith(MARK)).map((line) => line.slice(MARK.length));
}

export function variableNames(lines: Lines): string[] {
  return lines.flatMap((line) => /^([^\s=]+)=/.exec(line)?.[1] ?? []);
}

/** Sets or, with no `job`, removes a named job. An equal job that has no name is given this one. */
export function withJob(lines: Lines, name: string, job: string | undefined): Lines {
  const entry = job === undefined ? [] : [MARK + name, job];
  if (lines.includes(MARK + name)) {
    return lines.flatMap((line, at) => (line === MARK + name ? entry : lines[at - 1] === MARK + name ? [] : [line]));
  }
  const unnamed = lines.findIndex((line, at) => line === job && !lines[at - 1]?.startsWith(MARK));
  return unnamed < 0 ? [...lines, ...entry] : lines.toSpliced(unnamed, 1, ...entry);
}

/** Sets or, with no `value`, removes a variable. A new one goes first, or beside the variable that is named. */
export function withVariable(
  lines: Lines,
  name: string,
  value: string | undefined,
  place: { insertafter?: string; insertbefore?: string },
): Lines {
  const entry = value === undefined ? [] : [`${name}="${value}"`];
  const indexOf = (variable: string): number => lines.findIndex((line) => line.startsWith(`${variable}=`));
  if (value === undefined || indexOf(name) >= 0)
    return lines.flatMap((line) => (line.startsWith(`${name}=`) ? entry : [line]));
  const neighbour = place.insertafter || place.insertbefore;
  if (!neighbour) return [...entry, ...lines];
  if (indexOf(neighbour) < 0) throw new TaskFailure(`Variable named '${neighbour}' not found.`);
  return lines.toSpliced(indexOf(neighbour) + (place.insertafter ? 1 : 0), 0, ...entry);
}
