import { arg, defineModule, type Task, UndefinedError, type Value } from '../../engine/module/index.js';
import { evaluateWritten, resolve } from '../../engine/template/index.js';
import { positionOf } from '../../engine/values/positions.js';
import { toText } from '../../engine/values/python.js';

async function valueOf(expression: Value, task: Task): Promise<Value> {
  try {
    return await evaluateWritten(expression, task.templates, positionOf(task.writtenArgs, 'var'));
  } catch (error) {
    if (!(error instanceof UndefinedError)) throw error;
    task.warn(`Encountered 1 template error.\nerror 1 - ${error.message}`);
    return `<< error 1 - ${error.message} >>`;
  }
}

export default defineModule({
  name: 'ansible.builtin.debug',
  summary: 'Print a message, or the value of an expression.',
  controllerOnly: true,
  args: {
    msg: arg.raw('What to print. The default is `Hello world!`.', { nullable: true }),
    var: arg.unevaluated('An expression to print, without `{{ }}`.'),
    verbosity: arg.int('Print only when there are at least this many `-v` flags.', { default: 0 }),
  },
  exclusive: [['msg', 'var']],
  examples: [{ msg: 'Deploying to {{ inventory_hostname }}' }, { var: 'result.stdout_lines' }],
  async plan({ msg, var: expression, verbosity }, _host, task) {
    if (verbosity > task.verbosity)
      return { result: { skipped: true, skipped_reason: 'Verbosity threshold not met.' } };
    if (expression === undefined) return { verbose: true, result: { msg: msg === undefined ? 'Hello world!' : msg } };
    const name = await resolve(expression, task.templates);
    return { verbose: true, result: { [toText(name)]: await valueOf(expression, task) } };
  },
});
