import { type Definition, locatedIn, locatedInText } from '../../../engine/kube/compat/definitions.js';
import { locateIn, type Manifest, unquoted, within } from '../../../engine/kube/manifest.js';
import { isObject, type KubeObject } from '../../../engine/kube/objects.js';
import { traceToTemplate } from '../../../engine/kube/sources/origins.js';
import { checkArguments } from '../../../engine/module/check.js';
import {
  arg,
  type ArgumentsOf,
  type Host,
  isDict,
  type JsonObject,
  PlayError,
  type Task,
  toDict,
  type Value,
} from '../../../engine/module/index.js';
import { renderFile } from '../../../engine/template/index.js';
import { decodeText } from '../../../engine/values/text.js';
import { findSource } from '../../../engine/module/files/source.js';
import type { definitionArgs, kindArgs } from './args.js';

export type SourceArgs = Partial<ArgumentsOf<typeof definitionArgs & typeof kindArgs>> & {
  readonly template?: Value;
  readonly generate_name?: string;
};

export type Reading = Pick<Task, 'templates' | 'writtenArgs' | 'position'>;

const templateArgs = {
  path: arg.str('', { required: true }),
  newline_sequence: arg.choice(['\n', '\r', '\r\n', '\\n', '\\r', '\\r\\n'], '', { default: '\n' }),
  trim_blocks: arg.bool('', { default: true }),
  lstrip_blocks: arg.bool('', { default: false }),
  block_start_string: arg.str('', { default: '{%' }),
  block_end_string: arg.str('', { default: '%}' }),
  variable_start_string: arg.str('', { default: '{{' }),
  variable_end_string: arg.str('', { default: '}}' }),
};

async function fromTemplate(entry: Value, task: Reading): Promise<Definition[]> {
  const { values, problems } = checkArguments({ args: templateArgs }, isDict(entry) ? entry : toDict({ path: entry }));
  if (problems[0]) throw new PlayError(`In 'template': ${problems[0].message}`);
  // YAML reads every kind of line end alike.
  const { path: name, newline_sequence: _, ...syntax } = values as ArgumentsOf<typeof templateArgs>;
  const { path } = findSource(name, 'templates', task);
  const source = task.templates.services.files.readSource(path);
  const text = await renderFile(path, task.templates, { name, ...syntax });
  return traceToTemplate(locatedInText({ path: `${path} (rendered)`, text, secret: source.secret }), source);
}

/** Reads `src` from a URL or the task's host. Gives nothing for a file on the controller. */
export type FetchSource = (src: string, isRemote: boolean | undefined) => Promise<Buffer | undefined>;

export function isUrl(src: string): boolean {
  return /^(https?|ftp):\/\//.test(src);
}

function fetchFrom(host: Host): FetchSource {
  return async (src, isRemote = !host.isLocal) => {
    if (isUrl(src)) return (await import('../../../engine/module/http/client.js')).download(host, { url: src });
    const content = isRemote ? await host.readFile(src) : undefined;
    if (content || !isRemote) return content;
    throw new PlayError(`Failed to load resource definition: ${src} does not exist on ${host.name}.`, {
      hint: "For a file on the controller, add 'remote_src: false'.",
    });
  };
}

function fromSource(src: string, fetched: Buffer | undefined, task: Reading): Definition[] {
  if (fetched) return locatedInText({ path: src, text: decodeText(fetched) });
  return locatedInText(task.templates.services.files.readSource(findSource(src, 'files', task).path, task.position));
}

async function readDefinitions(args: SourceArgs, fetch: FetchSource, task: Reading): Promise<Definition[]> {
  const { src, template, resource_definition: definition } = args;
  if (src) return fromSource(src, await fetch(src, args.remote_src), task);
  if (template) return (await Promise.all([template].flat().map((entry) => fromTemplate(entry, task)))).flat();
  const argument = ['definition', 'inline'].find((alias) => task.writtenArgs.has(alias)) ?? 'resource_definition';
  return locatedIn(definition ?? null, within(locateIn(task.writtenArgs), argument));
}

function completed(object: JsonObject, args: SourceArgs): KubeObject {
  const [kind, apiVersion] = [object['kind'] ?? args.kind, object['apiVersion'] ?? args.api_version];
  if (typeof kind !== 'string' || typeof apiVersion !== 'string') {
    throw new PlayError("An object has no kind or no apiVersion. Add them to it, or give 'kind' and 'api_version'.");
  }
  const given = Object.entries({ name: args.name, namespace: args.namespace, generateName: args.generate_name });
  const metadata = isObject(object['metadata']) ? { ...object['metadata'] } : {};
  for (const [field, value] of given) {
    if (value && !metadata[field]) metadata[field] = value;
    if (typeof (metadata[field] ?? '') !== 'string')
      throw new PlayError(`A ${kind}'s metadata.${field} must be text. Quote it.`);
  }
  return { ...object, apiVersion, kind, metadata } as KubeObject;
}

/** The task's objects in their order, each with the arguments filling in what it leaves out. */
export async function loadManifests(args: SourceArgs, fetch: FetchSource, task: Reading): Promise<Manifest[]> {
  const found = await readDefinitions(args, fetch, task);
  const hasSource = Boolean(args.src || args.template) || args.resource_definition !== undefined;
  const isNamed = found.length === 0 && (!hasSource || (args.kind && args.name));
  const definitions = isNamed ? [{ object: {}, locate: locateIn(task.writtenArgs) }] : found;
  return definitions.map(({ object, locate }) => {
    const whole = completed(object, args);
    return { object: whole, locate: whole.kind === 'Secret' ? (path, part) => unquoted(locate(path, part)) : locate };
  });
}

export async function loadDefinitions(args: SourceArgs, host: Host, task: Task): Promise<KubeObject[]> {
  return (await loadManifests(args, fetchFrom(host), task)).map(({ object }) => object);
}
