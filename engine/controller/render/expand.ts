import { loadSettings } from '../../config/settings.js';
import { type Manifest, parseManifests } from '../../kube/manifest.js';
import { checkValues } from '../../kube/schema/values.js';
import { shape } from '../../kube/shape.js';
import { loneScript } from '../../plugins/bundle.js';
import { inTemplate, traceToTemplate } from '../../kube/sources/origins.js';
import { type LazyValues, scriptManifests } from '../../kube/sources/script.js';
import type { TemplateServices } from '../../template/context.js';
import { renderSource } from '../../template/index.js';
import { type JsonObject, toDict, toJs } from '../../values/convert.js';
import { PlayError } from '../../values/errors.js';
import { mergeDicts } from '../../values/merge.js';
import { DiskFiles } from '../../values/project-files.js';
import { Secrets } from '../../values/secrets.js';
import { describePosition } from '../../values/source.js';
import { partsOf, textOf } from '../stall.js';
import { HIDDEN, secretWordsIn } from './conceal.js';
import { type Expansion, type Job, type Layer, MOST_BYTES, secretsIn } from './job.js';

const MOST_OBJECTS = 1000;

function merged(layers: readonly JsonObject[]): JsonObject {
  return toJs(mergeDicts(layers.map(toDict))) as JsonObject;
}

function confinedServices(): TemplateServices {
  const env = { HOME: '/', ANSIBLE_JINJA2_EXTENSIONS: 'jinja2.ext.do,jinja2.ext.loopcontrols' };
  return {
    isConfined: true,
    settings: loadSettings({ cwd: '/', env, withoutFile: true }),
    files: new DiskFiles(),
    secrets: new Secrets(),
    warn: () => {},
    matchHosts: () => [],
  };
}

async function fromTemplate(text: string, { release }: Job, values: JsonObject): Promise<Manifest[]> {
  const source = { path: 'spec.template', text };
  const variables = toDict({ values, release });
  const scope = { get: variables.get.bind(variables), names: () => variables.keys() as Iterable<string> };
  const rendered = await renderSource(source, { scope, searchPath: [], services: confinedServices() });
  try {
    return traceToTemplate(parseManifests({ path: `${source.path} (rendered)`, text: rendered }), source);
  } catch (error) {
    if (error instanceof PlayError && error.position) error.position = inTemplate(error.position, source);
    throw error;
  }
}

function fromScript(text: string, { release, limits }: Job, values: JsonObject): Promise<Manifest[]> {
  const source = { path: 'spec.script', text };
  const offering = (known: JsonObject): LazyValues => ({
    names: () => Object.keys(known),
    get: (name) => (Object.hasOwn(known, name) ? known[name] : undefined),
  });
  // The controller's clock is the one that counts.
  const sandbox = { ...limits, seconds: limits.seconds + 1 };
  return scriptManifests(loneScript(source), source, {
    values,
    vars: offering({ release }),
    cluster: offering({}),
    sandbox,
  });
}

function refuseSize(manifests: readonly Manifest[], { spec, layers }: Job): void {
  if (manifests.length === 0) {
    throw new PlayError('It gives no objects.', { hint: 'To remove all that it made, delete the Template.' });
  }
  const isLarge = (data: unknown): boolean => Buffer.byteLength(JSON.stringify(data)) > MOST_BYTES;
  if (manifests.length > MOST_OBJECTS || isLarge(manifests) || isLarge([spec, layers])) {
    const message = `It gives more than ${MOST_OBJECTS} objects, or takes or gives more than ${MOST_BYTES / 2 ** 20} MB.`;
    throw new PlayError(message, { hint: 'Split it into several Templates.' });
  }
}

async function expandOrThrow(job: Job): Promise<Expansion> {
  const { spec, layers, fields = [] } = job;
  const given = merged(layers.flatMap(({ values, secret = {} }) => [values, secret]));
  const values = spec.schema ? await checkValues(given, spec.schema, { values: () => undefined }) : given;
  const expanding =
    spec.script === undefined ? fromTemplate(spec.template ?? '', job, values) : fromScript(spec.script, job, values);
  const manifests = await shape(await expanding);
  refuseSize(manifests, job);
  const objects = manifests.map(({ object }) => object);
  const positions = fields.map(({ index, path, part }) => manifests[index]?.locate(path, part));
  return {
    objects,
    values: merged(layers.map((layer) => layer.values)),
    secretWords: secretWordsIn(objects, job),
    places: positions.map((position) => (position ? describePosition(position) : '')),
  };
}

function withDecoys({ values, secret = {} }: Layer): Layer {
  return { values, secret: Object.fromEntries(Object.keys(secret).map((key) => [key, HIDDEN])) };
}

/**
 * An error may quote any value in any form. Where there are secrets, the error that is shown is that of a second run
 * with decoys in their place, and only if it is the same error.
 */
async function safeText(error: unknown, job: Job): Promise<string> {
  const [text, secrets] = [textOf(error), secretsIn(job)];
  if (secrets.length === 0) return text;
  const withoutSecrets = await expandOrThrow({ ...job, layers: job.layers.map(withDecoys) }).then(() => '', textOf);
  const masked = secrets.reduce((rest, secret) => rest.replaceAll(secret, HIDDEN), text);
  if (withoutSecrets === text || withoutSecrets === masked) return withoutSecrets;
  return `${partsOf(error).place}It fails on a value from a Secret. The cause is withheld, since it may quote that value.`;
}

/** A Template's objects as they will be sent, or what is wrong with it. */
export function expand(job: Job): Promise<Expansion | string> {
  return expandOrThrow(job).catch((error: unknown) => safeText(error, job));
}
