/** Node's own `import()`, for a user's code. It is built apart, because the cached bundle cannot import by itself. */
export function importModule(url: string): Promise<Record<string, unknown>> {
  return import(url) as Promise<Record<string, unknown>>;
}
