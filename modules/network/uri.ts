import { fileArgs, fileKeys, putInPlace, readPlacement } from '../../engine/module/files/index.js';
import {
  arg,
  type ArgumentsOf,
  defineModule,
  type Host,
  type Result,
  type Task,
  TaskFailure,
} from '../../engine/module/index.js';
import { jsonIn } from '../../engine/module/programs.js';
import { offeringScratch, type Scratch, scratchRoot } from '../../engine/module/scratch.js';
import { headersOf, REQUEST_NOTES, requestArgs } from '../../engine/module/http/args.js';
import { BODY_FORMATS, encodeBody, FORM_TYPE, projectInput } from '../../engine/module/http/body.js';
import { cookieText, fetchFrom, type Request, type Response } from '../../engine/module/http/client.js';
import { type Body, header } from '../../engine/module/http/exchange.js';
import { freshness, pathIn, secondsSince } from '../../engine/module/http/saving.js';
import { loadCodec } from '../../engine/values/codecs.js';

const args = {
  ...requestArgs,
  method: arg.str('The HTTP method.', { default: 'GET' }),
  body: arg.raw('What to send, in `body_format`.'),
  body_format: arg.choice(BODY_FORMATS, 'How `body` is encoded.', { default: 'raw' }),
  src: arg.str('A file to send as the body.'),
  remote_src: arg.bool('`src` is on the host, not in the project.', { default: false }),
  status_code: arg.list(arg.int(''), 'The statuses that count as success.', { default: [200] }),
  return_content: arg.bool('Give the body as `content`.', { default: false }),
  follow_redirects: arg.choice(['safe', 'all', 'none', 'urllib2', 'yes', 'no'], '`safe` follows only GET and HEAD.', {
    default: 'safe',
  }),
  dest: arg.path('A file or folder on the host to save the body in.'),
  force: arg.bool('Ask caches for a fresh copy.', { default: false }),
  creates: arg.path('Do nothing if this path exists.'),
  removes: arg.path('Do nothing unless this path exists.'),
  timeout: arg.int('Seconds of silence after which to give up.', { default: 30 }),
  ca_path: arg.path('PEM file on the host with the authorities to trust.'),
  unix_socket: arg.path('Connect to this socket instead. The host needs curl.'),
  ...fileArgs,
};
type Args = ArgumentsOf<typeof args>;

async function bodyOf(given: Args, host: Host, task: Task): Promise<{ body?: Body; type?: string }> {
  const { src, body = null, body_format, method } = given;
  if (src) {
    const type = body_format === 'json' ? 'application/json' : FORM_TYPE;
    return {
      type,
      body: given.remote_src ? { hostFile: await host.expandPath(src) } : { input: await projectInput(src, task) },
    };
  }
  if (body === null && body_format !== 'json')
    return /^(POST|PUT|PATCH)$/i.test(method) ? { body: { input: '' }, type: '' } : {};
  const { input, type } = encodeBody(body, body_format, task);
  return { type, body: body === null && /^(GET|HEAD)$/i.test(method) ? undefined : { input } };
}

async function requestOf(given: Args, host: Host, task: Task): Promise<Request> {
  const { url, dest, follow_redirects: policy } = given;
  const [{ body, type }, existing] = await Promise.all([
    bodyOf(given, host, task),
    dest ? host.stat(dest, { follow: true }) : undefined,
  ]);
  const typed = { 'Content-Type': type || undefined };
  // A multipart type names the boundary, so the user's cannot stand.
  const headers = headersOf(
    typed,
    freshness(existing, given.force),
    given.headers,
    given.body_format === 'form-multipart' ? typed : {},
  );
  const redirects = policy === 'yes' ? 'all' : policy === 'no' ? 'none' : policy;
  return { url, method: given.method.toUpperCase(), headers, body, redirects };
}

function isJson(response: Response): boolean {
  return /^[^;]*[/+](json|javascript)\s*(;|,|$)/i.test(header(response, 'content-type') ?? '');
}

