import { compile } from '@jmespath-community/jmespath';
import { toValue } from '../../values/convert.js';
import { messageOf, PlayError } from '../../values/errors.js';
import { isDict, type Value } from '../../values/model.js';
import { defined } from '../../values/python-objects.js';
import { slice } from '../../values/python-operators.js';
import { requireText } from '../../values/python-strings.js';
import { compare, equals, isTruthy } from '../../values/python.js';
import { defineFilter } from '../library.js';
import { callQueryFunction, isArray, kindOf } from './json-query-functions.js';

// The library only parses. Its interpreter works on JavaScript's values, where 1.0 is 1 and long integers lose digits.
type Node = ReturnType<typeof compile>;

const ORDERINGS: Readonly<Record<string, (order: number) => boolean>> = {
  LT: (order) => order < 0,
  LTE: (order) => order <= 0,
  GT: (order) => order > 0,
  GTE: (order) => order >= 0,
};

/** Unlike in Python, zero is true. */
function isTrue(value: Value): boolean {
  return kindOf(value) === 'number' || isTruthy(value);
}

/** Python's JMESPath also orders text, which queries on dates rely on. */
function compared(name: string, a: Value, b: Value): Value {
  const kinds = [a, b].map(kindOf);
  if (name === 'EQ' || name === 'NE') return (kinds[0] === kinds[1] && equals(a, b)) === (name === 'EQ');
  return kinds.every((kind) => kind === 'number' || kind === 'string') ? ORDERINGS[name]!(compare(a, b)) : null;
}

function projected(items: Value, node: Node): Value {
  return isArray(items) ? items.map((item) => select(node, defined(item))).filter((item) => item !== null) : null;
}

function select(node: Node, value: Value): Value {
  switch (node.type) {
    case 'Identity':
    case 'Current':
      return value;
    case 'Literal':
      return toValue(node.value);
    case 'Field':
      return isDict(value) ? defined(value.get(node.name) ?? null) : null;
    case 'Index':
      return isArray(value) ? defined(value.at(node.value) ?? null) : null;
    case 'Slice':
      return isArray(value) ? slice(value, node.start, node.stop, node.step)! : null;
    case 'IndexExpression':
    case 'Subexpression':
    case 'Pipe':
      return select(node.right, select(node.left, value));
    case 'Flatten': {
      const items = select(node.child, value);
      return isArray(items) ? items.flatMap((item) => (isArray(item) ? item : [item])) : null;
    }
    case 'Projection':
      return projected(select(node.left, value), node.right);
    case 'ValueProjection': {
      const dict = select(node.left, value);
      return isDict(dict) ? projected([...dict.values()], node.right) : null;
    }
    case 'FilterProjection': {
      const items = select(node.left, value);
      const passes = (item: Value): boolean => isTrue(select(node.condition, defined(item)));
      return isArray(items) ? projected(items.filter(passes), node.right) : null;
    }
    case 'MultiSelectList':
      return value === null ? null : node.children.map((child) => select(child, value));
    case 'MultiSelectHash':
      return value === null ? null : new Map(node.children.map((pair) => [pair.name, select(pair.value, value)]));
    default:
      return computed(node, value);
  }
}

function computed(node: Node, value: Value): Value {
  switch (node.type) {
    case 'Comparator':
      return compared(node.name, select(node.left, value), select(node.right, value));
    case 'NotExpression':
      return !isTrue(select(node.child, value));
    case 'AndExpression':
    case 'OrExpression': {
      const left = select(node.left, value);
      return isTrue(left) === (node.type === 'OrExpression') ? left : select(node.right, value);
    }
    case 'Function':
      return callQueryFunction(
        node.name,
        node.children.map((child) =>
          child.type === 'ExpressionReference'
            ? (item: Value): Value => select(child.child, item)
            : select(child, value),
        ),
      );
    default:
      throw new PlayError('the query has arithmetic, a variable or a stray &, which JMESPath does not allow');
  }
}

function parsed(query: string): Node {
  try {
    return compile(query, { enable_legacy_literals: true });
  } catch (error) {
    throw new PlayError(`the query '${query}' failed: ${messageOf(error)}`);
  }
}

export const QUERY_FILTERS = {
  'community.general.json_query': defineFilter({
    summary: 'Selects from data with a JMESPath query.',
    parameters: ['expr'],
    run: (value, [query]) => select(parsed(requireText(query)), value),
  }),
};
