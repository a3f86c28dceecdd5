import { posix } from 'node:path';
import {
  fileArgs,
  fileKeys,
  planAttributes,
  putInPlace,
  readPlacement,
  writeArgs,
} from '../../engine/module/files/index.js';
import {
  arg,
  type ArgumentsOf,
  type ChecksumAlgorithm,
  defineModule,
  type FileStat,
  type Host,
  type Result,
  type Task,
  TaskFailure,
} from '../../engine/module/index.js';
import { lines, rehearsed } from '../../engine/module/programs.js';
import { offeringScratch, type Scratch, scratchRoot } from '../../engine/module/scratch.js';
import { headersOf, REQUEST_NOTES, requestArgs } from '../../engine/module/http/args.js';
import { fetchFrom, type Response } from '../../engine/module/http/client.js';
import { freshness, lastSegment, pathIn, secondsSince } from '../../engine/module/http/saving.js';
import { type Surroundings, survey } from '../../engine/module/http/surroundings.js';

const ALGORITHMS: readonly ChecksumAlgorithm[] = ['md5', 'sha1', 'sha224', 'sha256', 'sha384', 'sha512'];

const args = {
  ...requestArgs,
  dest: arg.path('The file to write, or a folder to write it in.', { required: true }),
  checksum: arg.str('`ALGORITHM:DIGEST`, or `ALGORITHM:URL` of a list of digests.', { default: '' }),
  force: arg.bool('Download even if the file is there.', { default: false }),
  timeout: arg.int('Seconds of silence after which to give up.', { default: 10 }),
  tmp_dest: arg.path('Folder to download into first.'),
  backup: writeArgs.backup,
  ...fileArgs,
};
type Args = ArgumentsOf<typeof args>;

interface Checksum {
  readonly algorithm: ChecksumAlgorithm;
  readonly digest: string;
}

function idle({ url, dest }: Args): Result {
  return { url, dest, elapsed: 0, checksum_dest: null, checksum_src: null };
}

function requireSuccess({ ok, status, msg }: Response, known: Result): void {
  if (status === -1) throw new TaskFailure(msg, known);
  if (!ok) throw new TaskFailure('Request failed', { ...known, status_code: status, response: msg });
}

/** Finds a file's digest in the output of `sha256sum` or of BSD's `sha256`, or takes a digest that stands alone. */
function listedDigest(list: string, name: string): string | undefined {
  const entries = lines(list.trim()).map((line) => {
    const { digest, file } =
      (/^\w+ \((?<file>.*)\) = (?<digest>\w+)/.exec(line) ?? /^(?<digest>\S+)\s*\*?(?<file>.*)/.exec(line))?.groups ??
      {};
    return { digest, file: file?.trim().replace(/^[./]+/, '') };
  });
  return entries.find(({ file }) => file === name || (!file && entries.length === 1))?.digest;
}

async function wantedChecksum(given: Args, host: Host): Promise<Checksum | undefined> {
  if (!given.checksum) return undefined;
  const [, name, text] = /^([^:]*):(.*)$/s.exec(given.checksum) ?? [];
  if (text === undefined)
    throw new TaskFailure('The checksum parameter has to be in format <algorithm>:<checksum>', idle(given));
  const algorithm = ALGORITHMS.find((known) => known === name?.toLowerCase());
  if (!algorithm)
    throw new TaskFailure(`Could not hash with algorithm '${name}'. Available algorithms: ${ALGORITHMS.join(', ')}`);
  let found: string | undefined = text;
  if (/^(https?|ftp|file):\/\//.test(text)) {
    const response = await fetchFrom(host, { url: text, headers: headersOf(given.headers) }, given);
    requireSuccess(response, { url: text, dest: given.dest, elapsed: 0 });
    found = listedDigest(response.body.toString(), lastSegment(given.url));
    if (!found) throw new TaskFailure(`Unable to find a checksum for file '${lastSegment(given.url)}' in '${text}'`);
  }
  const digest = found.replace(/\W/g, '').toLowerCase();
  if (!/^[\da-f]+$/.test(digest)) throw new TaskFailure('The checksum format is invalid', idle(given));
  return { algorithm, digest };
}

