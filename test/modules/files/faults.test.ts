import { join } from 'node:path';
import { expect, test } from 'vitest';
import { LAB, lacks } from '../../support/needs.js';
import { execute, inFolder, PLAY } from '../../support/play.js';

const { PLAY_FAULTS = '12', PLAY_SEED = '1' } = process.env;

test.skipIf(lacks('throwaway', 'sshd', 'sudo', 'ps'))(
  'a broken write leaves the old file or the new one, and the next run finishes it',
  { timeout: 60_000 + Number(PLAY_FAULTS) * 2000 },
  () =>
    inFolder({}, async (cwd) => {
      const lab = [join(LAB, 'throwaway'), '--keep', cwd, join(LAB, 'with-fleet')];
      const driver = [process.execPath, join(import.meta.dirname, 'faults.mjs'), PLAY_FAULTS, PLAY_SEED, ...PLAY];
      const { code, stdout, output } = await execute([...lab, ...driver], { cwd });
      expect(code, output).toBe(0);
      expect(Object.keys(JSON.parse(stdout)).sort()).toEqual(['connection', 'disk', 'play', 'shell', 'stall']);
    }),
);
