import { Duplex } from 'node:stream';
import { PlayError } from '../../values/errors.js';
import type { KubeClient } from '../client/client.js';
import { openPodSocket, type PodName, sendOn } from './socket.js';

const [DATA, FAULT] = [0, 1];
/** Each channel opens with the number of its port. */
const PORT_BYTES = 2;

/** A TCP connection to a port on a pod's own loopback. If nothing listens there, the stream fails. */
export async function dialPod(client: KubeClient, pod: PodName, port: number): Promise<Duplex> {
  const socket = await openPodSocket(client, pod, 'portforward', { ports: port });
  const stream = new Duplex({
    // The protocol cannot close one direction alone.
    allowHalfOpen: false,
    read: () => socket.resume(),
    write: (chunk: Buffer, _, done) => sendOn(socket, DATA, chunk, done),
    final(done) {
      socket.close();
      done();
    },
    destroy(error, done) {
      socket.terminate();
      done(error);
    },
  });
  const begun = new Set<number>();
  socket.on('message', (message: Buffer) => {
    const channel = message[0]!;
    const bytes = message.subarray(begun.has(channel) ? 1 : 1 + PORT_BYTES);
    begun.add(channel);
    if (bytes.length === 0) return;
    if (channel === FAULT) stream.destroy(new PlayError(bytes.toString().trim()));
    else if (!stream.push(bytes)) socket.pause();
  });
  socket.once('close', () => stream.push(null));
  return stream;
}
