import { builtinName } from '../module/catalog.js';
import { writtenList } from '../playbook/keywords.js';
import type { Block, TaskNode } from '../playbook/tree.js';
import { problemAt } from '../report/problem.js';
import { type Inspection, inspectTemplate } from '../template/index.js';
import { type Dict, isDict, TemplateText, type Value } from '../values/model.js';
import type { Position } from '../values/source.js';
import { didYouMean } from '../values/suggest.js';
import { MAGIC } from '../vars/magic.js';
import { mayBeFact, moduleOf, variablesSetBy } from './effects.js';
import type { Findings } from './findings.js';
import type { Sighting, Survey } from './survey.js';

const GIVEN_BY_A_RUN =
  /^((ansible|template|facter|ohai|inventory)_|(omit|values|k8s_cluster|module_setup|gather_subset)$)/;
/** Facts cannot all be listed, but a name that is nearly one of these is a slip. */
const USUAL_NAMES = [
  'inventory_hostname',
  'ansible_facts',
  'ansible_architecture',
  'ansible_check_mode',
  'ansible_date_time',
  'ansible_default_ipv4',
  'ansible_distribution',
  'ansible_distribution_major_version',
  'ansible_distribution_release',
  'ansible_distribution_version',
  'ansible_hostname',
  'ansible_managed',
  'ansible_os_family',
  'ansible_service_mgr',
];
/** Shorter names are one letter from too many others. */
const SHORTEST_TYPO = 5;

interface Reading {
  readonly position: Position | undefined;
  /** A task that no condition guards reads it. */
  readonly isReached: boolean;
}

/** Whether a task may set variables whose names cannot be read from it. */
function setsUnknownNames(task: TaskNode): boolean {
  if (task.kind !== 'module') return false;
  const module = moduleOf(task);
  if (!module || module.needsPython || !module.name.includes('.')) return true;
  const action = builtinName(module.name);
  if (action === 'include_vars') return true;
  const { args, argumentMaps } = task.call!;
  const isComputed = argumentMaps.length > 0 || [...args.keys()].some((key) => key instanceof TemplateText);
  return isComputed && (action === 'set_fact' || action === 'add_host');
}

async function namesSetBy(task: TaskNode, { contextAt }: Survey): Promise<Value[]> {
  const action = builtinName(moduleOf(task)?.name ?? '');
  if (action === 'add_host' && task.kind === 'module') return [...task.call!.args.keys()];
  return action === 'set_fact' || action === 'include_vars'
    ? variablesSetBy(task, await contextAt(task.enclosure))
    : [];
}

/** Suggests a name that is one slip of the fingers away. `port1` is no slip for `port2`. */
function typoHint(name: string, known: readonly string[]): string | undefined {
  if (name.length < SHORTEST_TYPO) return undefined;
  // A slip touches at most two neighbouring letters, so it leaves one half whole. That rules most names out cheaply.
  const middle = Math.floor(name.length / 2);
  const [start, end] = [name.slice(0, middle), name.slice(middle + 1)];
  const alike = known.filter(
    (other) =>
      Math.abs(other.length - name.length) <= 1 &&
      (other.startsWith(start) || other.endsWith(end)) &&
      other.replace(/\d/g, '') !== name.replace(/\d/g, ''),
  );
  return didYouMean(name, alike, 1);
}

/**
 * Finds variables that are read and that nothing sets. Order and scope are left aside, so a name that is set, tested or
 * given a default anywhere is never reported.
 */
export class VariableCheck {
  private readonly known = new Set<Value>();
  private readonly guarded = new Set<string>();
  private readonly readings = new Map<string, Reading>();
  private readonly itemsWithoutLoop: (Position | undefined)[] = [];
  private readonly seen = new WeakSet<Dict>();
  /** Every source of variables has been read, so a name need not look like a typo to be reported. */
  isComplete = true;

  constructor(private readonly findings: Findings) {}

  define(variables: Dict): void {
    if (this.seen.has(variables)) return;
    this.seen.add(variables);
    for (const [name, value] of variables) {
      this.known.add(name);
      if (typeof name === 'string' && value instanceof TemplateText && value.text.includes(name))
        this.checkRecursion(name, value);
    }
  }

  private checkRecursion(name: string, value: TemplateText): void {
    const own = inspectTemplate(value, 'value').variables.find((read) => read.name === name);
    const hint = 'A variable cannot see its earlier value. Remove this line, or give one of the two another name.';
    if (own) this.findings.add('warning', problemAt(`'${name}' is defined in terms of itself.`, own.position, hint));
  }

  private defineLoop({ loop }: TaskNode | Block): void {
    for (const key of ['loop_var', 'index_var']) {
      const name = loop?.control.get(key) ?? 'item';
      if (name instanceof TemplateText) this.isComplete = false;
      else if (name !== 'item') this.known.add(name);
    }
  }

  /** Notes the names that a play's prompts, loops and tasks set. */
  async addPlay(survey: Survey): Promise<void> {
    if (survey.hosts.length === 0 || survey.unfollowed.length > 0) this.isComplete = false;
    for (const { value } of writtenList(survey.play.source, 'vars_prompt'))
      if (isDict(value)) this.known.add(value.get('name') ?? null);
    for (const block of survey.blocks) this.defineLoop(block);
    for (const { task } of survey.tasks) {
      this.defineLoop(task);
      this.known.add(task.register ?? null);
      if (setsUnknownNames(task)) this.isComplete = false;
      for (const name of await namesSetBy(task, survey)) this.known.add(name);
    }
  }

  /** `by` is the task that holds the template, if one does. */
  read({ variables }: Inspection, by: Sighting | undefined): void {
    for (const { name, position, isGuarded } of variables) {
      const isReached = by?.conditional === false && !by.task.enclosure.keywords.ignore_errors;
      if (name === 'item') {
        if (by && !by.hasItem && !isGuarded) this.itemsWithoutLoop.push(position);
      } else if (isGuarded) {
        this.guarded.add(name);
      } else if (!this.readings.has(name) || (isReached && !this.readings.get(name)!.isReached)) {
        this.readings.set(name, { position, isReached });
      }
    }
  }

  finish(): void {
    const names = [...this.known, ...MAGIC.keys(), 'item'].filter((name) => typeof name === 'string');
    const report = (name: string, position: Position | undefined, hint: string): void =>
      this.findings.add('warning', problemAt(`Nothing defines '${name}'.`, position, hint));
    for (const [name, { position, isReached }] of this.readings) {
      if (this.known.has(name) || this.guarded.has(name) || MAGIC.has(name)) continue;
      const mayBeGiven = GIVEN_BY_A_RUN.test(name) || mayBeFact(name);
      const isSure = isReached && this.isComplete && !mayBeGiven;
      const hint =
        typoHint(name, mayBeGiven ? USUAL_NAMES : names) ??
        (isSure ? 'Set it, give it a default, or pass it with -e.' : undefined);
      if (hint) report(name, position, hint);
    }
    for (const position of this.known.has('item') ? [] : this.itemsWithoutLoop)
      report('item', position, 'The task has no loop, or its loop_var gives the item another name.');
  }
}
