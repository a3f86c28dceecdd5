import type { ConnectionOptions } from 'node:tls';
import { Agent, type Dispatcher, EnvHttpProxyAgent } from 'undici';

export interface AgentOptions extends Pick<ConnectionOptions, 'ca' | 'ciphers' | 'rejectUnauthorized'> {
  /** In milliseconds, for connecting and for each silence. */
  readonly timeout: number;
  readonly socketPath?: string;
  readonly useProxy?: boolean;
  readonly maxResponseSize?: number;
}

/** For requests from the machine that play runs on, through the proxies that its environment names. */
export function httpAgent({ useProxy = true, maxResponseSize, ...connect }: AgentOptions): Dispatcher {
  const settings = { connect, headersTimeout: connect.timeout, bodyTimeout: connect.timeout, maxResponseSize };
  if (connect.socketPath || !useProxy) return new Agent(settings);
  return new EnvHttpProxyAgent({ ...settings, requestTls: connect, proxyTunnel: false });
}
