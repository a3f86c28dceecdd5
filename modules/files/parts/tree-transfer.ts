import { randomBytes } from 'node:crypto';
import { posix } from 'node:path';
import { Readable } from 'node:stream';
import {
  CLAIM_TEMPORARY,
  DROP_INHERITED_ACL,
  inBatches,
  operand,
  temporaryStem,
  within,
} from '../../../engine/module/files/index.js';
import { type Host, type Step, type Task, TaskFailure } from '../../../engine/module/index.js';
import { addTo } from '../../../engine/support/maps.js';
import { withProgress } from '../../../engine/module/files/progress.js';
import type { Source } from '../../../engine/module/files/source.js';

export interface Parcel {
  readonly path: string;
  readonly source: Source;
  readonly mode: number;
  readonly uid: number;
  readonly gid: number;
}

/** Makes a private folder, `$new`, beside the files, so that moving one of them into place is a rename. */
const STAGE = `
folder=$1 stem=$2 unique=$3; shift 3
${CLAIM_TEMPORARY}
mkdir -m 700 "$new" || exit
deliver() {
  from=$1 to=$2; set --
  for file in "$from"/* "$from"/.[!.]* "$from"/..?*; do [ -e "$file" ] || [ -L "$file" ] && set -- "$@" "$file"; done
  keep_attributes "$@"
  mv -f "$@" "$to"
}
keep_attributes() {
  count=$#
  for file; do
    old=$to\${file##*/}
    [ ! -f "$old" ] || [ -L "$old" ] || [ -L "$file" ] || set -- "$@" "$old"
  done
  shift "$count"
  [ $# -eq 0 ] || cp --attributes-only --preserve=xattr "$@" "$from" 2>/dev/null
}`;

/** The archive has a numbered folder for each destination folder, and ends with a mark that it is whole. */
const UNPACK = `${STAGE}${DROP_INHERITED_ACL}
tar -xpmf - -C "$new" && [ -e "$new/whole" ] || exit
number=0
for each; do deliver "$new/$number" "$each" || exit; number=$((number + 1)); done`;

const COPY = `${STAGE}
cp "$@" "$new" && deliver "$new" "$folder"`;

const BLOCK = 512;
const CHUNK = 256 * 1024;

function staged(host: Host, script: string, folder: string, args: readonly string[]): Step & { script: string } {
  return {
    script,
    args: [operand(within(folder, '')), temporaryStem(host.target, folder), randomBytes(6).toString('hex'), ...args],
    onFailure: ({ stderr }) => ({
      msg: `Could not copy into ${folder}: ${stderr.trim() || 'the files did not all arrive'}`,
    }),
  };
}

/** Those of some existing files that may have an ACL, which only a write of their own keeps. */
export async function havingAcls(host: Host, paths: readonly string[]): Promise<Set<string>> {
  if (paths.length === 0) return new Set();
  const { userland } = await host.identity();
  // Its `ls` does not mark them.
  if (userland === 'busybox') return new Set((await host.which('getfacl')) ? paths : []);
  const marked = inBatches(paths.map((path) => ({ path }))).map(async (batch) => {
    const unsorted = userland === 'gnu' ? '-U' : '-f';
    const { rc, stdout } = await host.run(['ls', unsorted, '-dnq', ...batch.map(({ path }) => operand(path))]);
    const lines = stdout.split('\n');
    return batch.filter((_, at) => rc !== 0 || lines[at]?.[10] === '+').map(({ path }) => path);
  });
  return new Set((await Promise.all(marked)).flat());
}

/** Groups of files that go into one folder, each small enough for one `mv`. */
function byFolder<T extends { readonly path: string }>(files: readonly T[]): { folder: string; files: T[] }[] {
  const folders = new Map<string, T[]>();
  for (const file of files) {
    const folder = posix.dirname(file.path);
    addTo(folders, folder, file);
  }
  return [...folders].flatMap(([folder, all]) => inBatches(all).map((batch) => ({ folder, files: batch })));
}

/** Steps that copy files which are already on the host, under the same names. Each appears whole or not at all. */
export function copyManySteps(
  host: Host,
  files: readonly { readonly from: string; readonly path: string }[],
  flags: readonly string[],
): Step[] {
  return byFolder(files).map((group) =>
    staged(host, COPY, group.folder, [...flags, ...group.files.map(({ from }) => operand(from))]),
  );
}

interface Member {
  readonly header: Buffer;
  readonly source?: Source;
}

function paddingFor(size: number): number {
  return (BLOCK - (size % BLOCK)) % BLOCK;
}

async function* archive(members: readonly Member[], task: Task): AsyncGenerator<Buffer> {
  let pending: Uint8Array[] = [];
  let held = 0;
  for (const { header, source } of members) {
    const input = source?.input(task) ?? '';
    pending.push(header);
    if (typeof input === 'object' && 'open' in input) {
      yield Buffer.concat(pending.splice(0));
      yield* input.open();
    } else if (input.length !== (source?.size ?? 0)) {
      throw new TaskFailure(`${source?.path} changed while it was being copied.`);
    } else if (typeof input !== 'string') pending.push(input);
    pending.push(Buffer.alloc(paddingFor(source?.size ?? 0)));
    held += header.length + (source?.size ?? 0);
    if (held < CHUNK) continue;
    yield Buffer.concat(pending);
    [pending, held] = [[], 0];
  }
  yield Buffer.concat([...pending, Buffer.alloc(2 * BLOCK)]);
}

/** Steps that send many files as one archive. Each appears whole or not at all. */
export async function uploadManySteps(host: Host, task: Task, parcels: readonly Parcel[]): Promise<Step[]> {
  const [{ Header }, { Pax }] = await Promise.all([import('tar/header'), import('tar/pax')]);
  const member = (path: string, { mode, uid, gid }: Parcel, source?: Source): Member => {
    const fields = { path, uid, gid, size: source?.size ?? 0 };
    const header = new Header({ ...fields, mode, type: 'File', mtime: new Date(0) });
    header.encode();
    return {
      source,
      header: header.needPax ? Buffer.concat([new Pax(fields).encode(), header.block!]) : header.block!,
    };
  };
  return inBatches(byFolder(parcels), 500).map((groups) => {
    const members = groups.flatMap(({ files }, number) =>
      files.map((parcel) => member(`${number}/${posix.basename(parcel.path)}`, parcel, parcel.source)),
    );
    members.push(member('whole', parcels[0]!));
    const lengths = members.map(
      ({ header, source: { size } = { size: 0 } }) => header.length + size + paddingFor(size),
    );
    const size = lengths.reduce((sum, length) => sum + length, 2 * BLOCK);
    const open = (): Readable => Readable.from(withProgress(archive(members, task), size, task), { objectMode: false });
    const folders = groups.map(({ folder }) => operand(within(folder, '')));
    return { ...staged(host, UNPACK, groups[0]!.folder, folders), stdin: { size, open } };
  });
}
