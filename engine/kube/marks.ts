/** The labels and annotations that play reads and writes. */
export const MARK = {
  /** A whole number as text. Each phase is ready before the next starts; the default is 0. */
  phase: 'play/phase',
  /** `"true"`: the object may be deleted and created again when it cannot be changed in place. */
  recreate: 'play/recreate',
  /** `"true"`: the workload restarts when a ConfigMap or Secret of its set that it uses changes. */
  restart: 'play/restart-on-change',
  configHash: 'play/config-hash',
  /** `install`, `upgrade` or both: the object is created anew for each such revision, and left alone otherwise. */
  hook: 'play/hook',
  release: 'play/release',
  releaseNamespace: 'play/release-namespace',
} as const;
