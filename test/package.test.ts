import { cpSync, mkdirSync, readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { lacks } from './support/needs.js';
import { execute, inFolder, ROOT } from './support/play.js';

const USER_FILES = {
  'package.json': '{"type": "module", "private": true}',
  'tsconfig.json':
    '{"compilerOptions": {"strict": true, "module": "NodeNext", "target": "ES2023"}, "files": ["main.ts"]}',
  'main.ts': `
import { arg, defineModule, type Kubernetes, PlayError, run, type RunEvent, TaskFailure } from 'play-engine';

// @ts-expect-error
export const wrong: Kubernetes<'Deployment'>['spec'] = { selector: {}, template: {}, replicas: 'two' };

const stop = new AbortController();
const twice = defineModule({
  name: 'twice',
  summary: 'Doubles a number.',
  args: { number: arg.int('The number.', { required: true }) },
  plan({ number }) {
    // @ts-expect-error
    number satisfies string;
    if (number < 0) throw new TaskFailure('negative', { number });
    return { result: { doubled: number * 2 } };
  },
});
const seen: unknown[] = [];
const onEvent = (event: RunEvent) => {
  if (event.type === 'host-result') seen.push(event.result.get('doubled') ?? event.result.get('number'));
  if (event.type === 'host-start' && event.task.action === 'command') setTimeout(() => stop.abort(), 100);
};
const { exitCode } = await run({ playbooks: ['library.yml'], modules: [twice], onEvent, signal: stop.signal });
console.log(JSON.stringify({ exitCode, seen, isPlayError: new TaskFailure('') instanceof PlayError }));`,
  'library.yml': `- hosts: localhost
  gather_facts: false
  tasks: [twice: {number: 21}, {twice: {number: -1}, ignore_errors: true}, command: sleep 100]`,
  'cluster.yml':
    '- {hosts: localhost, tasks: [k8s_raw: {script: app.ts, sandbox: true}, k8s: {kind: Service, name: a, definition: {spec: {prots: []}}}]}',
  'app.ts': "export default (): object => ({ apiVersion: 'v1', kind: 'Namespace', metadata: { name: 'shop' } });",
};

async function succeed(argv: string[], cwd: string) {
  const ran = await execute(argv, { cwd });
  expect(ran.code, `${argv.join(' ')}\n${ran.output}`).toBe(0);
  return ran.stdout;
}

async function useAsInstalled(source: string) {
  await inFolder(USER_FILES, async (cwd) => {
    await succeed(['npm', 'install', '--prefer-offline', '--no-audit', '--no-fund', source], cwd);
    const program = join(cwd, 'node_modules/.bin/play');
    const play = (line: string) => succeed([program, ...line.split(' ')], cwd);
    await play('init');
    if (!lacks('throwaway')) expect(await play('test site.yml')).toContain('changed nothing');
    expect((await execute([program, 'plan', 'site.yml'], { cwd })).code).toBe(3);
    expect(await play('run site.yml')).toContain('changed=2');
    expect(await play('explain greeting --host demo')).toContain("'Hello'");
    expect(await play('render cluster.yml')).toContain('name: shop');
    expect((await execute([program, 'validate', 'cluster.yml'], { cwd })).output).toContain("'ports'");
    expect(await play('doc copy')).toContain('remote_src');
    expect(JSON.parse(await play('schema')).definitions).toHaveProperty('play');
    expect(await play('completion bash')).toContain('--show-secrets');
    expect(readFileSync(join(cwd, 'node_modules/play-engine/dist/THIRD-PARTY-NOTICES.txt'), 'utf8')).toMatch(
      /== ssh2 [^]*Permission is hereby/,
    );

    await succeed([join(ROOT, 'node_modules/.bin/tsc')], cwd);
    expect(JSON.parse(await succeed([process.execPath, 'main.js'], cwd))).toEqual({
      exitCode: 99,
      seen: [42, -1],
      isPlayError: true,
    });
  });
}

test.skipIf(lacks('git'))('works when installed from a tarball and from a git URL', { timeout: 600_000 }, () =>
  // Packing rebuilds dist/, which other tests are using, so it is done in a copy.
  inFolder({}, async (folder) => {
    const copy = join(folder, 'play');
    mkdirSync(copy);
    const names =
      'engine modules docs package.json package-lock.json tsconfig.json build.config.mjs types.config.mjs .npmrc .gitignore';
    for (const name of names.split(' ')) cpSync(join(ROOT, name), join(copy, name), { recursive: true });
    await succeed(
      ['sh', '-c', 'git init -q && git add -A && git -c user.name=a -c user.email=a@example.com commit -qm copy'],
      copy,
    );
    symlinkSync(join(ROOT, 'node_modules'), join(copy, 'node_modules'));
    const packed = async () => join(copy, (await succeed(['npm', 'pack', '--silent'], copy)).trim());
    await Promise.all([packed().then(useAsInstalled), useAsInstalled(`git+file://${copy}`)]);
  }),
);
