import { writtenList } from '../playbook/keywords.js';
import type { Block, Enclosure, TaskNode, Written } from '../playbook/tree.js';
import { type Inspection, inspectTemplate } from '../template/index.js';
import type { Layer } from '../values/layer.js';
import { hasTemplateSyntax, isDict, TemplateText, type Value } from '../values/model.js';
import { positionOf } from '../values/positions.js';
import { roleLayers } from '../vars/role-layers.js';

type Inspected = Parameters<typeof inspectTemplate>;

/** The arguments that modules evaluate as expressions, with no braces. */
const EXPRESSIONS = new Map([
  ['ansible.builtin.assert', 'that'],
  ['ansible.builtin.debug', 'var'],
]);

function expressionsOf(task: TaskNode | Block): Written[] {
  const call = task.kind === 'module' ? task.call : undefined;
  const argument = call && !('missing' in call.module) ? EXPRESSIONS.get(call.module.name) : undefined;
  if (!call || !argument) return [];
  return writtenList(call.args, argument).map((entry) => ({
    ...entry,
    position: entry.position ?? positionOf(call.args) ?? task.position,
  }));
}

/** The layers of variables that a place has from its roles, blocks and includes. */
export function layersOf({ role, vars, params }: Enclosure): Layer[] {
  const ofRole = roleLayers(role);
  return [...ofRole.defaults, ...ofRole.vars, ...vars, ...ofRole.params, ...params];
}

/** Reads each template and condition of a project once, without evaluating it. */
export class TemplateReader {
  private readonly seen = new WeakSet<object>();
  private readonly byText = new Map<string, boolean>();

  constructor(
    private readonly take: (inspection: Inspection) => void,
    /** Whether the same text is of interest in another place too. Other text is parsed and taken only once. */
    private readonly matters: (inspection: Inspection) => boolean,
  ) {}

  private isNew(thing: object): boolean {
    return !this.seen.has(thing) && Boolean(this.seen.add(thing));
  }

  /** A template that `isLoaded` by another may read that one's own names, so its variables are left out. */
  inspect(origin: Inspected[0], mode: Inspected[1], { isLoaded = false } = {}): Inspection | undefined {
    const key = `${mode} ${origin.text}`;
    if (this.byText.get(key) === false) return undefined;
    const inspection = inspectTemplate(origin, mode);
    this.byText.set(key, this.matters(inspection));
    this.take(isLoaded ? { ...inspection, variables: [] } : inspection);
    return inspection;
  }

  value(value: Value): void {
    if (typeof value !== 'object' || value === null || !this.isNew(value)) return;
    if (value instanceof TemplateText) this.inspect(value, 'value');
    else if (Array.isArray(value)) for (const item of value) this.value(item);
    else if (isDict(value)) for (const item of value.values()) this.value(item);
  }

  private condition(condition: Written): void {
    const { value, position } = condition;
    if (typeof value !== 'string') return this.value(value);
    if (value.trim() && !hasTemplateSyntax(value) && this.isNew(condition))
      this.inspect({ text: value, position }, 'expression');
  }

  /** All that is written on a task or block, or that it inherits. */
  node(node: TaskNode | Block): void {
    const { enclosure, loop } = node;
    const retry = 'retry' in node ? node.retry : undefined;
    const judging = node.kind === 'module' ? [...node.changedWhen, ...node.failedWhen] : [];
    const breaking = loop ? writtenList(loop.control, 'break_when') : [];
    for (const condition of [
      ...enclosure.when,
      ...(retry?.until ?? []),
      ...judging,
      ...breaking,
      ...expressionsOf(node),
    ])
      this.condition(condition);

    const inherited = [
      ...Object.values(enclosure.keywords).flat(),
      ...enclosure.environment,
      ...enclosure.moduleDefaults,
      ...enclosure.tags,
    ];
    const action = node.kind === 'block' ? [] : [node.action.name, node.action.moreArgs];
    for (const keyword of [...inherited, ...action, loop?.items, retry?.retries, retry?.delay])
      if (keyword) this.value(keyword.value);
    for (const { variables } of layersOf(enclosure)) this.value(variables);
    if (loop) this.value(loop.control);
    if (node.kind === 'module')
      this.value([node.call?.args ?? node.action.args, ...(node.call?.argumentMaps ?? []).map(({ value }) => value)]);
    else if (node.kind === 'include_tasks' || node.kind === 'include_role') this.value(node.args);
  }
}
