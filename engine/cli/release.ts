import { type Command, Option } from 'commander';
import { recordedIn } from '../controller/resources.js';
import { restoreInputs, templateOf } from '../controller/rollback.js';
import type { Report } from '../kube/apply/pipeline.js';
import { PRECIOUS_KINDS } from '../kube/apply/refusals.js';
import { connect, KubeClient } from '../kube/client/client.js';
import { groupBy, keyOf } from '../kube/objects.js';
import { describeOutcome, diffOf, isChange, type Outcome } from '../kube/outcome.js';
import { deployRelease, draftOf, type ReleaseOptions, removeRelease } from '../kube/release/deploy.js';
import { adoptHelmRelease, returnToHelm } from '../kube/release/helm.js';
import type { Summary } from '../kube/release/revision.js';
import { listRevisions, ReleaseStore } from '../kube/release/store.js';
import { diffText } from '../report/diff.js';
import { inert, print, printNote, printWarning } from '../report/print.js';
import { PlayError } from '../values/errors.js';
import { wholeNumber } from './numbers.js';
import { newCommand, runSubcommand } from './options.js';

interface Flags {
  namespace?: string;
  kubeconfig?: string;
  context?: string;
  allNamespaces?: boolean;
  check?: boolean;
  diff?: boolean;
  wait?: boolean;
  timeout: number;
  recreate?: boolean;
  forceConflicts?: boolean;
  pruneKinds?: string[];
  undo?: boolean;
}

const DIFF_CONTEXT = 3;

function say(line: string): void {
  print(inert(`${line}\n`));
}

function printTable(rows: readonly (readonly string[])[]): void {
  const widths = rows[0]!.map((_, column) => Math.max(...rows.map((row) => row[column]!.length)));
  for (const row of rows)
    say(
      row
        .map((cell, column) => cell.padEnd(widths[column]! + 3))
        .join('')
        .trimEnd(),
    );
}

function printDiffs(outcomes: readonly Outcome[]): void {
  for (const outcome of outcomes) print(inert(diffText(diffOf(outcome), DIFF_CONTEXT)));
}

function printReport({ outcomes, failure }: Report, flags: Flags): void {
  const changes = outcomes.filter(isChange);
  if (flags.diff) printDiffs(changes);
  for (const outcome of changes) say(`${describeOutcome(outcome)}${flags.check ? ' (check)' : ''}`);
  if (failure) throw failure;
}

function releaseOptions(flags: Flags): ReleaseOptions {
  let said = '';
  // The playbook says how much history to keep, and trims it on its next change.
  return { ...flags, historyLimit: Infinity, progress: (text) => text === said || printNote(`${(said = text)}\n`) };
}

async function historyOf(store: ReleaseStore): Promise<Summary[]> {
  const history = await store.history();
  if (history.length > 0) return history;
  throw new PlayError(`There is no release '${store.name}' in ${store.namespace}.`, {
    hint: "See 'play release list -A', and give -n.",
  });
}

function revisionIn(history: readonly Summary[], number: number): Summary {
  const found = history.find((summary) => summary.number === number);
  if (found) return found;
  throw new PlayError(`The release has no revision ${number}.`, {
    hint: `It has ${history.map((summary) => summary.number).join(', ')}.`,
  });
}

async function list(client: KubeClient, flags: Flags): Promise<void> {
  const revisions = await listRevisions(
    client,
    flags.allNamespaces ? undefined : (flags.namespace ?? client.namespace),
  );
  const latest = groupBy(revisions, ({ namespace, release }) => `${namespace}/${release}`).map((all) => all.at(-1)!);
  const rows = latest.map(({ release, namespace, number, status, created }) => [
    release,
    namespace,
    `${number}`,
    status,
    created,
  ]);
  printTable([
    ['NAME', 'NAMESPACE', 'REVISION', 'STATUS', 'UPDATED'],
    ...rows.sort((a, b) => a.join().localeCompare(b.join())),
  ]);
}

async function history(store: ReleaseStore): Promise<void> {
  const all = await historyOf(store);
  const current = all.findLast(({ status }) => status === 'deployed');
  const rows = all.map((summary) => {
    const status = summary.status === 'deployed' && summary !== current ? 'superseded' : summary.status;
    return [`${summary.number}`, summary.created, status, summary.description];
  });
  printTable([['REVISION', 'CREATED', 'STATUS', 'DESCRIPTION'], ...rows]);
}

async function diff(store: ReleaseStore, from: number | undefined, to: number | undefined): Promise<void> {
  const all = await historyOf(store);
  const objectsOf = async (summary: Summary | undefined): Promise<Map<string, Outcome['after']>> =>
    new Map((summary ? (await store.read(summary)).objects : []).map((object) => [keyOf(object), object]));
  const older = await objectsOf(from === undefined ? all.at(-2) : revisionIn(all, from));
  const newer = await objectsOf(to === undefined ? all.at(-1) : revisionIn(all, to));
  const keys = [...new Set([...older.keys(), ...newer.keys()])];
  printDiffs(keys.map((key) => ({ action: 'configured', before: older.get(key), after: newer.get(key) })));
}

