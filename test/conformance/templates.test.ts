import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { readTemplateCases } from '../template/support.js';

const caseFiles = readdirSync(import.meta.dirname).filter((name) => name.endsWith('.jsonl'));

describe.each(caseFiles)('%s', (name) => {
  for (const { id, template, expected, run } of readTemplateCases(join(import.meta.dirname, name))) {
    test(id, async () => {
      const { outcome, message = '' } = await run();
      expect(outcome, `${template} ${message}`).toBe(expected);
    });
  }
});
