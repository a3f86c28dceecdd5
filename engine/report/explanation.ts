import type { Definition, Explanation } from '../analysis/explain.js';
import { type Value, Vaulted } from '../values/model.js';
import { toRepr } from '../values/python.js';
import type { Secrets } from '../values/secrets.js';
import { placeText } from './problem.js';
import { masked } from './redact.js';

const WIDEST_VALUE = 100;

function isVaulted({ value, location }: Definition): boolean {
  return value instanceof Vaulted || (location !== undefined && location.text === undefined);
}

function rows(definitions: readonly Definition[], secrets: Secrets, bullet: (index: number) => string): string[] {
  return definitions.flatMap((definition, index) => {
    const { label, location, value } = definition;
    const text = value === undefined ? '' : isVaulted(definition) ? '(vaulted)' : toRepr(masked(value, secrets));
    const clipped = text.length > WIDEST_VALUE ? `${text.slice(0, WIDEST_VALUE)}...` : text;
    return [
      `  ${bullet(index)} ${label}${location ? `, ${placeText(location)}` : ''}`,
      ...(clipped ? [`       ${clipped}`] : []),
    ];
  });
}

/** A variable's value and where it is set, as `play explain` prints it. */
export function explanationText(
  variable: string,
  { viewpoint, value, problem, definitions, elsewhere }: Explanation,
  secrets: Secrets,
): string {
  const shown = (known: Value): string =>
    `= ${definitions[0] && isVaulted(definitions[0]) ? '(vaulted)' : toRepr(masked(known, secrets))}`;
  const why = secrets.mask(`has no value: ${problem?.message}${problem?.hint ? `. ${problem.hint}` : ''}`);
  return [
    `${viewpoint ? `In ${viewpoint}: ` : ''}${variable} ${value === undefined ? why : shown(value)}`,
    ...(definitions.length > 0 ? ['Set by, strongest first:'] : []),
    ...rows(definitions, secrets, (index) => `${index + 1}.`),
    ...(elsewhere.length > 0 ? ['Also set, for some tasks or once a task has run:'] : []),
    ...rows(elsewhere, secrets, () => '- '),
  ].join('\n');
}
