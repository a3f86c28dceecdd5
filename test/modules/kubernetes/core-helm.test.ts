import { describe, expect, test } from 'vitest';
import { lacksCluster, newNamespace } from '../../support/cluster.js';
import { lacks } from '../../support/needs.js';
import { execute, inFolder } from '../../support/play.js';
import { runTasks } from '../../kube/support.js';

const files = {
  'chart/Chart.yaml': 'apiVersion: v2\nname: shop\nversion: 1.0.0\nappVersion: "1.10"\n',
  'chart/templates/secret.yaml': `apiVersion: v1
kind: Secret
metadata: {name: shop}
stringData: {values: {{ toJson .Values | quote }}, kinds: {{ printf "%v %T" .Values.big .Values.c | quote }}}
`,
  'values.yml': 'list: [{a: 1}, {a: 2}]\nkept: 1\n',
  // The real helm, behind a script that notes its command lines.
  spy: '#!/bin/sh\necho "$@" >>lines\nexec helm "$@"\n',
  'plugins/diff/plugin.yaml': 'name: diff\nversion: 3.9.0\ncommand: "false"\n',
};

describe.concurrent.skipIf(lacks('helm') || lacksCluster())('helm', () => {
  test("set_values gives what Helm's own flags give", async () => {
    const settings = [
      ['raw', String.raw`a.b=1,c={x,2,true},d=007,e=x\,y,f\.g=null,list[1].b=no,h[2]=z,i=,j=a=b,big=1234567`],
      ['string', 'a.c=1,k={1,2}'],
      ['json', 'l={"m":[1,"a,b"]},n=2'],
      ['file', 'o=values.yml'],
    ];
    const flags = settings.map(([type, value]) => `--set${type === 'raw' ? '' : `-${type}`}=${value}`);
    const real = await inFolder(files, (cwd) =>
      execute(['helm', 'template', './chart', '-f', 'values.yml', ...flags], { cwd }),
    );
    const set_values = settings.map(([value_type, value]) => ({ value_type, value }));
    const task = { helm_template: { chart_ref: './chart', values_files: ['values.yml'], set_values } };
    const { results, output } = await runTasks(await newNamespace({ create: false }), [task], { files });
    expect(real.stdout).toContain('kept');
    expect(results[0].stdout).toBe(real.stdout);
    expect(results[0].stdout, output).toContain('"1234567 ');
  });

  test('values and credentials reach helm on no command line', async () => {
    const place = await newNamespace();
    const kubeconfig = `{{ lookup('file', '${place.kubeconfig}') | from_yaml }}`;
    const release = { name: 'shop', namespace: place.name, chart_ref: './chart', binary_path: './spy', kubeconfig };
    const install = {
      helm: { ...release, values: { a: 'hunter-one' }, set_values: [{ value: 'b=hunter-two' }] },
      environment: { KUBECONFIG: '/none' },
    };
    const refused = {
      helm_repository: {
        name: 'r',
        url: 'file:///none',
        username: 'me',
        password: 'hunter-three',
        binary_path: './spy',
      },
    };
    const { results, output } = await runTasks(place, [install, install, refused, { command: 'cat lines' }], { files });
    expect(results[0].status?.values, output).toEqual({ a: 'hunter-one', b: 'hunter-two' });
    expect(results[1].changed).toBe(false);
    expect(results[3].stdout).toContain('--password-stdin');
    expect(results[3].stdout).not.toContain('hunter');
  });

  test('a token, a server and dependencies come from the task', async () => {
    const place = await newNamespace();
    await place.kubectl(['create', 'serviceaccount', 'deployer']);
    await place.kubectl([
      'create',
      'rolebinding',
      'deployer',
      '--clusterrole=cluster-admin',
      `--serviceaccount=${place.name}:deployer`,
    ]);
    const api_key = (await place.kubectl(['create', 'token', 'deployer'])).trim();
    const login = { name: 'outer', namespace: place.name, host: place.server, api_key, binary_path: './spy' };
    const outer =
      'apiVersion: v2\nname: outer\nversion: 1.0.0\ndependencies: [{name: shop, version: 1.0.0, repository: "file://../chart"}]';
    const install = {
      chart_ref: './outer',
      dependency_update: true,
      ca_cert: `${place.folder}/ca.crt`,
      wait: true,
      wait_timeout: '30s',
    };
    const { results, output } = await runTasks(
      { ...place, env: { KUBECONFIG: '/none' } },
      [
        { helm: { ...login, ...install } },
        { helm_info: login },
        { helm_info: { ...login, validate_certs: false } },
        { command: 'cat lines' },
      ],
      { files: { ...files, 'outer/Chart.yaml': outer } },
    );
    expect(results[1].msg, output).toContain('certificate');
    expect(results[2].status?.manifest, output).toMatchObject([{ kind: 'Secret' }]);
    expect(results[3].stdout).not.toContain(api_key);
  });

  test('with a plugin named diff, the rendered objects decide', async () => {
    const place = await newNamespace();
    const task = (values: object) => ({
      helm: { name: 'shop', namespace: place.name, chart_ref: './chart', values_files: ['values.yml'], values },
      environment: { HELM_PLUGINS: '{{ playbook_dir }}/plugins' },
    });
    const { results, output } = await runTasks(place, [task({}), task({}), task({ a: 'hunter-one' })], {
      files,
      flags: ['--diff'],
    });
    expect(
      results.map(({ changed }: { changed: boolean }) => changed),
      output,
    ).toEqual([true, false, true]);
    expect(output).toContain('******** (new)');
    expect(output).not.toContain('hunter');
  });
});
