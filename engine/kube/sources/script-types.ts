import type * as Api from '@kubernetes/client-node';
import type { ClusterFacts } from '../facts.js';

/** What a `k8s_raw` script is given. */
export interface ScriptContext<Values = Record<string, unknown>, Vars = Record<string, unknown>> {
  /** The task's `values`, with the defaults of its `schema`. */
  readonly values: Values;
  /** The task's variables, each evaluated when it is read. */
  readonly vars: Vars;
  /** Each fact is fetched only if it is read. */
  readonly cluster: ClusterFacts;
}

/** A type of the client library as it is sent: the library spells `from` and `default` with an underscore. */
type Sent<T> = T extends Date
  ? string
  : T extends readonly (infer Item)[]
    ? Sent<Item>[]
    : T extends object
      ? { [Key in keyof T as Key extends `_${infer Name}` ? Name : Key]: Sent<T[Key]> }
      : T;

interface Kinds {
  ClusterRole: ['rbac.authorization.k8s.io/v1', Api.V1ClusterRole];
  ClusterRoleBinding: ['rbac.authorization.k8s.io/v1', Api.V1ClusterRoleBinding];
  ConfigMap: ['v1', Api.V1ConfigMap];
  CronJob: ['batch/v1', Api.V1CronJob];
  CustomResourceDefinition: ['apiextensions.k8s.io/v1', Api.V1CustomResourceDefinition];
  DaemonSet: ['apps/v1', Api.V1DaemonSet];
  Deployment: ['apps/v1', Api.V1Deployment];
  HorizontalPodAutoscaler: ['autoscaling/v2', Api.V2HorizontalPodAutoscaler];
  Ingress: ['networking.k8s.io/v1', Api.V1Ingress];
  Job: ['batch/v1', Api.V1Job];
  LimitRange: ['v1', Api.V1LimitRange];
  Namespace: ['v1', Api.V1Namespace];
  NetworkPolicy: ['networking.k8s.io/v1', Api.V1NetworkPolicy];
  PersistentVolume: ['v1', Api.V1PersistentVolume];
  PersistentVolumeClaim: ['v1', Api.V1PersistentVolumeClaim];
  Pod: ['v1', Api.V1Pod];
  PodDisruptionBudget: ['policy/v1', Api.V1PodDisruptionBudget];
  PriorityClass: ['scheduling.k8s.io/v1', Api.V1PriorityClass];
  ResourceQuota: ['v1', Api.V1ResourceQuota];
  Role: ['rbac.authorization.k8s.io/v1', Api.V1Role];
  RoleBinding: ['rbac.authorization.k8s.io/v1', Api.V1RoleBinding];
  Secret: ['v1', Api.V1Secret];
  Service: ['v1', Api.V1Service];
  ServiceAccount: ['v1', Api.V1ServiceAccount];
  StatefulSet: ['apps/v1', Api.V1StatefulSet];
  StorageClass: ['storage.k8s.io/v1', Api.V1StorageClass];
}

/** An object of a built-in kind, such as `Kubernetes<'Deployment'>`; with no argument, of any of them. */
export type Kubernetes<Kind extends keyof Kinds = keyof Kinds> = {
  [K in Kind]: Omit<Sent<Kinds[K][1]>, 'apiVersion' | 'kind' | 'status'> & { apiVersion: Kinds[K][0]; kind: K };
}[Kind];

/** Objects, lists of them, YAML text, or a cdk8s App or Chart. `null`, `undefined` and `false` are passed over. */
export type ScriptOutput = object | string | null | undefined | false;

/** The default export of a `k8s_raw` script. */
export type ManifestScript<Values = Record<string, unknown>, Vars = Record<string, unknown>> = (
  context: ScriptContext<Values, Vars>,
) => ScriptOutput | Promise<ScriptOutput>;
