import { basename } from 'node:path';
import { type Locate, locateIn, type Manifest, manifestsIn, parseManifests } from '../../../engine/kube/manifest.js';
import { isObject, textAt } from '../../../engine/kube/objects.js';
import type { Draft } from '../../../engine/kube/release/deploy.js';
import { checkValues } from '../../../engine/kube/schema/values.js';
import { type Patch, shape } from '../../../engine/kube/shape.js';
import { execManifests } from '../../../engine/kube/sources/exec.js';
import { manifestFiles } from '../../../engine/kube/sources/files.js';
import { traceToTemplate } from '../../../engine/kube/sources/origins.js';
import type { LazyValues } from '../../../engine/kube/sources/script.js';
import {
  type Dict,
  type Json,
  type JsonObject,
  PlayError,
  toJs,
  toValue,
  type Value,
} from '../../../engine/module/index.js';
import type { TemplateContext } from '../../../engine/template/context.js';
import { findFile, renderFile, searchedPaths, type Subfolder, withVariables } from '../../../engine/template/index.js';
import { parseData } from '../../../engine/values/data.js';
import { toText } from '../../../engine/values/python.js';
import type { Source } from '../../../engine/values/source.js';
import { splitWords } from '../../../engine/values/words.js';
import { type RawArgs, SOURCES } from './args.js';
import { clusterVariable, scriptVariables } from './inputs.js';

const SANDBOX_MEGABYTES = 128;

/** What rendering needs to know. None of it has to come from a cluster. */
export interface Surroundings {
  readonly templates: TemplateContext;
  /** The task's arguments as they were written, for the places of errors. */
  readonly written: Dict;
  readonly namespace: string;
  readonly cluster: LazyValues;
  /** Whether the release has been deployed before, which a chart can ask. */
  isUpgrade(): Promise<boolean>;
  readonly signal?: AbortSignal;
}

function objectOf(dict: Dict | undefined): JsonObject {
  return dict ? (toJs(dict) as JsonObject) : {};
}

function textsOf(value: Value): string[] {
  return (Array.isArray(value) ? value : [value]).map((item) => toText(item));
}

/** Turns one task's arguments into objects. */
class Renderer {
  /** The text of each file that was read, by name, for a release's revision. */
  readonly files: Record<string, string> = {};
  values: JsonObject;

  constructor(
    private readonly args: RawArgs,
    private readonly around: Surroundings,
  ) {
    this.values = objectOf(args.values);
  }

  place(...argument: (string | number)[]): Locate {
    const locate = locateIn(this.around.written);
    return (path = [], part) => locate([...argument, ...path], part);
  }

  async checkValues(): Promise<void> {
    const { schema: given } = this.args;
    if (given === undefined) return;
    const schema = toJs(typeof given === 'string' ? parseData(this.read(this.find(given, 'schema'))) : given);
    const position = this.place('schema')();
    if (!isObject(schema)) throw new PlayError("'schema' must be a JSON Schema, or the path of one.", { position });
    this.values = await checkValues(this.values, schema, { values: this.place('values'), schema: position });
  }

  async manifests(): Promise<Manifest[]> {
    const { definition, src, template, script, exec, chart, api_version: apiVersion, kind, name } = this.args;
    if (definition !== undefined) return this.definition(definition);
    if (src !== undefined) return textsOf(src).flatMap((path) => this.literalFiles(path));
    if (template !== undefined) return (await Promise.all(textsOf(template).map((path) => this.template(path)))).flat();
    if (script !== undefined) return this.script(script);
    if (exec !== undefined) return this.exec(exec);
    if (chart !== undefined) return this.chart(chart);
    return manifestsIn(toValue({ apiVersion, kind, metadata: { name } }), this.place());
  }

  patches(): Patch[] | undefined {
    return this.args.patches?.map(({ merge, json, ...target }, index) => ({
      ...target,
      merge: merge && objectOf(merge),
      json: json?.map(objectOf),
      locate: this.place('patches', index),
    }));
  }

  private notFound(name: string, argument: string, subfolder: Subfolder): PlayError {
    return new PlayError(`Could not find '${name}' on the controller.`, {
      position: this.place(argument)(),
      hint: `Looked for: ${searchedPaths(name, subfolder, this.around.templates).join(', ')}`,
    });
  }

  private find(name: string, argument: string, subfolder: Subfolder = 'files'): string {
    const path = findFile(name, subfolder, this.around.templates);
    if (!path) throw this.notFound(name, argument, subfolder);
    return path;
  }