/** What a request depends on. */
type Outset = [existing: FileStat | undefined, around: Surroundings];

function readOutset({ dest }: Args, host: Host): Promise<Outset> {
  return Promise.all([host.stat(dest, { follow: true }), survey(host)]);
}

async function fetchInto(
  scratch: Scratch,
  given: Args,
  outset: Outset | undefined,
  wanted: Checksum | undefined,
  host: Host,
  task: Task,
): Promise<Result> {
  const [[existing, around], staging] = await Promise.all([outset ?? readOutset(given, host), scratch.folder()]);
  const src = `${staging}/download`;
  const start = performance.now();
  const headers = headersOf(freshness(existing, given.force || (!!wanted && !!existing)), given.headers);
  task.progress(`Downloading ${lastSegment(given.url)}`);
  const response = await fetchFrom(
    host,
    { url: given.url, method: task.check ? 'HEAD' : 'GET', headers, saveTo: src, around },
    given,
  );
  const { status: status_code, msg } = response;
  const known = { url: given.url, dest: given.dest, elapsed: secondsSince(start) };
  if (status_code === 304) return { ...known, ...fileKeys({ stat: existing }), changed: false, status_code, msg };
  requireSuccess(response, { ...known, ...fileKeys({ stat: existing }) });

  const dest = existing?.type === 'directory' ? pathIn(given.dest, response) : given.dest;
  if (task.check) await host.run({ script: ': >"$1"', args: [src] });
  const parent = dest.endsWith('/') ? dest.slice(0, -1) : posix.dirname(dest);
  const [placement, md5sum = null, actual, folder] = await Promise.all([
    readPlacement(host, src, { ...given, path: dest }),
    // A host in FIPS mode has no MD5.
    host.checksum(src, 'md5').catch(() => undefined),
    wanted && host.checksum(src, wanted.algorithm),
    host.stat(parent, { follow: true }),
  ]);
  const result = {
    ...known,
    dest,
    src,
    checksum_src: placement.checksum,
    checksum_dest: placement.oldChecksum ?? null,
  };
  if (!folder) throw new TaskFailure(`Destination ${parent} does not exist`, result);
  if (task.check) return { ...result, ...(placement.oldChecksum && fileKeys(placement.target)), changed: true, msg };
  if (wanted && actual !== wanted.digest) {
    throw new TaskFailure(`The checksum for ${src} did not match ${wanted.digest}; it was ${actual}.`, result);
  }
  return { ...(await putInPlace(host, task, placement, scratch)), ...result, md5sum, msg, status_code };
}

export default defineModule({
  name: 'ansible.builtin.get_url',
  summary: 'Download a file to the host.',
  notes: REQUEST_NOTES,
  args,
  examples: [
    { url: 'https://example.org/app.tar.gz', dest: '/opt', checksum: 'sha256:https://example.org/SHA256SUMS' },
  ],
  lock: ({ dest }) => dest,
  async plan(given, host, task) {
    const { dest, tmp_dest } = given;
    const wanted = await wantedChecksum(given, host);
    const [outset, current, attributes, staging] = await Promise.all([
      // With nothing else to read, this can wait for the trip that makes the scratch folder.
      wanted || tmp_dest ? readOutset(given, host) : undefined,
      wanted && host.checksum(dest, wanted.algorithm),
      wanted && planAttributes(host, task, { ...given, path: dest }),
      tmp_dest ? host.stat(tmp_dest, { follow: true }) : undefined,
    ]);
    if (attributes && current === wanted?.digest && !given.force) {
      const msg = `file already exists${attributes.steps.length > 0 ? ' but file attributes changed' : ''}`;
      return { ...attributes, result: { ...attributes.result, ...idle(given), path: undefined, msg } };
    }
    if (tmp_dest && staging?.type !== 'directory') {
      throw new TaskFailure(
        `${tmp_dest} ${staging ? 'is a file but should be a directory.' : 'directory does not exist.'}`,
      );
    }
    const root = tmp_dest ?? (await scratchRoot(host, task));
    return rehearsed(task, () =>
      offeringScratch(host, root, (scratch) => fetchInto(scratch, given, outset, wanted, host, task)),
    );
  },
});
