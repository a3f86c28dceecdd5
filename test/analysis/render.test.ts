import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { lacksCluster, newNamespace } from '../support/cluster.js';
import { inFolder, play } from '../support/play.js';
import { playOf } from '../support/run.js';

const map = (name: string, value: string) =>
  `{apiVersion: v1, kind: ConfigMap, metadata: {name: "${name}"}, data: {a: "${value}"}}`;
const SECRET = '{apiVersion: v1, kind: Secret, metadata: {name: s}, stringData: {a: hunter2-hunter2}}';

/** The hosts are local, so a task that did run would leave `touched`. */
function render(files: Record<string, string>, flags = ['--json']) {
  return inFolder(files, async (cwd) => {
    const ran = await play(['render', 'site.yml', '-i', 'h1,h2,', '-e', 'ansible_connection=local', ...flags], {
      cwd,
      env: { KUBECONFIG: join(cwd, 'none') },
    });
    expect(existsSync(join(cwd, 'touched'))).toBe(false);
    const items = ran.stdout.startsWith('{') ? JSON.parse(ran.stdout).items : [];
    return {
      ...ran,
      items,
      names: items.map(({ metadata }) => [metadata.namespace, metadata.name].filter(Boolean).join('/')),
    };
  });
}

describe.concurrent('play render', () => {
  test('follows variables, loops, conditions and includes, and runs nothing else', async () => {
    const { code, names, items, stderr } = await render({
      ...playOf(`
        - setup:
        - {command: touch touched, register: made}
        - {command: touch touched, register: never, when: false}
        - acme.cloud.server: {}
        - set_fact: {size: 3}
        - set_fact: {late: "{{ made.stdout }}"}
        - {include_tasks: host.yml, when: made is changed}
        - include_vars: "{{ ansible_os_family }}.yml"
        - k8s_raw: {src: manifests, namespace: shop, kubeconfig: "{{ made.stdout }}", wait: true}
          register: applied
          until: applied.objects | length > 5
        - {include_tasks: more.yml, when: never is skipped}
        - {k8s_raw: {definition: ${map('no', '')}}, when: size > 3}
        - k8s_raw: {definition: ${map('gone', '')}, state: absent}
        - k8s_raw: {template: t.j2, values: {a: b}}`),
      'host.yml': '- command: touch touched',
      'more.yml': `- {k8s_raw: {definition: ${map('{{ item }}', '{{ size }}x')}}, loop: [c, b, a]}`,
      'manifests/a.yml': `${map('m', '')}\n---\n{apiVersion: v1, kind: Namespace, metadata: {name: shop}}`,
      'templates/t.j2': map('{{ inventory_hostname }}', '{{ values.a }} {{ ansible_managed }}'),
    });
    expect([code, stderr]).toEqual([0, '']);
    expect(names).toEqual(['shop', 'shop/m', 'c', 'b', 'a', 'h1', 'h2']);
    expect(items[2].data).toEqual({ a: '3x' });
  });

  test('finds a module that a template names, and says which tasks it leaves out', async () => {
    const { code, names, stderr } = await render({
      ...playOf(`
        - setup:
        - {action: "{{ 'set_fact' }} applier=k8s_raw"}
        - {action: "{{ applier }}", args: {definition: ${map('named', '')}}}
        - {action: "{{ item.0 }}", args: {definition: ${map('{{ item.1 }}', '')}}, loop: [[k8s, a], [k8s, b]]}
        - {action: "{{ 'command' }} touch touched"}
        - {action: "{{ ansible_pkg_mgr }} name=never", when: false}
        - {action: "{{ ansible_pkg_mgr }} name=unknown"}
        - block: [{fail: {}}]
          rescue: [{k8s: {definition: ${map('rescued', '')}}}]
        - block: [{command: touch touched}]
          rescue: [{debug: {}}, {include_tasks: undo.yml}]`),
      'undo.yml': `- k8s: {definition: ${map('undone', '')}}`,
    });
    expect([code, names], stderr).toEqual([0, ['named', 'a', 'b', 'rescued']]);
    expect(stderr.match(/WARNING/g), stderr).toHaveLength(2);
    expect(stderr).toMatch(/no one module[^]*name=unknown[^]*A rescue's objects are left out[^]*undo\.yml:1/);
  });

  test('names every value that only a run can give, and prints nothing', async () => {
    const values = [
      "made.stdout | default('')",
      "indirect | default('')",
      'late',
      'family',
      "ansible_hostname | default('')",
      'hostvars.h2.ansible_facts.fqdn',
      'applied.result',
      'inner',
    ];
    const { code, stdout, stderr } = await render({
      ...playOf(
        `
- setup:
- {command: touch touched, register: made}
- set_fact: {late: "{{ made.rc }}"}
- include_vars: "{{ ansible_os_family }}.yml"
- {k8s_raw: {definition: ${map('fine', '')}}, register: applied}
- {include_tasks: more.yml, when: made.rc == 0}
- k8s_raw: {template: t.j2}
${values.map((value) => `- {k8s_raw: {definition: ${map('a', `{{ ${value} }}`)}}, ignore_errors: true}`).join('\n')}`,
        'vars: {indirect: "{{ made.stderr }}", late: a, family: a, inner: a}',
      ),
      'vars/Debian.yml': 'family: deb',
      'more.yml': `- set_fact: {inner: b}\n- k8s_raw: {definition: ${map('b', '')}}`,
      't.j2': map('a', "{{ k8s_cluster.dns_domain | default('') }}"),
    });
    expect([code, stdout]).toEqual([2, '']);
    const named = [...stderr.matchAll(/Only a run can give '(.*?)'/g)].map(([, name]) => name);
    expect(named.join(' ')).toBe(
      'made k8s_cluster.dns_domain made made late family ansible_hostname ansible_hostname ansible_facts applied inner',
    );
    expect(stderr).toMatch(/'made', which the task at \S*site.yml:6:5 sets/);
  });

  test('renders kubernetes.core.k8s, but no file of a host and no lookup in a cluster', async () => {
    const files = { 'files/a.yml': map('src', ''), 't.j2': map('template', '{{ 1 + 1 }}') };
    const tasks =
      '- k8s: {src: a.yml, namespace: x}\n- k8s: {template: t.j2}\n- k8s: {kind: Namespace, name: x, namespace: x}\n- k8s: {kind: Pod, name: p, state: patched}';
    expect((await render({ ...files, ...playOf(tasks) })).names).toEqual(['x/src', 'template', 'x']);
    const { stderr } = await render(
      playOf(
        `- {k8s: {src: a.yml}, delegate_to: far}\n- k8s: {definition: "{{ lookup('k8s', kind='Pod', errors='ignore') }}"}`,
      ),
    );
    expect(stderr).toMatch(/the content of a.yml[^]*the lookup 'k8s'/);
  });

  test('-e gives such values', async () => {
    const { items } = await render(
      {
        ...playOf('- {command: touch touched, register: made}\n- k8s_raw: {template: t.j2}'),
        't.j2': map('a', '{{ made.rc }} {{ k8s_cluster.dns_domain }}'),
      },
      ['--json', '-e', '{"made": {"rc": 7}, "k8s_cluster": {"dns_domain": "x"}}'],
    );
    expect(items).toMatchObject([{ data: { a: '7 x' } }]);
  });

  test('goes on past a play of hosts that depends on a run, and tries a block once', async () => {
    const { code, names, stderr } = await render({
      'site.yml': `- hosts: all
  vars_files: ["{{ ansible_os_family }}.yml"]
  tasks: [command: touch touched]
- hosts: all
  tasks: [{meta: end_host, when: ansible_os_family == 'Debian'}]
- hosts: localhost
  tasks:
  - block: [{k8s_raw: {definition: ${map('a', '')}}, register: applied}]
    until: applied.objects | length > 5`,
    });
    expect([code, names, stderr]).toEqual([0, ['a'], '']);
  });

  test('an assertion that fails stops it', async () => {
    const { code, stdout, stderr } = await render(
      playOf(`- k8s_raw: {definition: ${map('a', '')}}\n- assert: {that: 1 > 2, msg: too small}`),
    );
    expect([code, stdout, stderr]).toEqual([2, '', expect.stringContaining('too small')]);
  });

  test('leaves out Secrets and no_log objects unless they are asked for', async () => {
    const files = playOf(
      `- k8s_raw: {definition: [${SECRET}, ${map('a', '')}]}\n- {k8s_raw: {definition: ${map('b', 'hunter2')}}, no_log: true}`,
    );
    const hidden = await render(files);
    expect(hidden.names).toEqual(['a']);
    expect(hidden.stderr).toMatch(/Left out Secret s\b[^]*Left out ConfigMap b/);
    expect(hidden.output).not.toContain('hunter2');
    expect((await render(files, ['--json', '--show-secrets'])).items).toContainEqual(
      expect.objectContaining({ data: { a: btoa('hunter2-hunter2') } }),
    );
  });

  test.skipIf(lacksCluster())('kubectl reads its YAML back unchanged', async () => {
    const data = { y: 'n', a: '1e3', b: '0o17', c: 'yes', d: 'two\nlines\n', e: '1_000', f: '12:30', g: '~', h: 'é ☃' };
    const { stdout } = await render(
      playOf(
        `- k8s_raw: {definition: ${JSON.stringify({ apiVersion: 'v1', kind: 'ConfigMap', metadata: { name: 'a' }, data })}}`,
      ),
      [],
    );
    const namespace = await newNamespace();
    await namespace.kubectl(['apply', '-f', '-'], stdout);
    expect((await namespace.get('configmap', 'a')).data).toEqual(data);
  });
});

test.skipIf(lacksCluster())('kubectl diff finds what is pending, and nothing once the playbook has run', async () => {
  const place = await newNamespace();
  const { env, name } = place;
  const tasks = `
    - k8s_raw: {release: shop, namespace: ${name}, definition: [${map('raw', 'yes')}, ${SECRET}]}
    - k8s: {namespace: ${name}, definition: ${map('core', '010')}}`;
  await inFolder(playOf(tasks), async (cwd) => {
    const flags = ['site.yml', '-i', 'h1,', '-e', 'ansible_connection=local'];
    const { stdout } = await play(['render', ...flags], { cwd });
    await expect(place.kubectl(['diff', '-f', '-'], stdout)).rejects.toThrow('+  a: "010"');
    expect((await play(['run', ...flags], { cwd, env })).code).toBe(0);
    expect(await place.kubectl(['diff', '-f', '-'], stdout)).toBe('');
  });
});
