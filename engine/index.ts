export * from './plugins/api.js';
export type { HostCounts, Listener, Problem, RunEvent, Status, TaskInfo } from './report/events.js';
export { adhoc, run } from './library.js';
export type { AdhocOptions, RunOptions, RunResult } from './run.js';
export type { ClusterFacts } from './kube/facts.js';
export type { Kubernetes, ManifestScript, ScriptContext } from './kube/sources/script-types.js';
