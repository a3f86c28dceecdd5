import { parseDefinitions } from '../../engine/kube/compat/definitions.js';
import { keyOf, type KubeObject, parseJsonIfValid, textAt } from '../../engine/kube/objects.js';
import { diffOf, isChange, outcomeOf } from '../../engine/kube/outcome.js';
import { defineModule, type Dict, type Diff, isDict, type Result, type Task } from '../../engine/module/index.js';
import { mergeDicts } from '../../engine/values/merge.js';
import { equals, toText } from '../../engine/values/python.js';
import { parseYaml } from '../../engine/values/yaml.js';
import { chartFlags, givenValues, valuesInput } from './helm/chart.js';
import { type Call, type Flags, type Helm, withHelm } from './helm/program.js';
import { type DeployArgs, deployArgs } from './helm/release-args.js';
import { getPart, STATES, type Status, statusOf } from './helm/status.js';

interface Job {
  readonly helm: Helm;
  readonly args: DeployArgs;
  readonly task: Task;
  readonly diff: Diff[];
  readonly current: Status | undefined;
}

function commonFlags(args: DeployArgs): Flags {
  const timeout = args.timeout ?? (args.wait ? args.wait_timeout : undefined);
  return { namespace: args.release_namespace, wait: args.wait, timeout, 'no-hooks': args.disable_hook };
}

function sourceFlags(args: DeployArgs): Flags {
  return { ...chartFlags(args), 'insecure-skip-tls-verify': args.insecure_skip_tls_verify };
}

/** Helm 4 renamed these, and replaces objects only if it does not apply on the server. */
async function renamedFlags({ helm, args: { atomic, force } }: Job): Promise<Flags> {
  if (!atomic && !force) return {};
  if ((await helm.text({ verb: 'version', flags: { short: true } })).startsWith('v3.')) return { atomic, force };
  return { 'rollback-on-failure': atomic, 'force-replace': force, 'server-side': force && 'false' };
}

async function deployCall(job: Job, given: Dict): Promise<Call> {
  const { args, current } = job;
  const { values, set, stdin } = valuesInput(args, given, job.task);
  const isInstall = args.replace && (!current || current.status === 'uninstalled');
  const upgrading = {
    install: true,
    'reset-values': args.reset_values,
    'reuse-values': args.reuse_values,
    'reset-then-reuse-values': args.reset_then_reuse_values,
    'history-max': args.history_max,
  };
  const flags = {
    ...(isInstall ? { replace: true } : upgrading),
    ...commonFlags(args),
    ...sourceFlags(args),
    ...(await renamedFlags(job)),
    values,
    set,
    'create-namespace': args.create_namespace,
    'skip-crds': args.skip_crds,
    'skip-schema-validation': args.skip_schema_validation,
    'take-ownership': args.take_ownership,
    'post-renderer': args.post_renderer,
  };
  return { verb: isInstall ? 'install' : 'upgrade', flags, operands: [args.release_name, args.chart_ref!], stdin };
}

/** Compares the objects that an upgrade would give with the release's. */
async function rendersOtherwise({ helm, args, diff }: Job, call: Call): Promise<boolean> {
  const rehearsal = await helm.text({ ...call, flags: { ...call.flags, 'dry-run': 'server', output: 'json' } });
  const texts = [await getPart(helm, args, 'manifest'), textAt(parseJsonIfValid(rehearsal), 'manifest') ?? ''];
  const [before, after] = texts.map(
    (text) => new Map((parseDefinitions('<helm>', text) as KubeObject[]).map((object) => [keyOf(object), object])),
  );
  const changes = [...new Set([...before!.keys(), ...after!.keys()])]
    .map((key) =>
      after!.has(key)
        ? outcomeOf(before!.get(key), after!.get(key)!)
        : { action: 'deleted' as const, before: before!.get(key) },
    )
    .filter(isChange);
  diff.push(...changes.map(diffOf));
  return changes.length > 0;
}

