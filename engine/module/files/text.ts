import type { Host } from '../../host/host.js';
import { addTo } from '../../support/maps.js';
import { loadCodec } from '../../values/codecs.js';
import { TaskFailure } from '../plan.js';
import type { Task } from '../task.js';
import { type FilePlan, type FileRequest, planEdit } from './plans.js';

export interface Codec {
  decode(bytes: Buffer): string;
  encode(text: string): Buffer;
}

export async function codecOf(encoding = 'utf-8'): Promise<Codec> {
  const codec = await loadCodec(encoding);
  if (!codec) throw new TaskFailure(`unknown encoding: ${encoding}`);
  return {
    decode: (bytes) => codec.decode(bytes),
    encode(text) {
      const bytes = codec.encode(text);
      if (bytes) return bytes;
      throw new TaskFailure(`The text has characters that ${encoding} cannot hold.`);
    },
  };
}

/** Lines, each with its ending. */
export function splitLines(text: string): string[] {
  return text.match(/[^\n]*\n|[^\n]+/g) ?? [];
}

/** Gives each line of `edited` the ending that it had in `original`, and new lines the commoner one. */
function restoreEndings(original: string, edited: string): string {
  if (!/(?<!\r)\n/.test(original)) return edited.replace(/\r?\n/g, '\r\n');
  const endings = new Map<string, string[]>();
  let surplus = 0;
  for (const line of splitLines(original).reverse()) {
    const ending = /\r?\n$/.exec(line)?.[0];
    if (!ending) continue;
    const body = line.slice(0, -ending.length);
    surplus += ending === '\n' ? -1 : 1;
    addTo(endings, body, ending);
  }
  const usual = surplus > 0 ? '\r\n' : '\n';
  const restore = (body: string): string => body + (endings.get(body)?.pop() ?? usual);
  return splitLines(edited)
    .map((line) => (line.endsWith('\n') ? restore(line.slice(0, -1)) : line))
    .join('');
}

export interface TextEditRequest extends FileRequest {
  readonly encoding?: string;
  /** Shows carriage returns to `edit`, for an edit that is about them. */
  readonly keepReturns?: boolean;
  /** Gives the new text, or `undefined` to leave the content alone. `old` is `undefined` if there is no file. */
  readonly edit: (old: string | undefined) => string | undefined;
}

/** `planEdit` for text. `edit` sees no byte-order mark and only `\n` endings; the file keeps those that it has. */
export async function planTextEdit(host: Host, task: Task, request: TextEditRequest): Promise<FilePlan> {
  const codec = await codecOf(request.encoding);
  const edit = (bytes: Buffer | undefined): Buffer | undefined => {
    const whole = bytes && codec.decode(bytes);
    const mark = whole?.startsWith('\ufeff') ? '\ufeff' : '';
    const original = whole?.slice(mark.length);
    const hasReturns = !request.keepReturns && original?.includes('\r\n');
    const plain = hasReturns ? original?.replaceAll('\r\n', '\n') : original;
    const edited = request.edit(plain);
    if (edited === undefined || edited === plain) return undefined;
    return codec.encode(mark + (hasReturns ? restoreEndings(original ?? '', edited) : edited));
  };
  return planEdit(host, task, { ...request, edit });
}
