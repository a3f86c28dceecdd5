import type { Value } from '../../values/model.js';
import type { Keywords } from '../../values/python-objects.js';
import { toIndex } from '../../values/python-operators.js';
import { dumpYaml, type YamlStyle } from '../../values/yaml-dump.js';
import { parseYaml, parseYamlDocuments } from '../../values/yaml.js';
import { defineFilter, type Filter } from '../library.js';
import { isOn, oneOf, parsing, refuseOthers, requireNumber } from './support.js';

const OPTIONS = [
  'indent',
  'width',
  'sort_keys',
  'default_flow_style',
  'default_style',
  'explicit_start',
  'explicit_end',
];

function styleOf(options: Keywords, usualFlow: Value): YamlStyle {
  refuseOthers(options, OPTIONS);
  const flow = options.has('default_flow_style') ? options.get('default_flow_style') : usualFlow;
  return {
    indent: toIndex(options.get('indent') ?? 2),
    width: requireNumber(options.get('width') ?? 80),
    sortKeys: !options.has('sort_keys') || isOn(options.get('sort_keys')),
    flow: flow === null ? 'leaves' : isOn(flow) ? 'all' : 'none',
    scalarStyle: oneOf('default_style', options.get('default_style') ?? '', ['', "'", '"', '|', '>']),
    explicitStart: isOn(options.get('explicit_start')),
    explicitEnd: isOn(options.get('explicit_end')),
  };
}

const toYaml = defineFilter({
  summary:
    'YAML text. Takes `indent`, `width`, `sort_keys`, `default_flow_style`, `default_style`, `explicit_start` and `explicit_end`.',
  parameters: ['**options'],
  run: (value, [options]) => dumpYaml(value, styleOf(options, null)),
});

function toNiceYaml(usualIndent: number): Filter {
  return defineFilter({
    summary: `YAML text with one entry on each line, indented by ${usualIndent}. Takes the options of \`to_yaml\`.`,
    parameters: ['indent?', '**options'],
    run: (value, [indent = usualIndent, options]) =>
      dumpYaml(value, { ...styleOf(options, false), indent: toIndex(indent ?? 2) }),
  });
}

export const YAML_FILTERS = {
  to_yaml: toYaml,
  to_nice_yaml: toNiceYaml(4),
  'community.general.to_yaml': toYaml,
  'community.general.to_nice_yaml': toNiceYaml(2),
  from_yaml: defineFilter({
    summary: 'The value that YAML text holds. Anything but text is passed on.',
    run: (value) => (typeof value === 'string' ? parsing(value, parseYaml) : value),
  }),
  from_yaml_all: defineFilter({
    summary: 'The documents that YAML text holds.',
    run: (value) => (typeof value === 'string' ? parsing(value, parseYamlDocuments) : (value ?? [])),
  }),
};
