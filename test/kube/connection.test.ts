import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { lacksCluster, newNamespace } from '../support/cluster.js';
import { runTasks } from './support.js';

type Way = { args?: object; environment?: object };

/** Lists Secrets in each way, with no kubeconfig to fall back on. Gives 'allowed', the refused user, or the error. */
async function outcomes(ways: (given: Record<string, string>) => Way[]) {
  const ns = await newNamespace();
  await ns.kubectl(['create', 'serviceaccount', 'robot']);
  const [token] = await Promise.all([
    ns.kubectl(['create', 'token', 'robot']).then((text) => text.trim()),
    ns.kubectl(['create', 'rolebinding', 'staff', '--role=reader', '--group=staff']),
    ns.kubectl(['create', 'role', 'reader', '--verb=get,list', '--resource=secrets']),
  ]);
  const [ca, cert, key] = ['ca.crt', 'admin.crt', 'admin.key'].map((name) => join(ns.folder, name));
  const tasks = ways({ host: ns.server, token, ca, cert, key, kubeconfig: ns.kubeconfig }).map(
    ({ args, environment = {} }) => ({ k8s_info: { kind: 'Secret', namespace: ns.name, ...args }, environment }),
  );
  const place = { name: ns.name, env: { KUBECONFIG: '/nonexistent' } };
  const { results, output } = await runTasks(place, tasks, { flags: ['-vvv'] });
  expect(output.replace(/^ *\d+ .*$/gm, '')).not.toContain(token);
  return results.map(({ failed, msg }) => (failed ? (/User \W+(?:[\w:-]+:)?(\w+)/.exec(msg)?.[1] ?? msg) : 'allowed'));
}

describe.skipIf(lacksCluster()).concurrent('the way to a cluster', () => {
  it('comes from arguments and their aliases', async () => {
    expect(
      await outcomes(({ host, token, ca, cert, key, kubeconfig }) =>
        [
          { host, api_key: token, ca_cert: ca },
          { host, api_key: token, verify_ssl: false },
          { host, api_key: token },
          { host, api_key: 'not-a-token', ca_cert: ca },
          { host, client_cert: cert, client_key: key, ca_cert: ca },
          { host, cert_file: cert, key_file: key, ssl_ca_cert: ca },
          { host, client_cert: cert, client_key: ca, ca_cert: ca },
          { host, api_key: token, ca_cert: '/nonexistent/ca' },
          { kubeconfig, api_key: token },
          { kubeconfig, impersonate_user: 'ann' },
          { kubeconfig, impersonate_user: 'ann', impersonate_groups: ['guests', 'staff'] },
          { kubeconfig, context: 'lap' },
        ].map((args) => ({ args })),
      ),
    ).toEqual([
      'robot',
      'robot',
      expect.stringMatching(/Cannot reach.*certificate/),
      expect.stringContaining('Unauthorized'),
      'allowed',
      'allowed',
      expect.stringContaining('Cannot reach'),
      expect.stringContaining('/nonexistent/ca'),
      'robot',
      'ann',
      'allowed',
      expect.stringContaining("no context 'lap'"),
    ]);
  });

  it("comes from each task's own K8S_AUTH_ variables, which arguments override", async () => {
    const auth = (variables: object) => ({
      environment: Object.fromEntries(Object.entries(variables).map(([name, value]) => [`K8S_AUTH_${name}`, value])),
    });
    expect(
      await outcomes(({ host, token, ca, cert, key, kubeconfig }) => [
        auth({ HOST: host, API_KEY: token, SSL_CA_CERT: ca }),
        auth({ HOST: host, API_KEY: token, VERIFY_SSL: 'no' }),
        auth({ HOST: host, CERT_FILE: cert, KEY_FILE: key, SSL_CA_CERT: ca }),
        auth({ KUBECONFIG: kubeconfig, CONTEXT: 'lap' }),
        auth({ KUBECONFIG: kubeconfig, IMPERSONATE_USER: 'ann' }),
        auth({ KUBECONFIG: kubeconfig, IMPERSONATE_USER: 'ann', IMPERSONATE_GROUPS: 'guests,staff' }),
        { ...auth({ KUBECONFIG: kubeconfig, IMPERSONATE_USER: 'ann' }), args: { impersonate_user: 'bob' } },
        {},
      ]),
    ).toEqual([
      'robot',
      'robot',
      'allowed',
      expect.stringContaining("no context 'lap'"),
      'ann',
      'allowed',
      'bob',
      expect.stringContaining('There is no kubeconfig'),
    ]);
  });

  it('is read again after a task has rewritten the kubeconfig', async () => {
    const ns = await newNamespace();
    const look = { k8s_info: { kind: 'Secret', namespace: ns.name, kubeconfig: '{{ playbook_dir }}/config' } };
    const { results } = await runTasks(ns, [
      { copy: { src: ns.kubeconfig, dest: 'config' } },
      look,
      { lineinfile: { path: 'config', line: '    as: ann' } },
      look,
    ]);
    expect([results[1].failed, results[3].msg]).toEqual([false, expect.stringMatching(/User \W+ann/)]);
  });
});
