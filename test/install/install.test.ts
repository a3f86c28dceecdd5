import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, describe, expect, test } from 'vitest';
import { lacks, ORACLE } from '../support/needs.js';
import { execute, inFolder, PLAY } from '../support/play.js';
import { archiveOf, collectionArchive, type Member, roleArchive, startGalaxy } from './galaxy-server.js';

const galaxy = await startGalaxy({
  collections: {
    'acme.app': { '1.0.0': { 'acme.base': '>=1.0.0,<2.0.0' }, '2.0.0': { 'acme.base': '>=2.0.0' } },
    'acme.base': { '1.2.0': {}, '1.9.0': {}, '1.10.0': {}, '2.0.0': {}, '3.0.0-rc1': {} },
    'acme.old': { '1.0.0': { 'acme.base': '<2.0.0' } },
    'acme.young': { '1.0.0-a1': {}, '1.0.0-a2': {} },
    'acme.corrupt': { '1.0.0': {} },
  },
  roles: { 'acme.web': { '1.9': [], '1.10': ['acme.common'], '1.2': [] }, 'acme.common': { '1.0.0': [], '2.0.0': [] } },
});
afterAll(() => galaxy.stop());

function shell(cwd: string) {
  const env = { HOME: cwd, ANSIBLE_GALAXY_SERVER: galaxy.url, NO_PROXY: '127.0.0.1', no_proxy: '127.0.0.1' };
  const run = (...argv: string[]) => execute(argv, { cwd, env: { ...env, ANSIBLE_COLLECTIONS_SCAN_SYS_PATH: '0' } });
  return { run, install: (...args: string[]) => run(...PLAY, 'install', ...args) };
}

