import { text } from 'node:stream/consumers';
import WebSocket from 'ws';
import { messageOf, PlayError } from '../../values/errors.js';
import { type KubeClient, pathOf } from '../client/client.js';
import type { Resource } from '../client/discovery.js';
import { ApiError } from '../client/errors.js';
import type { Query } from '../client/transport.js';

export const PODS: Resource = { apiVersion: 'v1', kind: 'Pod', plural: 'pods', namespaced: true };

export interface PodName {
  readonly namespace: string;
  readonly name: string;
}

/** Version 5, from Kubernetes 1.30, adds a message that closes one channel. */
export const CLOSING_PROTOCOL = 'v5.channel.k8s.io';
const PLAIN_PROTOCOL = 'v4.channel.k8s.io';
const HANDSHAKE_MS = 30_000;
/** Load balancers cut connections that are silent for a minute. */
const PING_MS = 20_000;
const MOST_PER_MESSAGE = 256 * 1024;

function opened(socket: WebSocket, server: string): Promise<void> {
  let timer: NodeJS.Timeout;
  return new Promise<void>((resolve, reject) => {
    const fail = (error: unknown): void =>
      reject(new PlayError(`Cannot open a stream to the Kubernetes API at ${server}: ${messageOf(error)}`));
    timer = setTimeout(() => fail('no answer in time'), HANDSHAKE_MS);
    socket.on('error', fail).once('open', () => {
      // Nothing may arrive before the caller listens.
      socket.pause();
      resolve();
    });
    socket.once('unexpected-response', (_, response) => {
      text(response).then((body) => reject(new ApiError(response.statusCode!, body)), fail);
    });
  }).finally(() => clearTimeout(timer));
}

/** A paused WebSocket to a pod, on which the first byte of each message names its channel. */
export async function openPodSocket(
  { transport }: KubeClient,
  pod: PodName,
  subresource: 'exec' | 'portforward',
  query: Query,
): Promise<WebSocket> {
  const request = { path: pathOf({ resource: PODS, ...pod, subresource }), query };
  const { agent, path, headers } = await transport.requestOptions(request);
  const protocols = subresource === 'exec' ? [CLOSING_PROTOCOL, PLAIN_PROTOCOL] : [PLAIN_PROTOCOL];
  const socket = new WebSocket(`ws://${headers.host}${path}`, protocols, { agent, headers, perMessageDeflate: false });
  await opened(socket, transport.endpoint.server).catch((error: unknown) => {
    socket.terminate();
    throw error;
  });
  const pings = setInterval(() => socket.ping(), PING_MS).unref();
  return socket.once('close', () => clearInterval(pings));
}

/** Calls `done` once the bytes have left. A socket that has closed says so by its own event. */
export function sendOn(socket: WebSocket, channel: number, bytes: Buffer, done: () => void): void {
  const rest = bytes.subarray(MOST_PER_MESSAGE);
  const message = Buffer.concat([Buffer.of(channel), bytes.subarray(0, MOST_PER_MESSAGE)]);
  socket.send(message, (error) => (error || rest.length === 0 ? done() : sendOn(socket, channel, rest, done)));
}
