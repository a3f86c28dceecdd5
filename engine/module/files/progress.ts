import type { Task } from '../index.js';

const MEGABYTE = 1 << 20;
const EVERY = 4 * MEGABYTE;

/** Passes chunks on, telling the live view how far a transfer has come. */
export async function* withProgress(chunks: AsyncIterable<Buffer>, total: number, task: Task): AsyncGenerator<Buffer> {
  let done = 0;
  let next = EVERY;
  for await (const chunk of chunks) {
    done += chunk.length;
    if (done >= next) {
      task.progress(`${Math.round(done / MEGABYTE)} of ${Math.round(total / MEGABYTE)} MB`);
      next = done + EVERY;
    }
    yield chunk;
  }
}
