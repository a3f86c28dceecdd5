import { openSync, readSync } from 'node:fs';
import { Writable } from 'node:stream';
import type { ReadStream } from 'node:tty';
import { EXIT, PlayError } from '../values/errors.js';
import { inert, printNote } from './print.js';

export interface AskOptions {
  /** Show what is typed. */
  echo?: boolean;
  /** Gives up the question, with undefined as its answer. */
  signal?: AbortSignal;
}

async function askOn(
  input: ReadStream,
  question: string,
  { echo = true, signal }: AskOptions,
): Promise<string | undefined> {
  const { createInterface } = await import('node:readline');
  if (signal?.aborted) return undefined;
  const output = echo ? process.stderr : new Writable({ write: (_chunk, _encoding, done) => done() });
  const lastLine = question.lastIndexOf('\n') + 1;
  const prompt = inert(question.slice(lastLine));
  // Opening the reader turns the terminal's own echo off, so it comes before the question is shown.
  const reader = createInterface({ input, output, prompt, terminal: true, historySize: 0, signal });
  printNote(echo ? question.slice(0, lastLine) : question);
  reader.prompt();
  let answer: string | undefined;
  try {
    return await new Promise((done, fail) => {
      reader.once('line', (line) => done((answer = line))).once('close', () => done(undefined));
      reader.once('SIGINT', () => fail(new PlayError('User interrupted execution', { exitCode: EXIT.interrupted })));
    });
  } finally {
    reader.close();
    if (!echo || answer === undefined) printNote('\n');
  }
}

/** Asks for one line. Gives undefined if stdin is not a terminal, and throws on Ctrl-C. */
export async function askTerminal(question: string, options: AskOptions = {}): Promise<string | undefined> {
  return process.stdin.isTTY ? askOn(process.stdin, question, options) : undefined;
}

function openTerminal(): number | undefined {
  try {
    return openSync('/dev/tty', 'r');
  } catch {
    return undefined;
  }
}

/** Reads a byte at a time, so that the rest of stdin is left for its next reader. */
function readStdinLine(): string | undefined {
  const bytes: number[] = [];
  const next = Buffer.alloc(1);
  while (readSync(0, next) === 1) {
    if (next[0] === 0x0a) return Buffer.from(bytes).toString().replace(/\r$/, '');
    bytes.push(next[0]!);
  }
  return bytes.length > 0 ? Buffer.from(bytes).toString() : undefined;
}

/** Asks on the terminal even while stdin is a pipe. With no terminal at all, the password is the next line of stdin. */
export async function askPassword(question: string): Promise<string | undefined> {
  const descriptor = openTerminal();
  if (descriptor === undefined) {
    printNote(`${question}\n`);
    return readStdinLine();
  }
  const terminal = new (await import('node:tty')).ReadStream(descriptor);
  try {
    return await askOn(terminal, question, { echo: false });
  } finally {
    terminal.destroy();
  }
}
