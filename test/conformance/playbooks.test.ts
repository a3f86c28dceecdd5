import { test } from 'vitest';
import { lacks } from '../support/needs.js';
import { PLAY } from '../support/play.js';
import { caseNames, observe, readCase } from './case.js';

for (const name of caseNames()) {
  const testCase = readCase(name);
  const needs = [...(testCase.needs ?? []), ...(testCase.lab?.includes('throwaway') ? ['throwaway'] : [])];

  test.concurrent.skipIf(lacks(...needs))(name, async ({ expect }) => {
    const { observed, output } = await observe(testCase, [...PLAY, testCase.command ?? 'run']);
    expect(observed, output.slice(-3000)).toEqual(testCase.expect);
    for (const text of testCase.output_has ?? []) expect(output).toContain(text);
    for (const text of testCase.output_lacks ?? []) expect(output).not.toContain(text);
  });
}
