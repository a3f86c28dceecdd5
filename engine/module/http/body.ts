import { randomUUID } from 'node:crypto';
import { basename, extname } from 'node:path';
import { type Dict, type Input, isDict, type Task, TaskFailure, typeName, type Value } from '../index.js';
import { fileSource, findSource } from '../files/source.js';
import { dumpJson } from '../../values/json.js';
import { toText } from '../../values/python.js';

export const BODY_FORMATS = ['raw', 'json', 'form-urlencoded', 'form-multipart'] as const;
export const FORM_TYPE = 'application/x-www-form-urlencoded';

const TYPES: Readonly<Record<string, string>> = {
  '.txt': 'text/plain',
  '.html': 'text/html',
  '.csv': 'text/csv',
  '.json': 'application/json',
  '.xml': 'application/xml',
  '.pdf': 'application/pdf',
  '.zip': 'application/zip',
  '.png': 'image/png',
  '.jpg': 'image/jpeg',
};

export interface Encoded {
  readonly input: string | Buffer;
  readonly type: string;
}

export async function projectInput(name: string, task: Task): Promise<Input> {
  const { path, stat } = findSource(name, 'files', task);
  return (await fileSource(path, stat, task, { decrypt: true, hold: true })).input(task);
}

function readProjectFile(name: string, task: Task): Buffer {
  return task.templates.services.files.readBytes(findSource(name, 'files', task).path, task.position);
}

function form(body: Value): string {
  const pairs = isDict(body) ? [...body] : body;
  if (!Array.isArray(pairs)) return toText(body);
  const query = new URLSearchParams();
  for (const pair of pairs) {
    if (!Array.isArray(pair) || pair.length !== 2) {
      throw new TaskFailure('failed to parse body as form_urlencoded: each item must be a pair of name and value');
    }
    const [name = null, values = null] = pair;
    for (const value of [values].flat()) if (value !== null) query.append(toText(name), toText(value));
  }
  return query.toString().replaceAll('*', '%2A').replaceAll('%7E', '~');
}

function part(name: string, value: Value, task: Task): (string | Buffer)[] {
  const fields: Dict = isDict(value) ? value : new Map([['content', value]]);
  const [content, filename, type, encoding = 'base64'] = ['content', 'filename', 'mime_type', 'multipart_encoding'].map(
    (key) => {
      return fields.has(key) ? toText(fields.get(key) ?? null) : undefined;
    },
  );
  if (content === undefined && !filename) throw new TaskFailure('at least one of filename or content must be provided');
  const quoted = (text: string): string => JSON.stringify(text);
  const head = [
    `Content-Type: ${type?.replace(/\s+/g, ' ') ?? (isDict(value) ? (TYPES[extname(filename ?? '')] ?? 'application/octet-stream') : 'text/plain')}\r\n`,
    `Content-Disposition: form-data; name=${quoted(name)}${filename ? `; filename=${quoted(basename(filename))}` : ''}\r\n\r\n`,
  ];
  if (content !== undefined) return [...head, content];
  const bytes = readProjectFile(filename ?? '', task);
  if (encoding !== 'base64') return [...head, bytes];
  return ['Content-Transfer-Encoding: base64\r\n', ...head, bytes.toString('base64').replace(/.{1,76}/g, '$&\r\n')];
}

function multipart(body: Value, task: Task): Encoded {
  if (!isDict(body)) throw new TaskFailure(`body must be mapping, cannot be type ${typeName(body)}`);
  const boundary = randomUUID();
  const names = [...body.keys()].sort((a, b) => (toText(a) < toText(b) ? -1 : 1));
  const parts = names.flatMap((name) => [
    `--${boundary}\r\n`,
    ...part(toText(name), body.get(name) ?? null, task),
    '\r\n',
  ]);
  const input = Buffer.concat([...parts, `--${boundary}--\r\n`].map((piece) => Buffer.from(piece)));
  return { input, type: `multipart/form-data; boundary="${boundary}"` };
}

export function encodeBody(body: Value, format: (typeof BODY_FORMATS)[number], task: Task): Encoded {
  if (format === 'form-multipart') return multipart(body, task);
  if (format === 'form-urlencoded') return { input: form(body), type: FORM_TYPE };
  const input = typeof body === 'string' ? body : dumpJson(body);
  return { input, type: format === 'json' ? 'application/json' : FORM_TYPE };
}
