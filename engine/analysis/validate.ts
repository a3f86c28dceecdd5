import { loadPlaybook } from '../playbook/playbook.js';
import type { ModuleTask, Play } from '../playbook/tree.js';
import type { Problem } from '../report/events.js';
import { problemAt } from '../report/problem.js';
import { Handlers } from '../runner/handlers.js';
import type { Session } from '../session.js';
import { findFile, type Inspection, searchedPaths } from '../template/index.js';
import type { PluginKind } from '../template/library.js';
import { hasPlugin, pluginNames } from '../template/plugins.js';
import { ParseError, PlayError } from '../values/errors.js';
import { similarFile } from '../values/local-files.js';
import { isDict, TemplateText, type Value } from '../values/model.js';
import type { Position } from '../values/source.js';
import { didYouMean } from '../values/suggest.js';
import { checkPattern, checkPlayKeywords, checkPluginKeywords } from './check-play.js';
import { type Checking, checkLookedUp } from './check-files.js';
import { checkModuleTask } from './check-task.js';
import { appliesObjects, changesInventory, variablesSetBy } from './effects.js';
import { type Finding, Findings } from './findings.js';
import type { ManifestCheck } from './manifests.js';
import { ifKnown, type Sighting, type Survey, surveyPlay } from './survey.js';
import { layersOf, TemplateReader } from './templates.js';
import { VariableCheck } from './variable-names.js';

interface PluginUse {
  readonly kind: PluginKind;
  readonly name: string;
  readonly position: Position | undefined;
}

class Validation {
  readonly findings = new Findings();
  readonly variables = new VariableCheck(this.findings);
  /** The task whose own templates are being read. */
  private reading: Sighting | undefined;
  private readonly filesRead: Inspection['files'] = [];
  /** An earlier play has added hosts or groups. */
  private isInventoryChanged = false;
  private readonly templates = new TemplateReader(
    (inspection) => {
      if (inspection.error) this.findings.addError(inspection.error);
      for (const use of this.unknownPlugins(inspection)) this.reportPlugin(use);
      this.variables.read(inspection, this.reading);
      if (this.reading) this.filesRead.push(...inspection.files);
    },
    (inspection) =>
      inspection.error !== undefined ||
      this.unknownPlugins(inspection).length > 0 ||
      inspection.variables.some(({ name }) => name === 'item'),
  );

  manifests: ManifestCheck | undefined;
  private readonly changing = new Set<Value>();
  /** Plays whose tasks have yet to be searched for the variables that they set. */
  private readonly unsearched: Survey[] = [];

  constructor(private readonly session: Session) {}

  /** Whether play has the plugin, with no help from Python. */
  private isKnown({ kind, name }: PluginUse): boolean {
    const { extensions } = this.session.project;
    return hasPlugin(kind, name, extensions) && !extensions.needsPython(kind, name);
  }

  private unknownPlugins({ filters, tests, lookups }: Inspection): PluginUse[] {
    const kinds = [
      ['filter', filters],
      ['test', tests],
      ['lookup', lookups],
    ] as const;
    return kinds.flatMap(([kind, uses]) => uses.map((use) => ({ kind, ...use }))).filter((use) => !this.isKnown(use));
  }

  private reportPlugin({ kind, name, position }: PluginUse): void {
    const { extensions } = this.session.project;
    if (extensions.needsPython(kind, name))
      return this.findings.add('note', problemAt(`The ${kind} '${name}' needs ansible-core here.`, position));
    const lack = extensions.whyMissing(kind, name);
    const hint = lack ?? didYouMean(name, pluginNames(kind, extensions));
    const isElsewhere = lack !== undefined || (name.includes('.') && !name.startsWith('ansible.builtin.'));
    const message = isElsewhere ? `play does not have the ${kind} '${name}'.` : `No ${kind} named '${name}'`;
    this.findings.add(isElsewhere ? 'unsupported' : 'error', problemAt(message, position, hint));
  }

  async guarded(check: () => unknown): Promise<void> {
    try {
      await check();
    } catch (error) {
      if (!(error instanceof PlayError)) throw error;
      this.findings.addError(error);
    }
  }

  private async checkNotifications(survey: Survey): Promise<void> {
    const handlers = new Handlers(survey.handlers, (value, enclosure) =>
      ifKnown(survey.evaluate(value, enclosure)).then((known) => known ?? []),
    );
    const mayBeMore =
      survey.unfollowed.some(({ kind }) => kind === 'include_role') ||
      handlers.all().some(({ name }) => name?.value instanceof TemplateText);
    for (const { task, conditional } of survey.tasks) {
      const [notify] = task.enclosure.keywords.notify ?? [];
      for (const name of notify ? [notify.value].flat() : []) {
        if (typeof name !== 'string' || (await handlers.matching(name)).length > 0) continue;
        const isSure = !conditional && !mayBeMore && this.session.project.settings.errorOnMissingHandler;
        const hint = didYouMean(name, await handlers.names());
        this.findings.add(
          isSure || (hint && !mayBeMore) ? 'error' : 'warning',
          problemAt(`The requested handler '${name}' was not found`, notify!.position, hint),
        );
      }
    }
  }