async function textOf(response: Response): Promise<string> {
  const charset = /charset="?([\w-]+)/i.exec(header(response, 'content-type') ?? '')?.[1] ?? 'utf-8';
  const codec = /^utf-?8$/i.test(charset) ? undefined : await loadCodec(charset);
  return codec?.decode(response.body) ?? response.body.toString();
}

async function describe(response: Response, given: Args): Promise<Result> {
  const { url, ok, cookies, status } = response;
  const headers = [...response.headers].map(([name, values]) => [name.replaceAll('-', '_'), values.join(', ')]);
  const location = header(response, 'location');
  const text = await textOf(response);
  const isExpected = given.status_code.includes(status ?? 200);
  return {
    // A server's headers never become facts, warnings or the task's outcome.
    ...(Object.fromEntries(
      headers.filter(([name]) => !/^(_?ansible_|(failed|skipped|unreachable|rc|warnings|diff)$)/.test(name ?? '')),
    ) as Result),
    ...(ok && { cookies: new Map(cookies), cookies_string: cookieText(cookies) }),
    location: location && (URL.parse(location, url)?.href ?? location),
    json: isJson(response) ? jsonIn(text) : undefined,
    content: given.return_content ? text : undefined,
    body: !ok && isExpected && status !== -1 && !given.return_content && !isJson(response) ? text : undefined,
    changed: false,
    redirected: url !== given.url,
    url,
    status,
    msg: response.msg,
    ...(!isExpected && {
      failed: true,
      msg: `Status code was ${status} and not [${given.status_code.join(', ')}]: ${response.msg}`,
    }),
  };
}

async function save(scratch: Scratch, dest: string, given: Args, host: Host, task: Task): Promise<Result> {
  const [folder, request] = await Promise.all([scratch.folder(), requestOf(given, host, task)]);
  const saveTo = `${folder}/body`;
  const response = await fetchFrom(host, { ...request, saveTo }, given);
  const isShown = given.return_content || isJson(response) || !response.ok;
  const [stat, body] = await Promise.all([
    host.stat(dest, { follow: true }),
    isShown ? host.readFile(saveTo) : undefined,
  ]);
  const result = await describe({ ...response, body: body ?? response.body }, given);
  const path = stat?.type === 'directory' ? pathIn(dest, response) : dest;
  if (result.failed || response.status === 304) return { ...result, ...fileKeys({ stat }), path };
  const placed = await putInPlace(host, task, await readPlacement(host, saveTo, { ...given, path }), scratch);
  return { ...result, ...placed, dest: undefined, path, changed: true };
}

export default defineModule({
  name: 'ansible.builtin.uri',
  summary: 'Make an HTTP request from the host.',
  notes: REQUEST_NOTES,
  args,
  exclusive: [['body', 'src']],
  examples: [
    { url: 'http://localhost:8080/jobs', method: 'POST', body_format: 'json', body: { name: 'a' }, status_code: [201] },
  ],
  async plan(given, host, task) {
    const { creates, removes, dest } = given;
    if (task.check)
      return {
        result: { changed: false, skipped: true, msg: 'This action (uri) does not support check mode.' },
        isSkipFinal: true,
      };
    if (!/^[a-z]+$/i.test(given.method)) {
      throw new TaskFailure("Parameter 'method' needs to be a single word in uppercase, like GET or POST.");
    }
    const [created, removable] = await Promise.all(
      [creates, removes].map(async (path) => path && host.stat(path, { follow: true })),
    );
    if (created) return { result: { stdout: `skipped, since '${creates}' exists` } };
    if (removes !== undefined && !removable)
      return { result: { stdout: `skipped, since '${removes}' does not exist` } };
    return {
      async apply() {
        const start = performance.now();
        const result = dest
          ? await offeringScratch(host, await scratchRoot(host, task), (scratch) =>
              save(scratch, dest, given, host, task),
            )
          : await describe(await fetchFrom(host, await requestOf(given, host, task), given), given);
        return { ...result, elapsed: secondsSince(start) };
      },
    };
  },
});
