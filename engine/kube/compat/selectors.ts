import type { Json } from '../../values/convert.js';
import { PlayError } from '../../values/errors.js';
import { at, isObject, objectsAt, textAt } from '../objects.js';

const REQUIREMENT = /^(!?)\s*([^\s!=(),]+)\s*(?:(==?|!=)\s*([^\s(),]*)|\s(in|notin)\s*\(([^()]*)\))?$/;

function meets(labels: Json | undefined, requirement: string): boolean {
  const [, not, key, operator, value, setOperator, set] = REQUIREMENT.exec(requirement.trim()) ?? [];
  if (key === undefined) throw new PlayError(`'${requirement}' is not a label selector.`);
  const found = textAt(labels, key);
  if (operator) return (found === value) !== (operator === '!=');
  if (setOperator) return set!.split(',').some((member) => member.trim() === found) === (setOperator === 'in');
  return (found === undefined) === (not === '!');
}

/** Whether an object that need not be in any cluster meets all of the label selectors. */
export function isSelected(object: Json, selectors: readonly string[]): boolean {
  const requirements = selectors.flatMap((selector) => selector.match(/(?:\([^()]*\)|[^,])+/g) ?? []);
  return requirements.every((requirement) => meets(at(object, 'metadata', 'labels'), requirement));
}

function expressionText(expression: Json): string {
  const [key, operator] = [textAt(expression, 'key')!, textAt(expression, 'operator')!];
  if (operator === 'Exists') return key;
  if (operator === 'DoesNotExist') return `!${key}`;
  return `${key} ${operator.toLowerCase()} (${(at(expression, 'values') as string[]).join(',')})`;
}

/** The selector of a workload or a Service, as a query. Empty if it has none. */
export function podSelector(object: Json): string {
  const selector = at(object, 'spec', 'selector');
  const isStructured = isObject(at(selector, 'matchLabels')) || Array.isArray(at(selector, 'matchExpressions'));
  const labels = isStructured ? at(selector, 'matchLabels') : selector;
  return [
    ...Object.entries(isObject(labels) ? labels : {}).map(([key, value]) => `${key}=${value as string}`),
    ...objectsAt(selector, 'matchExpressions').map(expressionText),
  ].join(',');
}
