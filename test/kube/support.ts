import { expect } from 'vitest';
import { execute, inFolder, PLAY, play } from '../support/play.js';

export type Place = { name: string; env?: NodeJS.ProcessEnv };

export interface Options {
  files?: Record<string, string | Buffer>;
  flags?: string[];
  vars?: object;
  /** Scripts of test/lab to run inside. */
  lab?: string[];
}

/** Runs one `k8s_raw` task for each set of arguments, in one run, going on after a failure. */
export function rawTasks(place: Place, tasks: object[], options?: Options) {
  return runTasks(
    place,
    tasks.map((args) => ({ k8s_raw: { namespace: place.name, ...args } })),
    options,
  );
}

/** The same for any tasks. */
export function runTasks(place: Place, tasks: object[], { files, flags = [], vars = {}, lab = [] }: Options = {}) {
  const steps = tasks.map((task, index) => ({ ...task, register: `r${index}`, ignore_errors: true }));
  const content = `{{ [${tasks.map((_, index) => `r${index}`).join(', ')}] | to_json }}`;
  const save = { copy: { content, dest: 'results.json' }, check_mode: false, diff: false, no_log: true };
  const site = [{ hosts: 'localhost', gather_facts: false, vars, tasks: [...steps, save] }];
  return inFolder({ ...files, 'site.yml': JSON.stringify(site, null, 1) }, async (cwd) => {
    // A throwaway's files vanish with it, so the results come out on stdout.
    const command = [...lab, 'sh', '-c', '"$@" >&2; cat results.json', 'sh', ...PLAY, 'run', 'site.yml', ...flags];
    const { code, stdout, stderr: output } = await execute(command, { cwd, env: { ...place.env, PLAY_DEBUG: '1' } });
    if (code !== 0) throw new Error(output);
    return { results: JSON.parse(stdout), output };
  });
}

/** One task's result, with the run's `output`. */
export async function attempt(place: Place, args: object, options?: Options) {
  const { results, output } = await rawTasks(place, [args], options);
  return { ...results[0], output };
}

/** The same, for a task that must succeed. */
export async function raw(place: Place, args: object, options?: Options) {
  const result = await attempt(place, args, options);
  expect(result.failed, result.output).toBe(false);
  return result;
}

/** The output of a task that must fail. */
export async function refusal(place: Place, args: object, options?: Options): Promise<string> {
  const result = await attempt(place, args, options);
  expect(result.failed, result.output).toBe(true);
  expect(result.output).not.toContain('Unexpected failure');
  return result.output;
}

export function release(place: Place, ...args: string[]) {
  return play(['release', ...args, '-n', place.name], { env: place.env });
}

export const CHECK = { flags: ['--check', '--diff'] };

export function object(apiVersion: string, kind: string, name: string, rest: object = {}, metadata: object = {}) {
  return { apiVersion, kind, metadata: { name, ...metadata }, ...rest };
}

export const configMap = (name: string, data: object = {}, metadata?: object) =>
  object('v1', 'ConfigMap', name, { data }, metadata);

export function deployment(name: string, spec: object = {}, container: object = {}) {
  const containers = [{ name: 'main', image: 'busybox', command: ['sleep', '600'], ...container }];
  const template = { metadata: { labels: { app: name } }, spec: { containers, terminationGracePeriodSeconds: 0 } };
  return object('apps/v1', 'Deployment', name, {
    spec: { selector: { matchLabels: { app: name } }, template, ...spec },
  });
}

export function job(name: string, script: string, annotations: object = {}) {
  const pod = {
    restartPolicy: 'Never',
    containers: [{ name: 'main', image: 'busybox', command: ['sh', '-c', script] }],
  };
  return object('batch/v1', 'Job', name, { spec: { backoffLimit: 0, template: { spec: pod } } }, { annotations });
}

/** A CRD for `Widget` in a group of the test's own. */
export function widgetCrd(group: string, properties: object) {
  const openAPIV3Schema = { type: 'object', properties: { spec: { type: 'object', properties } } };
  const versions = [{ name: 'v1', served: true, storage: true, schema: { openAPIV3Schema } }];
  const spec = { group, scope: 'Namespaced', names: { kind: 'Widget', plural: 'widgets' }, versions };
  return object('apiextensions.k8s.io/v1', 'CustomResourceDefinition', `widgets.${group}`, { spec });
}

export function managers(live: { metadata: { managedFields: { manager: string; subresource?: string }[] } }) {
  const names = live.metadata.managedFields.filter(({ subresource }) => !subresource).map(({ manager }) => manager);
  return names.sort((a, b) => a.localeCompare(b));
}
