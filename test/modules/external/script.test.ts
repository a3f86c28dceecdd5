import { expect, test } from 'vitest';
import { inFolder, play } from '../../support/play.js';

function call(module: string) {
  const task = { own: { text: 'a\\n\n"$(b)" é' } };
  const files = {
    'library/own': module,
    'site.yml': JSON.stringify([{ hosts: 'localhost', gather_facts: false, tasks: [task] }]),
  };
  return inFolder(
    files,
    async (cwd) => (await play(['run', 'site.yml', '-v'], { cwd, env: { ANSIBLE_REMOTE_TMP: cwd } })).output,
  );
}

test.concurrent.each([
  ['in a file', '#!/bin/sh\n# WANT_JSON\ncat "$1"'],
  ['in the module', "#!/bin/sh\ncat <<'END'\n<<INCLUDE_ANSIBLE_MODULE_JSON_ARGS>>\nEND\n"],
])('arguments arrive unchanged %s', async (_, module) => {
  expect(await call(module)).toContain(String.raw`"text": "a\\n\n\"$(b)\" é"`);
});
