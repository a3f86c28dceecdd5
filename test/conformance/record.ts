// Records what real Ansible does with playbook cases: npm run record -- [--show] NAME-OR-GLOB...
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import picomatch from 'picomatch';
import { dump } from 'js-yaml';
import { ORACLE } from '../support/needs.js';
import { caseNames, CASES, observe, PROGRAMS, readCase } from './case.js';

const patterns = process.argv.slice(2).filter((word) => word !== '--show');
for (const name of caseNames().filter((candidate) => picomatch.isMatch(candidate, patterns))) {
  const testCase = readCase(name);
  const { observed, output } = await observe(testCase, [join(ORACLE, 'bin', PROGRAMS[testCase.command ?? 'run'])]);
  const path = join(CASES, `${name}.yml`);
  const withoutExpect = readFileSync(path, 'utf8').replace(/^expect:[^]*/m, '');
  writeFileSync(path, withoutExpect + dump({ expect: observed }, { lineWidth: -1 }));
  if (process.argv.includes('--show')) console.log(output);
  console.log(`${name}: exit ${observed.exit} ${JSON.stringify(observed.recap ?? {})}`);
  for (const text of testCase.output_has ?? [])
    if (!output.includes(text)) console.log(`  Ansible never says: ${text}`);
  for (const text of testCase.output_lacks ?? []) if (output.includes(text)) console.log(`  Ansible does say: ${text}`);
}
