import { arg, defineModule, type Task, UndefinedError, type Value } from '../../engine/module/index.js';
import { evaluateWritten, resolve } from '../../engine/template/index.js';
import { positionOf } from '../../engine/values/positions.js';
import { toText } from '../../engine/values/python.js';

async function valueOf(expression: Value, task: Task): Promise<Value> {
  const errors: string[] = [];
  const standIn = (reason: string): string => {
    errors.push(`error ${errors.length + 1} - ${reason}`);
    return `<< ${errors.at(-1)} >>`;
  };
  const position = positionOf(task.writtenArgs, 'var');
  const value = await evaluateWritten(expression, task.templates, position, standIn).catch((error: unknown) => {
    if (error instanceof UndefinedError) return standIn(error.message);
    throw error;
  });
  const count = `${errors.length} template error${errors.length === 1 ? '' : 's'}`;
  if (errors.length > 0) task.warn([`Encountered ${count}.`, ...errors].join('\n'));
  return value;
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
