const watchers = new WeakMap<AbortSignal, Set<() => void>>();

/** Calls `react` on abort, until the returned function is called. A thousand hosts may share one signal and one listener. */
export function onAbort(signal: AbortSignal, react: () => void): () => void {
  let reactions = watchers.get(signal);
  if (!reactions) {
    const created = (reactions = new Set());
    watchers.set(signal, created);
    signal.addEventListener('abort', () => [...created].forEach((reaction) => reaction()), { once: true });
  }
  reactions.add(react);
  return () => reactions.delete(react);
}