/** Every installed file's text, less the parts that differ each time. */
function installed(cwd: string) {
  const files = readdirSync(join(cwd, '.ansible'), { recursive: true, withFileTypes: true })
    .filter((entry) => !entry.isDirectory())
    .map((entry) => join(entry.parentPath, entry.name).slice(`${cwd}/.ansible/`.length))
    .filter((path) => /^(roles|collections)\//.test(path) && !path.includes('.info/'));
  const essence = (path: string, text: string) => {
    if (path.endsWith('MANIFEST.json')) return JSON.parse(text).collection_info.version;
    if (path.endsWith('FILES.json'))
      return JSON.parse(text)
        .files.map((file) => `${file.name} ${file.chksum_sha256}`)
        .sort();
    return text.replace(/install_date: .*/, '');
  };
  return Object.fromEntries(
    files.map((path) => [path, essence(path, readFileSync(join(cwd, '.ansible', path), 'utf8'))]),
  );
}

const versionOf = (cwd: string, name: string) =>
  installed(cwd)[`collections/ansible_collections/acme/${name}/MANIFEST.json`];
const source = (name: string) =>
  `{namespace: acme, name: ${name}, version: 0.1.0, readme: README.md, authors: [a], build_ignore: ['*.tmp']}`;

const EVERY_SOURCE = {
  'role.tar.gz': roleArchive('packed', '1'),
  'packed.tar.gz': collectionArchive('acme.packed', '1.0.0'),
  'repo/meta/main.yml': '{dependencies: []}',
  'repo/tasks/main.yml': '- debug: {msg: tagged}',
  'repo/inner/galaxy.yml': source('cloned'),
  'repo/inner/README.md': 'cloned',
  'folder/galaxy.yml': source('copied'),
  'folder/README.md': 'copied',
  'folder/notes.tmp': '',
  'make-repo': `#!/bin/sh
cd repo && git init -q && git add . && git -c user.name=a -c user.email=a@b commit -qm one && git tag v1 &&
  echo later >tasks/main.yml && git -c user.name=a -c user.email=a@b commit -qam two
sed -i "s|HERE|$OLDPWD|" ../requirements.yml`,
  'requirements.yml': `
roles:
  - acme.web
  - {name: pinned, src: acme.common, version: 1.0.0}
  - {name: packed, src: HERE/role.tar.gz}
  - {name: fetched, src: '${galaxy.url}/download/role/acme.common-2.0.0.tar.gz'}
  - {name: cloned, src: 'git+file://HERE/repo', version: v1}
collections:
  - acme.app
  - {name: acme.old, version: '>=1.0.0'}
  - {name: HERE/packed.tar.gz, type: file}
  - {name: HERE/folder, type: dir}
  - {name: 'file://HERE/repo#/inner', type: git, version: v1}`,
};

test.concurrent.skipIf(lacks('ansible', 'git'))(
  'installs what ansible-galaxy does, from every kind of source',
  async () => {
    const [own, theirs] = await Promise.all(
      [PLAY, [join(ORACLE, 'bin/ansible-galaxy')]].map((program) =>
        inFolder(EVERY_SOURCE, async (cwd) => {
          const { run } = shell(cwd);
          await run('./make-repo');
          const { code, output } = await run(...program, 'install', '-r', 'requirements.yml');
          expect(code, output).toBe(0);
          expect(['app', 'base'].map((name) => versionOf(cwd, name))).toEqual(['1.0.0', '1.10.0']);
          return installed(cwd);
        }),
      ),
    );
    expect(own).toEqual(theirs);
  },
);

test.concurrent('a run finds what was installed, and a second install changes it only when told to', () => {
  const site = '- {hosts: localhost, gather_facts: false, roles: [acme.web, acme.base.main]}';
  const requirements = '\ufeffroles: [{name: acme.web, version: 1.10}]\r\ncollections: ["acme.base:1.2.0"]';
  return inFolder({ 'site.yml': site, 'r.yml': requirements }, async (cwd) => {
    const { run, install } = shell(cwd);
    await install('-r', 'r.yml');
    expect((await run(...PLAY, 'run', 'site.yml')).stdout).toMatch(
      /acme.common-2.0.0[^]*acme.web-1.10[^]*acme.base 1.2.0/,
    );
    const edited = join(cwd, '.ansible/roles/acme.web/edited');
    writeFileSync(edited, '');
    expect((await install('acme.web,1.9')).stderr).toContain('Use --force');
    expect(existsSync(edited)).toBe(true);
    await install('acme.web,1.9', '--force');
    expect(existsSync(edited)).toBe(false);
    for (const [flags, version] of [
      [[], '1.2.0'],
      [['-U'], '2.0.0'],
      [['--force', '--pre'], '3.0.0-rc1'],
    ] as const) {
      await install('collection', 'acme.base', ...flags);
      expect(versionOf(cwd, 'base')).toBe(version);
    }
  });
});

test.concurrent('-p, --no-deps, a role in a folder, and a server that wants a token', () => {
  const config = `[galaxy]\nserver_list = ours\n[galaxy_server.ours]\nurl = ${galaxy.url}/private/\ntoken = sesame`;
  return inFolder({ 'ansible.cfg': config, 'src/mine/tasks/main.yml': '[]' }, async (cwd) => {
    const { install } = shell(cwd);
    await install('acme.web', 'src/mine', '-p', 'roles', '--no-deps');
    await install('collection', 'acme.app', '-p', 'collections', '-n');
    const listed = ['roles', 'collections/ansible_collections/acme'].map((folder) => readdirSync(join(cwd, folder)));
    expect(listed).toEqual([['acme.web', 'mine'], ['app']]);
  });
});

// As ansible-galaxy 2.20 chooses.
test.concurrent.for([
  ['base', '>=2.0.0-rc1', '2.0.0'],
  ['base', '3.0.0-rc1', '3.0.0-rc1'],
  ['young', '*', '1.0.0-a2'],
] as const)('acme.%s:%s gives %s', ([name, range, version], { expect }) =>
  inFolder({}, async (cwd) => {
    await shell(cwd).install('collection', `acme.${name}:${range}`);
    expect(versionOf(cwd, name)).toBe(version);
  }),
);

test.concurrent('a busy server is asked again', () =>
  inFolder({}, async (cwd) => {
    await shell(cwd).install('collection', 'acme.base', '-s', `${galaxy.url}/busy/`);
    expect(versionOf(cwd, 'base')).toBe('2.0.0');
  }),
);

test.concurrent.for([
  [`collections: [{name: acme.base, source: '${galaxy.url}/torn/'}]`, /offset=2 does not give a page/],
  [
    'collections: ["acme.app:2.0.0", acme.old]',
    /No version of acme.base is >=2.0.0 \(for acme.app\) and <2.0.0 \(for acme.old\)/,
  ],
  ['collections: [acme.base, acme.corrupt]', /checksum/],
  ['collections: [acme.absent]', /acme.absent was not found on http[^]*r\.yml:1:15/],
  ['collections: [{name: acme.base, version: latest}]', /not a range of versions[^]*r\.yml:1/],
  ['collections: [{name: acme.base, verison: 1}]', /Did you mean 'version'/],
  [`collections: [{name: acme.base, source: '${galaxy.url}/private/'}]`, /HTTP 401/],
  ['- {src: acme.web, version: 7}', /no version 7[^]*1.2, 1.9, 1.10/],
  ['- {src: acme.web, name: ../up}', /cannot be the name/],
  ['- {src: r.yml}', /cannot be unpacked/],
  [
    `- {src: 'git+${galaxy.url.replace('//', '//me:hunter2@')}/none.git'}`,
    /^(?![^]*hunter2[^]*Origin)[^]*Could not clone/,
  ],
] as const)('%s is refused, and nothing is written', ([requirements, words], { expect }) =>
  inFolder({ 'r.yml': requirements }, async (cwd) => {
    const { code, stderr } = await shell(cwd).install('-r', 'r.yml');
    expect(stderr).toMatch(words);
    expect([code === 0, readdirSync(cwd)]).toEqual([false, ['r.yml']]);
  }),
);

describe.concurrent('an archive', () => {
  const link = (linkpath: string, type = 'SymbolicLink') => ({ type, linkpath }) as Member;
  const install = (members: (cwd: string) => Record<string, Member>) =>
    inFolder({ kept: 'kept' }, async (cwd) => {
      writeFileSync(join(cwd, 'r.tar.gz'), archiveOf({ 'meta/main.yml': '{}', ...members(cwd) }));
      const { stderr } = await shell(cwd).install('./r.tar.gz', '-p', 'roles');
      const linked =
        existsSync(join(cwd, 'roles/r/files/same')) && readFileSync(join(cwd, 'roles/r/files/same'), 'utf8');
      return { stderr, linked, names: readdirSync(cwd), kept: readFileSync(join(cwd, 'kept'), 'utf8') };
    });

  test.each<[string, (cwd: string) => Record<string, Member>]>([
    ['a path that climbs', () => ({ 'a/../../out': 'x' })],
    ['an absolute path', (cwd) => ({ [`${cwd}/kept`]: 'x' })],
    ['a file under a link', (cwd) => ({ a: link(cwd), 'a/kept': 'x' })],
    ['a link that climbs', () => ({ a: link('../out') })],
    ['links that climb together', () => ({ 'a/b': link('..'), c: link('a/b/..') })],
    ['a hard link', (cwd) => ({ a: link(`${cwd}/kept`, 'Link') })],
    ['a pipe', () => ({ a: { type: 'FIFO' } })],
  ])('with %s is refused', async (_, members) => {
    expect(await install(members)).toMatchObject({
      stderr: expect.stringContaining('cannot be unpacked'),
      names: ['kept', 'r.tar.gz'],
      kept: 'kept',
    });
  });

  test('may link within itself', async () => {
    const members = { hard: link('meta/main.yml', 'Link'), 'files/same': link('../hard') };
    expect(await install(() => members)).toMatchObject({ stderr: '', linked: '{}' });
  });
});