/** As in kubernetes.core, the helm-diff plugin being installed asks for the exact comparison. */
async function needsUpgrade(job: Job, chart: Dict, values: Dict, call: Call): Promise<boolean> {
  const { helm, args, current } = job;
  if (current?.status !== 'deployed') return true;
  if (/^diff\s/m.test(await helm.text({ verb: 'plugin list' }))) return rendersOtherwise(job, call);
  const [name, version, appVersion] = ['name', 'version', 'appVersion'].map((key) => toText(chart.get(key) ?? ''));
  const reuses = !args.reset_values && (args.reuse_values || args.reset_then_reuse_values);
  const isSame = current.chart === `${name}-${version}` && current.app_version === appVersion;
  return (
    args.values_files.length > 0 ||
    !isSame ||
    !equals(current.values, reuses ? mergeDicts([current.values, values]) : values)
  );
}

async function finish({ helm, args, task, current }: Job, call: Call, changed: boolean): Promise<Result> {
  const idle = { changed, command: helm.commandOf(call), stdout: '', stderr: '' };
  if (!changed) return { ...idle, status: current ?? null };
  if (!task.check) return { changed, ...(await helm.run(call)), status: (await statusOf(helm, args, STATES)) ?? null };
  const values = { current: current?.values ?? {}, declared: current ?? {} };
  return { ...idle, status: { values, release_values: values } };
}

async function install(job: Job): Promise<Result> {
  const { helm, args, task } = job;
  const operands = [args.chart_ref!];
  // A textual scalar keeps a version such as 1.10 whole.
  const text = await helm.text({ verb: 'show chart', flags: sourceFlags(args), operands });
  const parsed = parseYaml({ path: '<helm show chart>', text }, { resolveScalar: (scalar) => scalar });
  const chart: Dict = isDict(parsed) ? parsed : new Map();
  const isFolder = async (): Promise<boolean> =>
    (await helm.host.stat(args.chart_ref!, { follow: true }))?.type === 'directory';
  if (args.dependency_update && chart.has('dependencies') && !task.check && (await isFolder())) {
    await helm.run({ verb: 'dependency update', operands });
  }
  const values = await givenValues(helm.host, args);
  const call = await deployCall(job, values);
  return finish(job, call, await needsUpgrade(job, chart, values, call));
}

function uninstall(job: Job): Promise<Result> {
  const { args, current } = job;
  const call = {
    verb: 'uninstall',
    flags: { ...commonFlags(args), 'keep-history': !args.purge },
    operands: [args.release_name],
  };
  return finish(job, call, current !== undefined && (args.purge || current.status !== 'uninstalled'));
}

export default defineModule({
  name: 'kubernetes.core.helm',
  summary: "Install, upgrade or remove a Helm release, with the `helm` of the task's host.",
  notes: [
    'Works with Helm 3 and 4. Values reach it on its standard input, never on a command line.',
    "A deployed release is upgraded if the chart's version or the values differ, and always with `values_files`. If the helm-diff plugin is installed, it is upgraded if its rendered objects differ, and `--diff` shows them.",
  ],
  args: deployArgs,
  groups: ['helm'],
  exclusive: [
    ['context', 'ca_cert'],
    ['replace', 'history_max'],
    ['wait_timeout', 'timeout'],
  ],
  requiredIf: [['release_state', 'present', ['chart_ref']]],
  examples: [{ name: 'shop', release_namespace: 'shop', chart_ref: './charts/shop', values: { replicas: 3 } }],
  lock: (args) => `helm release ${args.release_namespace}/${args.release_name}`,
  async plan(args, host, task) {
    const diff: Diff[] = [];
    const apply = (): Promise<Result> =>
      withHelm(args, host, task, async (helm) => {
        if (args.update_repo_cache) await helm.run({ verb: 'repo update' });
        const job = { helm, args, task, diff, current: await statusOf(helm, args, STATES) };
        return args.release_state === 'absent' ? uninstall(job) : install(job);
      });
    return task.check ? { result: await apply(), diff } : { apply, diff };
  },
});