async function rollback(store: ReleaseStore, flags: Flags, number: number): Promise<void> {
  const content = await store.read(revisionIn(await historyOf(store), number));
  const recorded = recordedIn(content.source);
  if (recorded) {
    printReport({ outcomes: await restoreInputs(store, recorded, number, releaseOptions(flags)) }, flags);
    if (!flags.check)
      say(`${store.name} has the Template and Vars of revision ${number}, for the controller to apply.`);
    return;
  }
  const report = await deployRelease(store, draftOf(content, number), releaseOptions(flags));
  printReport(report, flags);
  if (!flags.check) say(`${store.name} is at revision ${report.revision}, with the objects of revision ${number}.`);
}

async function remove(store: ReleaseStore, flags: Flags): Promise<void> {
  const latest = (await historyOf(store)).at(-1)!;
  if ((await templateOf(store)) && recordedIn((await store.read(latest)).source)) {
    throw new PlayError(`A Template keeps the release '${store.name}' applied, and would bring it back.`, {
      hint: `Delete that: kubectl delete templates.play.internal ${store.name} -n ${store.namespace}`,
    });
  }
  printReport(await removeRelease(store, releaseOptions(flags)), flags);
  if (!flags.check) say(`${store.name} is removed.`);
}

async function adopt(store: ReleaseStore, { undo, check = false }: Flags): Promise<void> {
  await (undo ? returnToHelm : adoptHelmRelease)(store, { check, say });
  if (check) say('Nothing was changed.');
  else if (undo) say(`${store.name} is Helm's again.`);
  else
    say(
      `${store.name} is adopted as revision 1. The way back: play release adopt ${store.name} -n ${store.namespace} --undo`,
    );
}

async function withClient(flags: Flags, work: (client: KubeClient) => Promise<void>): Promise<void> {
  const { transport } = await connect({ kubeconfig: flags.kubeconfig, context: flags.context });
  const { server, context } = transport.endpoint;
  printNote(`Kubernetes: ${server}, context ${context}\n`);
  await work(new KubeClient(transport, { warn: printWarning })).finally(() => transport.close());
}

function subcommand(parent: Command, usage: string, summary: string): Command {
  return parent
    .command(usage)
    .description(summary)
    .option('-n, --namespace <name>', "the release's namespace; by default, the context's")
    .option('--kubeconfig <file>', 'in place of KUBECONFIG or ~/.kube/config')
    .option('--context <name>', 'in place of the current context');
}

/** Makes a subcommand's action, which gets the release that its first argument names. */
function onRelease(work: (store: ReleaseStore, flags: Flags, numbers: (number | undefined)[]) => Promise<void>) {
  return function (this: Command): Promise<void> {
    const flags = this.opts<Flags>();
    const [name, ...numbers] = this.processedArgs as [string, ...(number | undefined)[]];
    return withClient(flags, (client) =>
      work(new ReleaseStore(client, flags.namespace ?? client.namespace, name), flags, numbers),
    );
  };
}

function withChangeOptions(command: Command): Command {
  return command
    .option('-C, --check', 'change nothing; say what would change')
    .option('-D, --diff', 'show the changes')
    .option('--wait', 'wait until the objects are ready, or gone')
    .option('--timeout <seconds>', 'how long to wait', wholeNumber, 300)
    .addOption(new Option('--prune-kinds <kinds...>', 'also delete these, which hold data').choices(PRECIOUS_KINDS));
}

export function command(): Command {
  const release = newCommand('release').description("Look at and change the releases that k8s_raw's 'release' makes.");
  subcommand(release, 'list', 'list releases')
    .option('-A, --all-namespaces', 'in every namespace')
    .action((flags: Flags) => withClient(flags, (client) => list(client, flags)));
  subcommand(release, 'history <name>', "list a release's revisions").action(onRelease(history));
  subcommand(release, 'diff <name>', 'compare two revisions')
    .argument('[from]', 'by default, the one before the latest', wholeNumber)
    .argument('[to]', 'by default, the latest', wholeNumber)
    .action(onRelease((store, _, [from, to]) => diff(store, from, to)));
  withChangeOptions(subcommand(release, 'rollback <name>', "apply an earlier revision's objects as a new revision"))
    .argument('<revision>', 'the revision to go back to', wholeNumber)
    .option('--recreate', 'delete and create again what cannot be changed in place')
    .option('--force-conflicts', 'take fields that others hold')
    .action(onRelease((store, flags, [number]) => rollback(store, flags, number!)));
  withChangeOptions(subcommand(release, 'remove <name>', "delete a release's objects and history")).action(
    onRelease(remove),
  );
  subcommand(release, 'adopt <name>', 'take over a live Helm release')
    .option('-C, --check', 'only show the preview')
    .option('--undo', 'give an adopted release back to Helm')
    .action(onRelease(adopt));
  return release;
}

export function main(argv: string[]): Promise<number> {
  return runSubcommand(command(), argv);
}
