import type { DataObject } from '../values/convert.js';
import { customResourceDefinitions } from './crds.js';
import { CONTROLLER, GROUP } from './resources.js';

const RBAC = 'rbac.authorization.k8s.io';
const HEALTH_PORT = 8081;

export interface Installation {
  /** Where the controller runs. */
  readonly namespace: string;
  readonly image: string;
  /** Those that it serves; by default, all. */
  readonly watchNamespaces?: readonly string[];
  /** The only names that it may act as; by default, any. */
  readonly serviceAccounts?: readonly string[];
}

/** It can read and write nothing that a Template makes, and no Secret: all of that is done as a service account. */
function servingRules({ serviceAccounts }: Installation): DataObject[] {
  return [
    { apiGroups: [GROUP], resources: ['templates'], verbs: ['get', 'list', 'watch', 'patch'] },
    { apiGroups: [GROUP], resources: ['templates/status'], verbs: ['patch'] },
    { apiGroups: [GROUP], resources: ['vars'], verbs: ['get', 'list', 'watch'] },
    { apiGroups: [''], resources: ['events'], verbs: ['create'] },
    { apiGroups: [''], resources: ['serviceaccounts'], resourceNames: serviceAccounts, verbs: ['get', 'impersonate'] },
  ];
}

function leaseRules(): DataObject[] {
  const leases = { apiGroups: ['coordination.k8s.io'], resources: ['leases'] };
  // RBAC cannot limit a create by name.
  return [
    { ...leases, verbs: ['create'] },
    { ...leases, resourceNames: [CONTROLLER], verbs: ['get', 'update', 'delete'] },
  ];
}

/** A role and its binding, in one namespace or in all. */
function grant(home: string, name: string, rules: DataObject[], namespace?: string): DataObject[] {
  const kind = namespace ? 'Role' : 'ClusterRole';
  const [apiVersion, metadata] = [`${RBAC}/v1`, { name, namespace }];
  const subjects = [{ kind: 'ServiceAccount', name: CONTROLLER, namespace: home }];
  return [
    { apiVersion, kind, metadata, rules },
    { apiVersion, kind: `${kind}Binding`, metadata, roleRef: { apiGroup: RBAC, kind, name }, subjects },
  ];
}

function container({ image, watchNamespaces }: Installation): DataObject {
  const probe = (path: string): DataObject => ({ httpGet: { path, port: 'health' }, timeoutSeconds: 5 });
  const scope = watchNamespaces ? ['--watch-namespaces', ...watchNamespaces] : [];
  return {
    name: 'controller',
    image,
    command: ['play'],
    args: ['controller', 'run', '--health-port', `${HEALTH_PORT}`, '--health-on-all-addresses', ...scope],
    ports: [{ name: 'health', containerPort: HEALTH_PORT }],
    livenessProbe: probe('/healthz'),
    readinessProbe: probe('/readyz'),
    // The limit has room for every rendering process at its own limit.
    resources: { requests: { cpu: '100m', memory: '256Mi' }, limits: { memory: '1536Mi' } },
    securityContext: { allowPrivilegeEscalation: false, readOnlyRootFilesystem: true, capabilities: { drop: ['ALL'] } },
  };
}

function deployment(installation: Installation): DataObject {
  const labels = { 'app.kubernetes.io/name': CONTROLLER };
  const securityContext = { runAsNonRoot: true, runAsUser: 1000, seccompProfile: { type: 'RuntimeDefault' } };
  const pod = { serviceAccountName: CONTROLLER, securityContext, containers: [container(installation)] };
  return {
    apiVersion: 'apps/v1',
    kind: 'Deployment',
    metadata: { name: CONTROLLER, namespace: installation.namespace, labels },
    spec: { replicas: 2, selector: { matchLabels: labels }, template: { metadata: { labels }, spec: pod } },
  };
}

/** All that it takes to run the controller in a cluster. */
export function installationObjects(installation: Installation): DataObject[] {
  const { namespace, watchNamespaces = [undefined] } = installation;
  return [
    ...customResourceDefinitions(),
    { apiVersion: 'v1', kind: 'Namespace', metadata: { name: namespace } },
    { apiVersion: 'v1', kind: 'ServiceAccount', metadata: { name: CONTROLLER, namespace } },
    ...grant(namespace, `${CONTROLLER}-lease`, leaseRules(), namespace),
    ...[...new Set(watchNamespaces)].flatMap((served) =>
      grant(namespace, CONTROLLER, servingRules(installation), served),
    ),
    deployment(installation),
  ];
}
