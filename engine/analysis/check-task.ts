import { specOf } from '../../modules/control/validate_argument_spec.js';
import { builtinName } from '../module/catalog.js';
import { checkArguments } from '../module/check.js';
import type { ModuleDefinition } from '../module/define.js';
import { type Call, INHERITED_KEYWORDS, type ModuleTask } from '../playbook/tree.js';
import { problemAt } from '../report/problem.js';
import { type Dict, isDict, TemplateText, type Value } from '../values/model.js';
import { keyPositionOf } from '../values/positions.js';
import { toText } from '../values/python.js';
import { checkArgumentValues } from './argument-values.js';
import { type Checking, checkSource } from './check-files.js';
import type { Findings } from './findings.js';

function mayBeOmitted(value: Value): boolean {
  if (isDict(value) || Array.isArray(value)) return [...value.values()].some(mayBeOmitted);
  return value instanceof TemplateText && /\bomit\b/.test(value.text);
}

function keywordHint(key: Value | undefined, message: string): string | undefined {
  const isKeyword = typeof key === 'string' && /^(when|register|notify|loop|with_\w+|tags|vars|\w+_when)$/.test(key);
  if (!message.startsWith('Unsupported parameters')) return undefined;
  return isKeyword || INHERITED_KEYWORDS.some((name) => name === key)
    ? `'${toText(key!)}' is a keyword of the task. Line it up with the module's name.`
    : "'play doc' with the module's name lists its arguments.";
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
      problemAt(message.replace(/\. Supported parameters include.*/, ''), position, hint ?? keywordHint(key, message)),
    );
  }
}

/** Checks the values that are written beside a role's name against its argument spec. */
function checkRoleArguments({ enclosure: { role } }: ModuleTask, args: Dict, findings: Findings): void {
  const spec = args.get('argument_spec');
  if (!role || !isDict(spec) || spec !== role.role.argumentSpec?.get('options')) return;
  for (const layer of [role.params, role.vars]) {
    if (!layer) continue;
    const declaration = { args: specOf(spec), takesOtherArgs: layer === role.vars };
    for (const { message, key = null, hint, ofPresence } of checkArguments(declaration, layer.variables).problems) {
      if (ofPresence || !layer.variables.has(key) || message.includes('{{')) continue;
      const problem = problemAt(
        `The role '${role.role.name}' refuses this: ${message}`,
        keyPositionOf(layer.variables, key),
        hint,
      );
      findings.add(layer === role.params ? 'error' : 'warning', problem);
    }
  }
}

function checkLoop({ loop, enclosure }: ModuleTask, findings: Findings): void {
  if (!loop || loop.lookup || typeof loop.items.value !== 'string') return;
  const { value, position } = loop.items;
  const hint = `To loop over a variable, write loop: "{{ ${value} }}".`;
  findings.add(
    enclosure.keywords.ignore_errors ? 'warning' : 'error',
    problemAt('loop needs a list, and this is text.', position, hint),
  );
}

/** Checks a task's module, its arguments and the file that it reads. */
export async function checkModuleTask(task: ModuleTask, conditional: boolean, checking: Checking): Promise<void> {
  const { call } = task;
  checkLoop(task, checking.findings);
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
  const name = builtinName(module.name);
  checkArgumentValues(name, call.args, task, checking.findings);
  if (name === 'validate_argument_spec') checkRoleArguments(task, call.args, checking.findings);
  await checkSource(task, call.args, name, conditional, checking);
}
