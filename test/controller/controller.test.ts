import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { configMap, deployment, job, object, raw, release, widgetCrd } from '../kube/support.js';
import { type Cluster, lacksCluster, sharedCluster } from '../support/cluster.js';
import { inFolder, PLAY, play, ROOT } from '../support/play.js';
import {
  adminOf,
  configMapText,
  ENDLESS,
  install,
  newTenant,
  Space,
  startController,
  template,
  until,
  vars,
} from './support.js';

const documents = (...objects: object[]) => objects.map((one) => JSON.stringify(one, null, 1)).join('\n---\n');
const secret = (name: string, stringData: object) => object('v1', 'Secret', name, { stringData });

describe.skipIf(lacksCluster()).concurrent('the controller, under the RBAC that it prints', () => {
  let cluster: Cluster, admin: Space, kubeconfig: string, controller: ReturnType<typeof startController>;

  beforeAll(async () => {
    admin = await adminOf((cluster = await sharedCluster()));
    ({ kubeconfig } = await install(admin, cluster));
    controller = startController(kubeconfig);
    await controller.says(/Leading/);
  });

  afterAll(async () => {
    admin.client.transport.close();
    await controller.stop();
  });

  /** A tenant whose Template `app` has made the ConfigMap `app`, with the value `one`. */
  async function running(text = configMapText('app')) {
    const space = await newTenant(admin);
    await space.apply(vars('base', { value: 'one' }), template('app', { template: text, vars: ['base'] }));
    await space.reaches('app', 'Applied', 1);
    return space;
  }

  test('applies, follows a change of either object, and prunes', async () => {
    const space = await running(`${configMapText('app')}---\n${configMapText('extra')}`);
    expect(await space.reaches('app', 'Applied')).toMatchObject({ status: 'True', stalled: 'False' });
    await space.apply(vars('base', { value: 'two' }));
    await space.reaches('app', 'Applied', 2);
    await space.holds('extra', 'two');
    await space.edit('Template', 'app', { spec: { template: configMapText('app') } });
    await space.reaches('app', 'Applied', 3);
    expect(await space.get('ConfigMap', 'extra')).toBeUndefined();
    expect(await space.events('app')).toContain(`Normal Applied Revision 3: ConfigMap ${space.name}/extra pruned.`);
    expect(await cluster.kubectl(['get', 'templates', '-n', space.name])).toMatch(
      /READY +REASON +REVISION.*\napp +True +Applied +3 /,
    );
  });

  test('merges Vars in order, fills in defaults, runs a script, and never evaluates a value', async () => {
    const space = await newTenant(admin);
    const script = `export default ({ values, vars }) => ({ apiVersion: 'v1', kind: 'ConfigMap',
      metadata: { name: vars.release.name }, data: { value: [values.db.host, values.db.port, values.size].join() } });`;
    const schema = { properties: { size: { default: 3 } } };
    await space.apply(
      vars('low', { db: { host: 'a', port: 1 } }),
      vars('high', { db: { host: '{{ 1 + 1 }}' } }),
      template('scripted', { script, schema, vars: ['low', 'high'] }),
      template('plain', { template: configMapText('plain', '{{ values.db.host }}'), vars: ['low', 'high'] }),
    );
    for (const name of ['scripted', 'plain']) await space.reaches(name, 'Applied');
    expect((await space.get('ConfigMap', 'scripted')).data.value).toBe('{{ 1 + 1 }},1,3');
    expect((await space.get('ConfigMap', 'plain')).data.value).toBe('{{ 1 + 1 }}');
  });

  test("repairs an edit, a lost label and a deletion with no new revision, and leaves others' fields", async () => {
    const space = await running(`${configMapText('app')}---\n${documents(deployment('web', { replicas: 0 }))}`);
    await space.edit('ConfigMap', 'app', { data: { value: 'edited', theirs: 'kept' } });
    await space.holds('app', 'one');
    await space.edit('ConfigMap', 'app', { metadata: { labels: null } });
    expect((await until(async () => (await space.get('ConfigMap', 'app')).metadata.labels))['play/release']).toBe(
      'app',
    );
    expect((await space.get('ConfigMap', 'app')).data.theirs).toBe('kept');
    await space.delete('ConfigMap', 'app');
    await space.holds('app', 'one');
    await cluster.kubectl(['scale', 'deployment/web', '--replicas=2', '-n', space.name]);
    await until(async () => (await space.get('Deployment', 'web')).spec.replicas === 0);
    await space.reaches('app', 'Applied', 1);
    expect(await space.events('app')).toContain(`Normal Repaired Revision 1: ConfigMap ${space.name}/app created.`);
  });

  test('a suspended Template is left alone until it is resumed', async () => {
    const space = await running();
    await space.edit('Template', 'app', { spec: { suspend: true } });
    await space.reaches('app', 'Suspended');
    await space.delete('ConfigMap', 'app');
    await space.apply(template('later', { template: configMapText('later', 'x') }));
    await space.reaches('later', 'Applied');
    expect(await space.get('ConfigMap', 'app')).toBeUndefined();
    await space.edit('Template', 'app', { spec: { suspend: null } });
    await space.reaches('app', 'Applied', 1);
    await space.holds('app', 'one');
  });

  test('each change is a revision, and a rollback restores the Template and its Vars', async () => {
    const space = await running();
    await space.apply(vars('base', { value: 'one', unused: true }));
    await space.reaches('app', 'Applied', 2);
    await space.apply(vars('other', { value: 'two' }));
    await space.edit('Template', 'app', {
      spec: { template: configMapText('app', '{{ values.value }}!'), vars: ['other'] },
    });
    await space.reaches('app', 'Applied', 3);
    await space.delete('Vars', 'base');
    expect((await release(space, 'diff', 'app')).stdout).toMatch(/- +value: one\n\+ +value: two!/);
    expect((await release(space, 'rollback', 'app', '1', '--check')).stdout).toContain('/base created (check)');
    expect(await space.get('Vars', 'base')).toBeUndefined();

    const rolled = await release(space, 'rollback', 'app', '1', '--wait');
    expect(rolled.code, rolled.output).toBe(0);
    expect((await space.get('ConfigMap', 'app')).data.value).toBe('one');
    expect((await space.get('Vars', 'base')).spec).toEqual({ values: { value: 'one' } });
    expect((await space.get('Template', 'app')).spec).toEqual(
      template('app', { template: configMapText('app'), vars: ['base'] }).spec,
    );
    expect((await release(space, 'history', 'app')).stdout).toMatch(/\n3 .*\n4 .* deployed +rollback to 1\n$/);
    expect((await release(space, 'remove', 'app')).stderr).toContain('would bring it back');
  });

  test('a mistake shows in the status with its line, and the objects stay', async () => {
    const space = await running();
    const before = await space.get('ConfigMap', 'app');
    const mistakes: [object, string, RegExp][] = [
      [{ template: configMapText('app', '{{ values.vlaue }}') }, 'RenderFailed', /^spec.template:6:\d+: .*vlaue/],
      [{ template: configMapText('app', '{% if %}') }, 'RenderFailed', /^spec.template:6:/],
      [{ template: `{# a #}\n${configMapText('app')}data2: [\n}` }, 'RenderFailed', /^spec.template:9:/],
      [
        { template: `{# a #}\n${configMapText('app').replace('\ndata', '\ndat')}` },
        'ApplyFailed',
        /^spec.template:6:1: .*dat is not a known field/,
      ],
      [{ template: '{# nothing #}' }, 'RenderFailed', /gives no objects/],
      [
        { template: null, script: 'export default () => {\n  throw new Error("no");\n};' },
        'RenderFailed',
        /^spec.script:2:.*no/,
      ],
      [
        { template: configMapText('app'), script: null, schema: { required: ['size'] } },
        'RenderFailed',
        /values.size is required/,
      ],
      [{ schema: null, vars: ['base', 'late'] }, 'VarsNotFound', /'late'/],
    ];
    for (const [spec, reason, message] of mistakes) {
      await space.edit('Template', 'app', { spec });
      expect(await space.reaches('app', reason, 1)).toMatchObject({
        status: 'False',
        stalled: 'True',
        message: expect.stringMatching(message),
      });
    }
    expect(await space.get('ConfigMap', 'app')).toEqual(before);
    expect((await space.events('app')).join('\n')).toMatch(/Warning RenderFailed spec.template:6:/);
    await space.apply(vars('late', { value: 'mended' }));
    await space.holds('app', 'mended');
  });

  test('the API server refuses a Template with both sources, or a name that no release can have', async () => {
    await expect(admin.apply(template('both', { template: 'a', script: 'b' }))).rejects.toThrow(
      'either template or script',
    );
    await expect(admin.apply(template('a.b', { template: 'a' }))).rejects.toThrow('metadata.name');
  });

  test('deleting a Template removes what it made, bar what releases spare', async () => {
    const space = await newTenant(admin);
    await space.allow('', 'persistentvolumeclaims');
    const claim = { spec: { accessModes: ['ReadWriteOnce'], resources: { requests: { storage: '1Mi' } } } };
    const kept = configMap('kept', {}, { annotations: { 'helm.sh/resource-policy': 'keep' } });
    await space.apply(
      template('app', {
        template: documents(configMap('app'), kept, object('v1', 'PersistentVolumeClaim', 'data', claim)),
      }),
    );
    await space.reaches('app', 'Applied');
    await space.delete('Template', 'app');
    await space.gone('Template', 'app');
    expect(await space.get('ConfigMap', 'app')).toBeUndefined();
    expect(await space.list('Secret')).toEqual([]);
    expect(await space.get('ConfigMap', 'kept')).toBeDefined();
    expect((await space.get('PersistentVolumeClaim', 'data')).metadata.deletionTimestamp).toBeUndefined();
  });

  test('it prunes only as the account, and lets go once the account is gone', async () => {
    const space = await running();
    await space.delete('RoleBinding', 'deployer');
    await space.delete('Template', 'app');
    expect((await space.reaches('app', 'RemovalFailed')).message).toContain(`${space.name}:deployer" cannot`);
    await space.delete('ServiceAccount', 'deployer');
    await space.gone('Template', 'app');
    expect(await space.get('ConfigMap', 'app')).toBeDefined();
  });

  test('it applies and reads Secrets only as the account, and tries again once that may', async () => {
    const space = await newTenant(admin);
    await space.apply(
      object('v1', 'ServiceAccount', 'nobody'),
      secret('db', { value: 'x' }),
      vars('db', {}, { secretRef: { name: 'db' } }),
      template('abroad', { template: documents(configMap(space.name, {}, { namespace: 'default' })) }),
      template('reader', { template: configMapText('reader'), vars: ['db'], serviceAccountName: 'nobody' }),
      template('ghost', { template: configMapText('ghost', 'x'), serviceAccountName: 'ghost' }),
      template('account', { template: documents(object('v1', 'ServiceAccount', 'made')) }),
    );
    expect((await space.reaches('abroad', 'ApplyFailed')).message).toMatch(/:deployer" cannot .* namespace "default"/);
    expect((await space.reaches('reader', 'ApplyFailed')).message).toContain(':nobody" cannot get resource "secrets"');
    await space.reaches('ghost', 'ServiceAccountNotFound');
    await space.reaches('account', 'ApplyFailed');
    await space.allow('', 'serviceaccounts', ['get', 'create', 'patch']);
    await space.reaches('account', 'CannotWatch', 1);
    await space.allow('', 'serviceaccounts');
    await space.reaches('account', 'Applied', 1);
    for (const name of ['abroad', 'reader', 'ghost']) await space.edit('Template', name, { spec: { suspend: true } });
  });

  test('its own account can read no Secret and write no object', async () => {
    const own = await adminOf({ kubeconfig, env: cluster.env });
    await expect(own.list('Secret')).rejects.toThrow('forbidden');
    await expect(own.apply(configMap('own'))).rejects.toThrow('forbidden');
    await expect(own.apply(vars('own', {}))).rejects.toThrow('forbidden');
    own.client.transport.close();
  });

  test("follows a Secret, whose values reach no status, Event, log or revision's values", async () => {
    const space = await newTenant(admin);
    await space.apply(
      vars('db', {}, { secretRef: { name: 'db' } }),
      template('app', { template: configMapText('app'), vars: ['db'] }),
    );
    await space.reaches('app', 'SecretNotFound');
    await space.apply(secret('db', { value: 'first' }));
    await space.holds('app', 'first');
    await space.apply(secret('db', { value: 'xyzzy-plugh' }));
    await space.holds('app', 'xyzzy-plugh');
    const service = object('v1', 'Service', 'app', {
      spec: { ports: [{ port: 80 }], clusterIP: '{{ values.value | upper }}' },
    });
    const mistakes: [string, string, string][] = [
      [configMapText('app', '{{ values[values.value[:5]] }}'), 'RenderFailed', 'withheld'],
      [configMapText('app', '{{ values[values.value] }}'), 'RenderFailed', "'********'"],
      [configMapText('app', '{{ values.vlaue }}'), 'RenderFailed', 'vlaue'],
      [configMapText('{{ values.value | upper }}'), 'ApplyFailed', 'spec.template:4:'],
      [documents(service), 'ApplyFailed', 'Invalid value'],
    ];
    const shown = [];
    for (const [text, reason, words] of mistakes) {
      await space.edit('Template', 'app', { spec: { template: text } });
      shown.push((await space.reaches('app', reason)).message);
      expect(shown.at(-1)).toContain(words);
    }
    await space.edit('Template', 'app', { spec: { suspend: true } });
    expect([...shown, ...(await space.events('app')), controller.log()].join()).not.toMatch(/xyzzy|plugh/i);
  });

  test("it takes neither a playbook's release nor another Template's object", async () => {
    const space = await running();
    await raw(space, { definition: configMap('theirs'), release: 'theirs' });
    await space.apply(
      template('theirs', { template: configMapText('mine', 'x') }),
      template('rival', { template: configMapText('app', 'x') }),
    );
    await space.reaches('theirs', 'ReleaseTaken');
    expect((await space.reaches('rival', 'ApplyFailed')).message).toContain("held by the release 'app'");
    for (const name of ['theirs', 'rival']) await space.delete('Template', name);
    await space.gone('Template', 'rival');
    expect(await space.get('ConfigMap', 'theirs')).toBeDefined();
    expect((await space.get('ConfigMap', 'app')).data.value).toBe('one');
  });

  test('an oversized revision stalls only its own Template', async () => {
    const space = await running();
    const revision = gzipSync(JSON.stringify({ padding: ' '.repeat(20e6) })).toString('base64');
    await space.edit('Secret', 'play.release.app.v1', { data: { revision } });
    await space.apply(vars('base', { value: 'two' }));
    expect((await space.reaches('app', 'ApplyFailed')).message).toContain('is damaged');
    await space.delete('Secret', 'play.release.app.v1');
    await space.holds('app', 'two');
  });

  test('a change cuts short a wait for an earlier phase', async () => {
    const space = await newTenant(admin);
    await space.allow('batch', 'jobs');
    await space.apply(
      template('app', { template: documents(job('migrate', 'true', { 'play/phase': '-1' }), configMap('app')) }),
    );
    await space.reaches('app', 'Waiting');
    await space.edit('Template', 'app', { spec: { template: configMapText('app', 'now') } });
    await space.reaches('app', 'Applied', 2);
    expect(await space.get('Job', 'migrate')).toBeUndefined();
  });

  test("a pattern in a Template's own CRD is left to the server", async () => {
    const space = await newTenant(admin);
    const group = `${space.name}.example.com`;
    const crd = widgetCrd(group, { size: { type: 'string', pattern: '^(a+)+$' } });
    const widget = object(`${group}/v1`, 'Widget', 'w', { spec: { size: `${'a'.repeat(60)}!` } });
    const rbac = 'rbac.authorization.k8s.io';
    const rules = [{ apiGroups: ['apiextensions.k8s.io'], resources: ['customresourcedefinitions'], verbs: ['get'] }];
    const subjects = [{ kind: 'ServiceAccount', name: 'deployer', namespace: space.name }];
    await space.allow(group, 'widgets');
    await space.apply(
      object(`${rbac}/v1`, 'ClusterRole', space.name, { rules }),
      object(`${rbac}/v1`, 'ClusterRoleBinding', space.name, {
        subjects,
        roleRef: { apiGroup: rbac, kind: 'ClusterRole', name: space.name },
      }),
      template('app', { template: documents(crd, widget) }),
    );
    expect((await space.reaches('app', 'ApplyFailed')).message).toContain(
      'cannot patch resource "customresourcedefinitions"',
    );
    await space.edit('Template', 'app', { spec: { suspend: true } });
  });

  test('the example playbook', async () => {
    const space = new Space(admin.client, `shop-${process.pid}`, admin.env);
    const ran = await inFolder({ play: `#!/bin/sh\nexec '${PLAY.join("' '")}' "$@"\n` }, (bin) =>
      play(['run', join(ROOT, 'playbooks/controller/site.yml'), '-e', `team=${space.name}`], {
        env: { ...admin.env, PATH: `${bin}:${process.env.PATH}` },
      }),
    );
    expect(ran.code, ran.output).toBe(0);
    await space.reaches('web', 'Applied', 1);
    expect((await space.get('Deployment', 'web')).spec.replicas).toBe(2);
  });

  test('templates that never end or fill the memory are stopped', async () => {
    const wild = await newTenant(admin);
    const greedy = configMapText('b', "{{ range(9000000) | map('string') | list | length }}");
    await wild.apply(template('regex', { template: ENDLESS }), template('range', { template: greedy }));
    expect((await wild.reaches('regex', 'LimitExceeded')).message).toContain('more than 5 s');
    await wild.reaches('range', 'LimitExceeded');
    for (const name of ['regex', 'range']) await wild.delete('Template', name);
    expect(await controller.health('/readyz')).toBe(200);
    expect(controller.log()).not.toContain('Unexpected failure');
  });
});
