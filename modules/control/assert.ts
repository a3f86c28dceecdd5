import {
  arg,
  defineModule,
  PlayError,
  sourceText,
  type Task,
  TemplateText,
  type Value,
} from '../../engine/module/index.js';
import { checkCondition, resolve } from '../../engine/template/index.js';
import { positionOf } from '../../engine/values/positions.js';
import { isProjectText } from '../../engine/values/project-text.js';

/** `that` is one condition, a list of them, or a template that gives such a list. */
async function conditionsOf(that: Value, task: Task): Promise<readonly Value[]> {
  if (Array.isArray(that)) return that;
  const isOneExpression = that instanceof TemplateText && /^\s*\{\{(?:(?!\}\})[^])*\}\}\s*$/.test(that.text);
  const listed = isOneExpression ? await resolve(that, task.templates) : undefined;
  if (!Array.isArray(listed)) return typeof listed === 'boolean' ? [listed] : [that];
  if (listed.every((condition) => typeof condition !== 'string' || isProjectText(condition))) return listed;
  throw new PlayError('Encountered untrusted template or expression.', {
    hint: 'Conditions must be written in the project.',
  });
}

export default defineModule({
  name: 'ansible.builtin.assert',
  summary: 'Fail the host unless every condition holds.',
  controllerOnly: true,
  args: {
    that: arg.unevaluated('A condition or a list of them, written as for `when`.', { required: true }),
    fail_msg: arg.raw('The message if one does not hold.', { aliases: ['msg'], default: 'Assertion failed' }),
    success_msg: arg.raw('The message if all hold.', { default: 'All assertions passed' }),
    quiet: arg.bool('Print the message only on failure.', { default: false }),
  },
  examples: [{ that: ['port > 1024', 'port < 65536'], fail_msg: 'port must be unprivileged' }],
  async plan({ that, fail_msg: failure, success_msg: success, quiet }, _host, task) {
    const conditions = await conditionsOf(that, task);
    for (const [index, condition] of conditions.entries()) {
      const position = positionOf(conditions, index) ?? positionOf(task.writtenArgs, 'that');
      if (await checkCondition(condition, task.templates, position)) continue;
      const assertion = sourceText(condition) ?? condition;
      return { verbose: !quiet, result: { failed: true, evaluated_to: false, assertion, msg: failure } };
    }
    return { verbose: !quiet, result: { changed: false, msg: success } };
  },
});
