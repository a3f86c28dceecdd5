import { expect, test } from 'vitest';
import { arg, type DataObject, toDict } from '../../engine/index.js';
import { checkArguments } from '../../engine/module/check.js';
import { trustStrings } from '../../engine/values/project-text.js';
import { builtinModules } from '../../modules/index.js';

const declaration = {
  args: {
    name: arg.list(arg.str(''), '', { aliases: ['pkg'] }),
    force: arg.bool('', { default: false }),
    port: arg.int(''),
    upgrade: arg.choice(['no', 'yes', 'full'], ''),
    labels: arg.dict(''),
    probe: arg.options({ path: arg.str('', { required: true }) }, ''),
    token: arg.str('', { secret: true }),
    turbo: arg.refused('It needs Python.', { default: false }),
  },
  exclusive: [['name', 'upgrade']],
  requiredBy: { token: ['port'] },
};

function check(given: DataObject) {
  return checkArguments(declaration, toDict(given), 'sample');
}

test.each([
  [{ pkg: 'a,b' }, { name: ['a', 'b'], force: false }],
  [{ name: "['a', 'b']" }, { name: ['a', 'b'] }],
  [{ name: [1, true] }, { name: ['1', 'True'] }],
  [
    { force: 'Yes', port: '80' },
    { force: true, port: 80 },
  ],
  [{ upgrade: true }, { upgrade: 'yes' }],
  [{ labels: 'a=1, b="x y"' }, { labels: toDict({ a: '1', b: 'x y' }) }],
  [{ port: null, turbo: 'no' }, { port: undefined }],
])('%j is taken as Ansible takes it', (given, values) => {
  expect(check(given)).toMatchObject({ values, problems: [] });
});

test.each([
  [{ port: 1.5 }, "argument 'port' is of type float and we were unable to convert to int"],
  [{ name: 'a', upgrade: 'full' }, 'parameters are mutually exclusive: name|upgrade'],
  [{ probe: {} }, 'missing required arguments: path found in probe'],
  [{ token: 'x' }, "missing parameter(s) required by 'token': port"],
  [{ turbo: true }, "play does not support 'turbo': It needs Python."],
  [{ ['__proto__']: 1 }, 'Unsupported parameters for (sample) module: __proto__'],
])('%j is refused', (given, message) => {
  expect(check(given).problems.map((problem) => problem.message)).toEqual([expect.stringContaining(message)]);
});

test("every module's examples fit its declaration", async () => {
  for (const [name, load] of Object.entries(builtinModules)) {
    const { default: module } = await load();
    for (const example of module.examples ?? []) {
      expect(checkArguments(module, trustStrings(toDict(example)), name).problems, name).toEqual([]);
    }
  }
});
