import { dirname, isAbsolute, join } from 'node:path';
import type { ModuleTask, TaskNode } from '../playbook/tree.js';
import { problemAt } from '../report/problem.js';
import type { TemplateContext } from '../template/context.js';
import { findFile, type Inspection, searchedPaths, type Subfolder } from '../template/index.js';
import { findIncluded } from '../template/search.js';
import { spelledBoolean } from '../values/coerce.js';
import { similarFile } from '../values/local-files.js';
import { type Dict, sourceText } from '../values/model.js';
import { positionOf } from '../values/positions.js';
import { toRepr } from '../values/python.js';
import { splitWords } from '../values/words.js';
import type { Findings } from './findings.js';
import { ifKnown, type Survey } from './survey.js';
import type { TemplateReader } from './templates.js';

export interface Checking {
  readonly survey: Survey;
  readonly findings: Findings;
  readonly templates: TemplateReader;
}

/** The argument by which a module names a file of the project, and where that is looked for. */
const SOURCES = new Map<string, readonly [argument: string, subfolder: Subfolder]>([
  ['copy', ['src', 'files']],
  ['include_vars', ['file', 'vars']],
  ['script', ['cmd', 'files']],
  ['template', ['src', 'templates']],
  ['unarchive', ['src', 'files']],
]);

/** Whether another task of the play names this file, and so may be the one that makes it. */
export function mayBeMade(name: string, reader: TaskNode, { tasks }: Survey): boolean {
  // A file of tasks that is loaded twice gives the same task twice.
  const isReader = ({ position }: TaskNode): boolean =>
    position?.offset === reader.position?.offset && position?.source.path === reader.position?.source.path;
  return tasks.some(
    ({ task }) => !isReader(task) && task.kind === 'module' && task.call && toRepr(task.call.args).includes(name),
  );
}

/** Checks the file of the project that a module reads. */
export async function checkSource(
  task: ModuleTask,
  args: Dict,
  module: string,
  conditional: boolean,
  checking: Checking,
): Promise<void> {
  const { survey, findings } = checking;
  const [argument, subfolder] = SOURCES.get(module) ?? [];
  const written = argument && args.get(argument);
  const isOnHost =
    spelledBoolean(args.get('remote_src') ?? false) !== false || spelledBoolean(args.get('copy') ?? true) !== true;
  if (!subfolder || sourceText(written) === undefined || isOnHost) return;
  const context = await ifKnown(survey.contextAt(task.enclosure));
  const text = await ifKnown(survey.evaluate(written!, task.enclosure));
  if (!context || typeof text !== 'string') return;
  const name = module === 'script' ? (splitWords(text)[0] ?? '') : text;
  const position = positionOf(args, argument) ?? task.action.text?.position ?? task.position;
  const path = findFile(name, subfolder, context);
  if (!path && typeof written === 'string') {
    const isSure =
      !conditional &&
      !isAbsolute(name) &&
      !name.startsWith('~') &&
      !task.enclosure.keywords.ignore_errors &&
      !mayBeMade(name, task, survey);
    const hint =
      similarFile(searchedPaths(name, subfolder, context)) ??
      `It is looked for in ${subfolder}/ and beside it, in the role and then by the playbook.`;
    findings.add(isSure ? 'error' : 'warning', problemAt(`Could not find or access '${name}'`, position, hint));
  }
  const hasOwnDelimiters = [...args.keys()].some((key) => typeof key === 'string' && key.endsWith('_string'));
  if (path && module === 'template' && !hasOwnDelimiters) checkTemplate(path, context, checking);
}

/** Reads a template and those that it loads. A branch that is not taken loads nothing, so a missing one is a warning. */
function checkTemplate(path: string, context: TemplateContext, { templates, findings }: Checking): void {
  const paths = new Set([path]);
  for (const current of paths) {
    const source = context.services.files.readSource(current);
    for (const { name, position } of templates.inspect(source, 'file', { isLoaded: current !== path })?.includes ??
      []) {
      const found = findIncluded(name, context, path);
      if (found) paths.add(found);
      else
        findings.add(
          'warning',
          problemAt(`Could not find the template '${name}'`, position, similarFile([join(dirname(path), name)])),
        );
    }
  }
}

/** Checks a file that a task's template reads with the `file` lookup, perhaps in a branch that is not taken. */
export async function checkLookedUp(
  { name, position }: Inspection['files'][number],
  task: TaskNode,
  { survey, findings }: Checking,
): Promise<void> {
  const context = await ifKnown(survey.contextAt(task.enclosure));
  if (!context || /^[/~]/.test(name) || findFile(name, 'files', context) || mayBeMade(name, task, survey)) return;
  const hint = similarFile(searchedPaths(name, 'files', context));
  findings.add('warning', problemAt(`Could not find or access '${name}'`, position, hint));
}
