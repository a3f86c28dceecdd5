import { afterEach } from 'vitest';
import { loadSettings } from '../../engine/config/settings.js';
import { Connections, type ConnectionsOptions, type HostRequest } from '../../engine/host/connections.js';
import { toDict } from '../../engine/values/convert.js';
import { Secrets } from '../../engine/values/secrets.js';

/** Returns a function that makes `Connections`, which are closed after each test. */
export function useConnections() {
  const opened: Connections[] = [];
  afterEach(() => Promise.all(opened.splice(0).map((connections) => connections.close())));
  return (options: Partial<ConnectionsOptions> = {}) => {
    const connections = new Connections({
      settings: loadSettings({ cwd: '/', env: {} }),
      flags: {},
      secrets: new Secrets(),
      warn: () => {},
      prompt: async () => undefined,
      ...options,
    });
    opened.push(connections);
    return connections;
  };
}

export function request(
  variables: Record<string, string | number | boolean>,
  rest: Partial<HostRequest> = {},
): HostRequest {
  const signal = new AbortController().signal;
  return {
    name: 'web',
    variables: toDict(variables),
    keywords: {},
    environment: {},
    delegated: false,
    signal,
    ...rest,
  };
}

export const LOCAL = { ansible_connection: 'local' };