  private readVariables(variables: Value): void {
    this.templates.value(variables);
    for (const part of [variables].flat()) if (isDict(part)) this.variables.define(part);
  }

  private async checkVariables({ play, hosts, contextAt }: Survey): Promise<void> {
    const { inventory, files, extraVars } = this.session.project;
    this.variables.define(extraVars);
    for (const { variables } of play.vars) this.readVariables(variables);
    for (const host of hosts) {
      await this.guarded(() =>
        inventory.layers(host, play.folder).forEach(({ variables }) => this.readVariables(variables)),
      );
    }
    const context = await contextAt(undefined);
    for (const entry of play.varsFiles) {
      const names = entry.map(({ value }) => value).filter((name) => typeof name === 'string');
      const [path] = names.length < entry.length ? [] : names.flatMap((name) => findFile(name, 'vars', context) ?? []);
      if (path) this.readVariables(files.load(path));
      else this.variables.isComplete = false;
      if (path || names.length < entry.length) continue;
      const hint = similarFile(searchedPaths(names[0]!, 'vars', context));
      this.findings.add(
        'warning',
        problemAt(`Could not find or access the vars file '${names[0]!}'`, entry[0]!.position, hint),
      );
    }
  }

  private async checkTask(sighting: Sighting, checking: Checking): Promise<void> {
    const { task, conditional } = sighting;
    for (const { variables } of layersOf(task.enclosure)) this.readVariables(variables);
    checkPluginKeywords(task.enclosure, this.findings);
    this.reading = sighting;
    this.templates.node(task);
    const lookup =
      task.loop?.lookup && ({ kind: 'lookup', name: task.loop.lookup, position: task.loop.items.position } as const);
    if (lookup && !this.isKnown(lookup)) this.reportPlugin(lookup);
    if (task.kind === 'module') await this.guarded(() => checkModuleTask(task, conditional, checking));
    this.reading = undefined;
    for (const file of this.filesRead.splice(0)) await checkLookedUp(file, task, checking);
  }

  private async checkManifests(checking: Checking): Promise<void> {
    const applying = checking.survey.tasks.filter(({ task }) => appliesObjects(task));
    this.unsearched.push(checking.survey);
    if (applying.length === 0) return;
    for (const survey of this.unsearched.splice(0)) {
      for (const { task } of survey.tasks) {
        const names = variablesSetBy(task, await survey.contextAt(task.enclosure));
        for (const name of [...names, task.register ?? null]) this.changing.add(name);
      }
    }
    this.manifests ??= new (await import('./manifests.js')).ManifestCheck(this.session, this.findings, this.changing);
    for (const { task, conditional } of applying)
      await this.manifests.addTask(task as ModuleTask, conditional, checking);
  }

  async checkPlay(play: Play): Promise<void> {
    const { findings, templates } = this;
    // A malformed file is a mistake wherever it is; a missing one matters only if it is reached.
    const survey = await surveyPlay(this.session, play, (error, conditional) => {
      findings.addError(
        error,
        conditional && (!(error instanceof ParseError) || error.message.startsWith('Could not find'))
          ? 'warning'
          : 'error',
      );
    });
    const checking: Checking = { survey, findings, templates };
    const { inventory } = this.session.project;
    templates.value(play.hosts.value);
    await checkPlayKeywords(survey, findings);
    if (inventory.graph.hosts.size > 0 && !this.isInventoryChanged) checkPattern(survey, inventory, findings);
    this.isInventoryChanged ||= survey.tasks.some(({ task }) => changesInventory(task));
    await this.guarded(() => this.checkVariables(survey));
    for (const block of survey.blocks) templates.node(block);
    for (const sighting of survey.tasks) await this.checkTask(sighting, checking);
    await this.guarded(() => this.variables.addPlay(survey));
    await this.checkNotifications(survey);
    await this.checkManifests(checking);
  }
}

/**
 * Every problem that can be found in playbooks without a host or a cluster, in order of file and line. `warnings` are
 * the session's own, and grow as files are read.
 */
export async function validate(
  session: Session,
  playbooks: readonly string[],
  warnings: readonly Problem[],
): Promise<Finding[]> {
  const validation = new Validation(session);
  const { findings, variables } = validation;
  const loader = { ...session.loader, onError: (error: PlayError) => findings.addError(error) };
  for (const name of playbooks) {
    await validation.guarded(async () => {
      for (const play of (await loadPlaybook(name, loader)).plays)
        await validation.guarded(() => validation.checkPlay(play));
    });
  }
  await validation.manifests?.finish();
  for (const problem of warnings) findings.addWarning(problem);
  // A file that could not be read, or the fact cache, may hold any name.
  if (findings.mayHideMore() || !session.project.settings.factCaching.endsWith('memory')) variables.isComplete = false;
  variables.finish();
  return findings.sorted();
}
