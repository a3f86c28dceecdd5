import { join } from 'node:path';
import { expect, test } from 'vitest';
import { LAB, lacks } from '../support/needs.js';
import { execute, ROOT } from '../support/play.js';

/** Arguments whose purpose is to hold a command, a program or its options. */
const MEANT_AS_CODE = /^\w+ (cmd|\w+_command|executable|arguments|(\w+_)?extra_args|\w+_opts) is (in shell|taken)/;
/** ufw's values follow keywords, as in `from ADDRESS`, and it reads options only before the first of them. */
const HAS_KEYWORDS = /^ufw \w+ is taken/;

test.skipIf(lacks('throwaway'))('text stays text in every module, and no secret is on a command line', async () => {
  const driver = [process.execPath, '--import', 'tsx', join(import.meta.dirname, 'record-commands.ts')];
  const { code, stdout, output } = await execute([join(LAB, 'throwaway'), ...driver], { cwd: ROOT });
  expect(code, output).toBe(0);
  const { faults, reached } = JSON.parse(stdout) as { faults: string[]; reached: string[] };
  expect(faults).toContain('shell cmd is in shell text');
  expect(reached.length).toBeGreaterThan(45);
  expect(faults.filter((fault) => !MEANT_AS_CODE.test(fault) && !HAS_KEYWORDS.test(fault))).toEqual([]);
});
