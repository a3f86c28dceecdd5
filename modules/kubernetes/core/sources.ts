import { definitionsIn, parseDefinitions } from '../../../engine/kube/compat/definitions.js';
import { isObject, type KubeObject } from '../../../engine/kube/objects.js';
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
import { findSource } from '../../files/parts/source.js';
import type { definitionArgs, kindArgs } from './args.js';

export type SourceArgs = Partial<ArgumentsOf<typeof definitionArgs & typeof kindArgs>> & {
  readonly template?: Value;
  readonly generate_name?: string;
};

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

async function fromTemplate(entry: Value, task: Task): Promise<JsonObject[]> {
  const { values, problems } = checkArguments({ args: templateArgs }, isDict(entry) ? entry : toDict({ path: entry }));
  if (problems[0]) throw new PlayError(`In 'template': ${problems[0].message}`);
  // YAML reads every kind of line end alike.
  const { path: name, newline_sequence: _, ...syntax } = values as ArgumentsOf<typeof templateArgs>;
  const { path } = findSource(name, 'templates', task);
  return parseDefinitions(`${path} (rendered)`, await renderFile(path, task.templates, { name, ...syntax }));
}

async function readSource(src: string, isRemote: boolean, host: Host, task: Task): Promise<Buffer> {
  if (/^(https?|ftp):\/\//.test(src))
    return (await import('../../network/http/client.js')).download(host, { url: src });
  if (!isRemote) return task.templates.services.files.readBytes(findSource(src, 'files', task).path, task.position);
  const content = await host.readFile(src);
  if (content) return content;
  throw new PlayError(`Failed to load resource definition: ${src} does not exist on ${host.name}.`, {
    hint: "For a file on the controller, add 'remote_src: false'.",
  });
}

async function readDefinitions(args: SourceArgs, host: Host, task: Task): Promise<JsonObject[]> {
  const { src, template, resource_definition: definition } = args;
  if (src)
    return parseDefinitions(src, decodeText(await readSource(src, args.remote_src ?? !host.isLocal, host, task)));
  if (template) return (await Promise.all([template].flat().map((entry) => fromTemplate(entry, task)))).flat();
  return definition === undefined ? [{}] : definitionsIn(definition);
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
export async function loadDefinitions(args: SourceArgs, host: Host, task: Task): Promise<KubeObject[]> {
  const objects = await readDefinitions(args, host, task);
  return (objects.length === 0 && args.kind && args.name ? [{}] : objects).map((object) => completed(object, args));
}
