import type { Catalog } from '../../engine/kube/client/discovery.js';
import { groupBy, groupOf } from '../../engine/kube/objects.js';
import { arg, type DataObject, defineModule } from '../../engine/module/index.js';
import { VERSION } from '../../engine/version.js';
import { connectionArgs } from './parts/connection.js';
import { planVisit } from './core/cluster.js';

function apisOf({ resources }: Catalog): DataObject {
  const preferred = new Set(
    groupBy(resources, ({ apiVersion }) => groupOf(apiVersion)).map(([first]) => first!.apiVersion),
  );
  const versions = groupBy(resources, ({ apiVersion }) => apiVersion).map((served): [string, DataObject] => {
    const { apiVersion } = served[0]!;
    const kinds = served.map(({ kind, plural, singular, namespaced, categories, shortNames }): [string, DataObject] => [
      kind,
      {
        categories,
        name: plural,
        namespaced,
        preferred: preferred.has(apiVersion),
        short_names: shortNames,
        singular_name: singular,
      },
    ]);
    return [apiVersion, Object.fromEntries(kinds)];
  });
  return Object.fromEntries(versions);
}

export default defineModule({
  name: 'kubernetes.core.k8s_cluster_info',
  summary: "Read a cluster's version and the kinds that it serves.",
  notes: [
    "`version.client` is play's version. In `connection`, a certificate's path is given only if the task names it, and the password never is.",
  ],
  args: {
    invalidate_cache: arg.bool('Ask the cluster again, though this run has asked before.', { default: true }),
    ...connectionArgs,
  },
  groups: ['k8s'],
  examples: [{}],
  plan: (args, host, task) =>
    planVisit(args, host, task, async ({ client }) => {
      const { server, username = null, proxy, insecure } = client.transport.endpoint;
      const [kubernetes, catalog] = await Promise.all([
        client.json({ path: '/version' }),
        client.catalog({ fresh: args.invalidate_cache }),
      ]);
      const connection = {
        cert_file: args.client_cert ?? null,
        host: server,
        password: null,
        proxy: proxy?.replace(/\/\/[^/]*@/, '//') ?? null,
        ssl_ca_cert: args.ca_cert ?? null,
        username,
        verify_ssl: !insecure,
      };
      return { apis: apisOf(catalog), connection, version: { client: VERSION, server: { kubernetes } } };
    }),
});