  private read(path: string): Source {
    const { services, searchPath } = this.around.templates;
    const source = services.files.readSource(path);
    const base = `${searchPath.at(-1)}/`;
    this.files[path.startsWith(base) ? path.slice(base.length) : path] = source.text;
    return source;
  }

  private definition(value: Value): Manifest[] {
    const argument = ['resource_definition', 'inline'].find((alias) => this.around.written.has(alias)) ?? 'definition';
    const read = (part: Value, locate: Locate): Manifest[] =>
      typeof part === 'string' ? parseManifests({ path: `<${argument}>`, text: part }) : manifestsIn(part, locate);
    if (!Array.isArray(value)) return read(value, this.place(argument));
    return value.flatMap((part, index) => read(part, this.place(argument, index)));
  }

  private literalFiles(name: string): Manifest[] {
    const candidates = name === '' ? [] : searchedPaths(name, 'files', this.around.templates);
    for (const candidate of candidates) {
      const paths = manifestFiles(candidate);
      if (paths.length > 0) return paths.flatMap((path) => parseManifests(this.read(path)));
    }
    throw this.notFound(name, 'src', 'files');
  }

  private async template(name: string): Promise<Manifest[]> {
    const path = this.find(name, 'template', 'templates');
    const source = this.read(path);
    const variables: Dict = new Map([
      ['values', toValue(this.values)],
      ['k8s_cluster', clusterVariable(this.around.cluster)],
    ]);
    const text = await renderFile(path, withVariables(this.around.templates, variables), { name });
    return traceToTemplate(parseManifests({ path: `${path} (rendered)`, text, secret: source.secret }), source);
  }

  private async script(name: string): Promise<Manifest[]> {
    const [{ bundleScript }, { scriptManifests }] = await Promise.all([
      import('../../../engine/plugins/bundle.js'),
      import('../../../engine/kube/sources/script.js'),
    ]);
    const { sandbox, sandbox_timeout: seconds } = this.args;
    const path = this.find(name, 'script');
    return scriptManifests(await bundleScript(path, sandbox), this.read(path), {
      values: this.values,
      vars: scriptVariables(this.around.templates),
      cluster: this.around.cluster,
      sandbox: sandbox ? { seconds, megabytes: SANDBOX_MEGABYTES } : undefined,
    });
  }

  /** The program runs in the folder of the task's role or playbook. */
  private exec(command: Value): Promise<Manifest[]> {
    const { templates, signal } = this.around;
    const argv = typeof command === 'string' ? splitWords(command) : textsOf(command);
    if (!argv[0]) throw new PlayError("'exec' names no program.", { position: this.place('exec')() });
    return execManifests(argv, this.values, { cwd: templates.searchPath[0] ?? process.cwd(), signal });
  }

  private async chart(chart: NonNullable<RawArgs['chart']>): Promise<Manifest[]> {
    const { chartManifests } = await import('../../../engine/kube/sources/chart.js');
    const { templates, namespace, cluster, signal } = this.around;
    const { repo, version, skip_hooks: skipHooks, empty_lookup: emptyLookup } = chart;
    const isPath = /^[./~]/.test(chart.name);
    const name = isPath
      ? this.find(chart.name, 'chart')
      : ((repo ? undefined : findFile(chart.name, 'files', templates)) ?? chart.name);
    const release = chart.release_name ?? this.args.release ?? basename(name).replace(/(-v?\d+\.\d.*)?\.tgz$/, '');
    const [about, apis, isUpgrade] = await Promise.all([
      cluster.get('version'),
      cluster.get('apis'),
      this.around.isUpgrade(),
    ]);
    const capabilities = { kubeVersion: textAt(about, 'git_version'), apis: apis as string[] | undefined };
    return chartManifests(
      { name, repo, version, skipHooks, emptyLookup },
      { release, namespace, isUpgrade, values: this.values, signal, ...capabilities },
    );
  }
}

/** A task's objects as they will be sent, with the source and values that they came from. */
export async function renderTask(args: RawArgs, around: Surroundings): Promise<Draft> {
  const renderer = new Renderer(args, around);
  await renderer.checkValues();
  const manifests = await shape(await renderer.manifests(), {
    patches: renderer.patches(),
    labels: objectOf(args.labels),
    annotations: objectOf(args.annotations),
    locate: renderer.place(),
    restartOnChange: args.restart_on_change,
    namespace: around.namespace,
  });
  const given = SOURCES.flatMap((name) =>
    args[name] === undefined || !args.release ? [] : [[name, toJs(toValue(args[name]))]],
  );
  const source = { ...(Object.fromEntries(given) as Record<string, Json>), files: renderer.files };
  return { manifests, source, values: renderer.values };
}
