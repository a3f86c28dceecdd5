import { cpSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { runProgram } from '../../support/run-program.js';
import type { JsonObject } from '../../values/convert.js';
import { PlayError } from '../../values/errors.js';
import { statOf } from '../../values/local-files.js';
import { openScratch } from '../../values/scratch.js';
import { type Manifest, parseManifests } from '../manifest.js';
import { mapHooks } from './hooks.js';

export interface Chart {
  /** An absolute path to a folder or an archive, or whatever `helm pull` takes. */
  readonly name: string;
  readonly repo?: string;
  readonly version?: string;
  readonly skipHooks?: readonly string[];
  /** Let `lookup` find nothing, as under `helm template`, in place of refusing it. */
  readonly emptyLookup?: boolean;
}

export interface ChartSetting {
  readonly release: string;
  readonly namespace: string;
  readonly isUpgrade: boolean;
  readonly values: JsonObject;
  /** Without these, helm assumes its own. */
  readonly kubeVersion?: string;
  readonly apis?: readonly string[];
  readonly signal?: AbortSignal;
}

/** Helm's complaint where `lookup`, renamed to `fail`, is reached. */
const LOOKUP_REACHED = /wrong number of args for fail: want 1 got [34]/;

async function run(argv: readonly string[], signal: AbortSignal | undefined, stdin?: string): Promise<string> {
  const { rc, stdout, stderr } = await runProgram(argv, { stdin, signal });
  if (rc === 0) return stdout;
  if (rc === 127) throw new PlayError(`'chart' needs ${argv[0]} on the machine that runs play: ${stderr.trim()}.`);
  if (!LOOKUP_REACHED.test(stderr)) throw new PlayError(`${argv[0]} ${argv[1]} failed: ${stderr.trim()}`);
  const place = stderr.match(/[\w./-]+:\d+:\d+/g)?.at(-1) ?? 'a template';
  throw new PlayError(`The chart calls 'lookup' at ${place}, which play cannot answer.`, {
    hint: "Give the chart what it looks for through 'values'. To let it find nothing, add 'empty_lookup: true' under 'chart'.",
  });
}

function filesUnder(folder: string): string[] {
  return readdirSync(folder, { recursive: true, encoding: 'utf8' }).map((name) => join(folder, name));
}

/** Puts a private, wholly unpacked copy of the chart in `work`, and gives its folder. */
async function unpack({ name, repo, version }: Chart, work: string, signal: AbortSignal | undefined): Promise<string> {
  const local = name.startsWith('/') ? statOf(name) : undefined;
  if (local)
    cpSync(name, join(work, local.isDirectory() ? 'chart' : 'chart.tgz'), { recursive: true, dereference: true });
  else {
    const flags = [...(repo ? [`--repo=${repo}`] : []), ...(version ? [`--version=${version}`] : [])];
    await run(['helm', 'pull', ...flags, `--destination=${work}`, '--', name], signal);
  }
  const isPacked = (path: string): boolean =>
    path.endsWith('.tgz') && (dirname(path) === work || dirname(path).endsWith('/charts'));
  for (let archive; (archive = filesUnder(work).find(isPacked));) {
    await run(['tar', '-xzf', archive, '-C', dirname(archive)], signal);
    rmSync(archive);
  }
  return join(work, readdirSync(work)[0]!);
}

/**
 * `helm template` lets `lookup` find nothing, so a chart would silently make new passwords. Many charts only carry
 * it in helpers that they never call, so it is made to fail when it is reached.
 */
function tripLookups(folder: string): void {
  for (const path of filesUnder(folder).filter((file) => file.includes('/templates/') && statOf(file)?.isFile())) {
    const text = readFileSync(path, 'utf8');
    const tripped = text.replace(/\{\{[^]*?\}\}/g, (action) =>
      action.replace(/"(?:[^"\\]|\\.)*"|`[^`]*`|(?<![\w.$])lookup(?=\s)/g, (word) =>
        word === 'lookup' ? 'fail  ' : word,
      ),
    );
    if (tripped !== text) writeFileSync(path, tripped);
  }
}

/** Renders a chart with the `helm` of the machine that play runs on, which never contacts the cluster. */
export async function chartManifests(chart: Chart, setting: ChartSetting): Promise<Manifest[]> {
  const { release, namespace, isUpgrade, values, kubeVersion, apis = [], signal } = setting;
  const scratch = openScratch('play-chart-');
  try {
    const folder = await unpack(chart, scratch.path, signal);
    if (!chart.emptyLookup) tripLookups(folder);
    const flags = [
      '--include-crds',
      '--skip-tests',
      '--values=-',
      `--namespace=${namespace}`,
      `--is-upgrade=${isUpgrade}`,
      ...(kubeVersion ? [`--kube-version=${kubeVersion}`] : []),
      ...apis.map((api) => `--api-versions=${api}`),
    ];
    const text = await run(['helm', 'template', ...flags, '--', release, folder], signal, JSON.stringify(values));
    return mapHooks(parseManifests({ path: `<chart ${chart.name}, rendered>`, text }), chart.skipHooks ?? []);
  } finally {
    await scratch.remove();
  }
}
