import { isDict, type Value } from '../../values/model.js';
import type { Keywords } from '../../values/python-objects.js';
import { toIndex } from '../../values/python-operators.js';
import { iterate } from '../../values/python.js';
import { dumpYaml, type YamlStyle } from '../../values/yaml-dump.js';
import { parseYaml, parseYamlDocuments } from '../../values/yaml.js';
import { isCopy } from '../copies.js';
import { defineFilter, type Evaluation, type Filter } from '../library.js';
import { vaultAt } from '../sealed.js';
import { isOn, oneOf, parsing, refuseOthers, requireNumber } from './support.js';

const OPTIONS = [
  'indent',
  'width',
  'sort_keys',
  'default_flow_style',
  'default_style',
  'explicit_start',
  'explicit_end',
  'canonical',
  'line_break',
  'encoding',
  'version',
];
const REDACT = 'redact_sensitive_values';

function styleOf(options: Keywords): YamlStyle {
  const flow = options.get('default_flow_style') ?? null;
  const [scalarStyle, version] = [options.get('default_style'), options.get('version')];
  return {
    indent: Math.trunc(requireNumber(options.get('indent') ?? 2)),
    width: Math.trunc(requireNumber(options.get('width') ?? 80)),
    sortKeys: !options.has('sort_keys') || isOn(options.get('sort_keys')),
    flow: flow === null ? 'leaves' : isOn(flow) ? 'all' : 'none',
    scalarStyle: isOn(scalarStyle) ? oneOf('default_style', scalarStyle!, ["'", '"', '|', '>']) : '',
    explicitStart: isOn(options.get('explicit_start')),
    explicitEnd: isOn(options.get('explicit_end')),
    canonical: isOn(options.get('canonical')),
    version: isOn(version) ? oneOf('version', iterate(version!).map(toIndex).join('.'), ['1.1', '1.2']) : undefined,
  };
}

/** What ansible-core's writers do, and community.general's do not. */
const ANCHORS_AND_VAULTS: YamlStyle = { mayAlias: isCopy, replace: vaultAt };

function write(value: Value, options: Keywords, style?: YamlStyle): string {
  refuseOthers(options, OPTIONS);
  oneOf('encoding', options.get('encoding') ?? 'utf-8', ['utf-8']);
  const text = dumpYaml(value, { ...styleOf(options), ...style });
  // Ansible passes over any other line break.
  const lineBreak = options.get('line_break');
  return lineBreak === '\r' || lineBreak === '\r\n' ? text.replaceAll('\n', lineBreak) : text;
}

function withDefaults(options: Keywords, defaults: Record<string, Value>): Map<string, Value> {
  return new Map([...Object.entries(defaults), ...options]);
}

function warnOfIgnored(ignored: readonly Value[], { context }: Evaluation): void {
  if (ignored.length === 0) return;
  context.services.warn("A YAML filter's unnamed argument is ignored, as in Ansible. Name it, as in width=120.");
}

function redacted(value: Value, evaluation: Evaluation): Value {
  if (Array.isArray(value)) return value.map((item) => redacted(item, evaluation));
  if (isDict(value)) return new Map(Array.from(value, ([key, item]) => [key, redacted(item, evaluation)]));
  return typeof value === 'string' && evaluation.context.services.files.wasVaulted(value) ? '<redacted>' : value;
}

function communityFilter(name: string, defaults: Record<string, Value>): Filter {
  return defineFilter({
    summary: `As ${name}, but with no anchors. \`${REDACT}\` hides vaulted text.`,
    parameters: ['**options'],
    run(value, [given], evaluation) {
      const options = withDefaults(given, defaults);
      options.delete(REDACT);
      return write(isOn(given.get(REDACT)) ? redacted(value, evaluation) : value, options);
    },
  });
}

export const YAML_FILTERS = {
  to_yaml: defineFilter({
    summary: `YAML text. Takes ${OPTIONS.map((name) => `\`${name}\``).join(', ')}.`,
    parameters: ['*ignored', '**options'],
    run(value, [ignored, options], evaluation) {
      warnOfIgnored(ignored, evaluation);
      return write(value, options, ANCHORS_AND_VAULTS);
    },
  }),
  to_nice_yaml: defineFilter({
    summary: 'YAML text with one entry on each line, indented by 4. Takes the options of `to_yaml`.',
    parameters: ['indent?', '*ignored', '**options'],
    run(value, [indent = 4, ignored, options], evaluation) {
      warnOfIgnored(ignored, evaluation);
      return write(value, withDefaults(options, { indent, default_flow_style: false }), ANCHORS_AND_VAULTS);
    },
  }),
  'community.general.to_yaml': communityFilter('`to_yaml`', {}),
  'community.general.to_nice_yaml': communityFilter('`to_nice_yaml(2)`', { default_flow_style: false }),
  from_yaml: defineFilter({
    summary: 'The value that YAML text holds. Anything but text is passed on.',
    run: (value) => (typeof value === 'string' ? parsing(value, parseYaml) : value),
  }),
  from_yaml_all: defineFilter({
    summary: 'The documents that YAML text holds.',
    run: (value) => (typeof value === 'string' ? parsing(value, parseYamlDocuments) : (value ?? [])),
  }),
};
