import { isAbsolute } from 'node:path';
import { builtinName } from '../module/catalog.js';
import { checkArguments } from '../module/check.js';
import { spelledBoolean } from '../values/coerce.js';
import type { ModuleDefinition } from '../module/define.js';
import type { Call, ModuleTask } from '../playbook/tree.js';
import { problemAt } from '../report/problem.js';
import { findFile, type Subfolder } from '../template/index.js';
import { type Dict, isDict, sourceText, TemplateText, type Value } from '../values/model.js';
import { keyPositionOf, positionOf } from '../values/positions.js';
import { toRepr } from '../values/python.js';
import type { Findings } from './findings.js';
import { ifKnown, type Survey } from './survey.js';
import type { TemplateReader } from './templates.js';

/** The argument by which a module names a file of the project, and where that is looked for. */
const SOURCES = new Map<string, readonly [argument: string, subfolder: Subfolder]>([
  ['copy', ['src', 'files']],
  ['include_vars', ['file', 'vars']],
  ['template', ['src', 'templates']],
  ['unarchive', ['src', 'files']],
]);

export interface Checking {
  readonly survey: Survey;
  readonly findings: Findings;
  readonly templates: TemplateReader;
}

function mayBeOmitted(value: Value): boolean {
  if (isDict(value) || Array.isArray(value)) return [...value.values()].some(mayBeOmitted);
  return value instanceof TemplateText && /\bomit\b/.test(value.text);
}

function checkCall(
  { action, enclosure }: ModuleTask,
  { name, args, argumentMaps }: Call,
  module: ModuleDefinition,
  findings: Findings,
): void {
  const fallback = action.text?.position ?? action.name.position;
  for (const { value, position } of argumentMaps) {
    if (!(value instanceof TemplateText))
      findings.add('error', problemAt(`Action '${name}' does not support raw params.`, position));
  }
  const named: Dict = new Map([...args].filter(([key]) => !(key instanceof TemplateText)));
  const isPartial =
    named.size < args.size || argumentMaps.length > 0 || enclosure.moduleDefaults.length > 0 || mayBeOmitted(args);
  for (const { message, key, hint, ofPresence } of checkArguments(module, named, name).problems) {
    if (ofPresence && isPartial) continue;
    const position = (key !== undefined && args.has(key) ? keyPositionOf(args, key) : undefined) ?? fallback;
    // Roles pass an argument that only some releases have as `{{ value if old else omit }}`.
    const isSure = key === undefined || !(args.get(key) instanceof TemplateText && mayBeOmitted(args.get(key)!));
    findings.add(
      message.startsWith('play does not') ? 'unsupported' : isSure ? 'error' : 'warning',
      problemAt(message.replace(/\. Supported parameters include.*/, ''), position, hint),
    );
  }
}

/** Whether another task of the play names this file, and so may be the one that makes it. */
export function mayBeMade(name: string, reader: ModuleTask, { tasks }: Survey): boolean {
  return tasks.some(
    ({ task }) => task !== reader && task.kind === 'module' && task.call && toRepr(task.call.args).includes(name),
  );
}

async function checkSource(
  task: ModuleTask,
  args: Dict,
  module: string,
  conditional: boolean,
  { survey, findings, templates }: Checking,
): Promise<void> {
  const [argument, subfolder] = SOURCES.get(module) ?? [];
  const written = argument && args.get(argument);
  const isOnHost =
    spelledBoolean(args.get('remote_src') ?? false) !== false || spelledBoolean(args.get('copy') ?? true) !== true;
  if (!subfolder || sourceText(written) === undefined || isOnHost) return;
  const context = await ifKnown(survey.contextAt(task.enclosure));
  const name = await ifKnown(survey.evaluate(written!, task.enclosure));
  if (!context || typeof name !== 'string') return;
  const position = positionOf(args, argument) ?? task.action.text?.position ?? task.position;
  const path = findFile(name, subfolder, context);
  if (!path && typeof written === 'string') {
    const isSure =
      !conditional &&
      !isAbsolute(name) &&
      !name.startsWith('~') &&
      !task.enclosure.keywords.ignore_errors &&
      !mayBeMade(name, task, survey);
    const hint = `It is looked for in ${subfolder}/ and beside it, in the role and then by the playbook.`;
    findings.add(isSure ? 'error' : 'warning', problemAt(`Could not find or access '${name}'`, position, hint));
  }
  const hasOwnDelimiters = [...args.keys()].some((key) => typeof key === 'string' && key.endsWith('_string'));
  if (path && module === 'template' && !hasOwnDelimiters)
    templates.inspect(context.services.files.readSource(path, position), 'file');
}

/** Checks a task's module, its arguments and the file that it reads. */
export async function checkModuleTask(task: ModuleTask, conditional: boolean, checking: Checking): Promise<void> {
  const { call } = task;
  if (!call) return;
  const { module } = call;
  if ('missing' in module)
    return checking.findings.add('unsupported', problemAt(module.message, task.action.name.position, module.hint));
  if (module.needsPython)
    checking.findings.add(
      'note',
      problemAt(`'${call.name}' needs Python on the host, and ansible-core here.`, task.action.name.position),
    );
  checkCall(task, call, module, checking.findings);
  await checkSource(task, call.args, builtinName(module.name), conditional, checking);
}
