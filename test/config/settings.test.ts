import { chmodSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { settingByName } from '../../engine/config/by-name.js';
import { declaredSettings, loadSettings } from '../../engine/config/settings.js';
import { refuseUnsupported, RESTRICTIONS } from '../../engine/config/unsupported.js';
import { lacks, ORACLE } from '../support/needs.js';
import { execute, inFolder, play, ROOT } from '../support/play.js';

const settingsOf = (config: string, env = {}) =>
  inFolder({ 'ansible.cfg': config }, (cwd) => loadSettings({ cwd, env: { HOME: cwd, ...env } }));

describe('settings', () => {
  it('reads a file as Windows saves it', async () => {
    const settings = await settingsOf(
      '\uFEFF[defaults]\r\nForks: 7 ; why\r\nremote_user = "Zoë"\r\n[tags]\r\nrun=a,\r\n  b',
    );
    expect(settings).toMatchObject({ forks: 7, remoteUser: 'Zoë', tagsRun: ['a', 'b'], timeout: 10 });
  });

  it('lets the environment outrank the file, and the SSH section outrank defaults', async () => {
    const config = '[ssh_connection]\ntimeout=2\n[defaults]\ntimeout=1\nforks=2';
    expect(await settingsOf(config, { ANSIBLE_FORKS: '3' })).toMatchObject({ forks: 3, timeout: 2 });
  });

  it("starts the file's paths from its folder, and the environment's from the current one", () =>
    inFolder({ 'etc/ansible.cfg': '[defaults]\nroles_path = r:~/r:$X/r\nhome = /h' }, (cwd) => {
      const settings = loadSettings({
        cwd,
        env: { ANSIBLE_CONFIG: 'etc', HOME: '/me', X: '/x', ANSIBLE_LOG_PATH: 'log' },
      });
      expect(settings.rolesPath).toEqual([join(cwd, 'etc/r'), '/me/r', '/x/r']);
      expect(settings.logPath).toBe(join(cwd, 'log'));
      expect(settings.collectionsPath[0]).toBe('/h/collections');
    }));

  it('ignores a file in a folder that anyone can write to', () =>
    inFolder({ 'ansible.cfg': '[defaults]\nforks=7' }, (cwd) => {
      chmodSync(cwd, 0o777);
      const warnings: string[] = [];
      expect(loadSettings({ cwd, env: { HOME: cwd }, warn: (text) => warnings.push(text) }).forks).toBeUndefined();
      expect(warnings).toEqual([expect.stringContaining('world writable')]);
    }));

  it.each([
    ['[defaults]\nforks = many', "'many' is not a whole number"],
    ['[defaults]\nforks = 5 # few', 'start a comment with ;'],
    ['[defaults]\ngathering = smrt', 'implicit, explicit, smart'],
    ['[defaults]\nforks', 'Error reading config file'],
    ['[defaults]\nfact_caching = redis', 'cannot honour the setting defaults.fact_caching = redis'],
  ])('gives the line of the fault in %j', (config, cause) =>
    inFolder({ 'ansible.cfg': config }, async (cwd) => {
      const { code, stderr } = await play(['inventory', '--list'], { cwd });
      expect(code).not.toBe(0);
      expect(stderr).toContain(cause);
      expect(stderr).toContain('ansible.cfg:2:1');
    }),
  );

  it("accepts settings that only tune Ansible's internals", async () => {
    const settings = await settingsOf('[defaults]\nnocows=1\nfact_caching=jsonfile\n[ssh_connection]\npipelining=1');
    expect(() => refuseUnsupported(settings)).not.toThrow();
  });

  it("answers to Ansible's names", async () => {
    const settings = await settingsOf('', { ANSIBLE_REMOTE_USER: 'me' });
    expect(settingByName(settings, 'DEFAULT_FORKS')).toEqual({ value: 5, origin: 'default' });
    expect(settingByName(settings, 'DEFAULT_REMOTE_USER')).toEqual({ value: 'me', origin: 'env: ANSIBLE_REMOTE_USER' });
    expect(settingByName(settings, 'NOPE')).toBeUndefined();
  });

  it.skipIf(lacks('ansible'))('spells each setting as Ansible does', async () => {
    const listed = JSON.parse((await execute([join(ORACLE, 'bin/ansible-config'), 'list', '--format', 'json'])).stdout);
    for (const [, { name, ini, env }] of declaredSettings().filter(([, setting]) =>
      /^(?!PLAY_)[A-Z]/.test(setting.name),
    )) {
      const theirs = listed[name];
      const keys = (theirs.ini ?? []).map(({ section, key }: Record<string, string>) => `${section}.${key}`);
      const variables = (theirs.env ?? []).map((entry: { name: string }) => entry.name);
      expect({ name, ini, env }).toEqual({
        name,
        ini: expect.arrayContaining(keys),
        env: expect.arrayContaining(variables),
      });
    }
  });

  it('lists every setting in the manual', () => {
    const manual = readFileSync(join(ROOT, 'docs/settings.md'), 'utf8');
    for (const [, { description }] of declaredSettings()) expect(manual).toContain(description);
    for (const { instead } of RESTRICTIONS) expect(manual).toContain(instead);
  });
});
