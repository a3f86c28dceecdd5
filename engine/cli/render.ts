import { type Command, Option } from 'commander';
import { type Rendered, Renderer } from '../analysis/render.js';
import { kubectlScalar } from '../kube/manifest.js';
import { describeObject, type KubeObject } from '../kube/objects.js';
import { KnownKinds } from '../kube/schema/bundled.js';
import { without } from '../kube/shape.js';
import { print, printNote } from '../report/print.js';
import { loadPlaybooks } from '../run.js';
import { toValue } from '../values/convert.js';
import { EXIT } from '../values/errors.js';
import { dumpYaml } from '../values/yaml-dump.js';
import { looking } from './looking.js';
import { newCommand, withProjectOptions } from './options.js';
import { type RunFlags, withTaskOptions } from './run.js';

const FORMATS = {
  yaml: (objects: KubeObject[]): string =>
    objects
      .map(
        (object) =>
          `---\n${dumpYaml(toValue(object), { flow: 'none', sortKeys: false, width: -1, literalBlocks: true, quoted: isAmbiguous })}`,
      )
      .join(''),
  json: (items: KubeObject[]): string => `${JSON.stringify({ apiVersion: 'v1', kind: 'List', items }, null, 2)}\n`,
};

/** Text that kubectl would read as something else. */
function isAmbiguous(text: string): boolean {
  return typeof kubectlScalar(text) !== 'string';
}

export function command(): Command {
  return withTaskOptions(
    withProjectOptions(newCommand('render').description('Print the Kubernetes objects that playbooks would apply.')),
  )
    .argument('<playbook...>')
    .addOption(new Option('-o, --format <format>', 'how to print them').choices(Object.keys(FORMATS)).default('yaml'))
    .addOption(new Option('--json', 'the same as --format json').implies({ format: 'json' }))
    .option('--show-secrets', 'also print Secrets, and the objects of no_log tasks');
}

/** Each object once, however many hosts ask for it, and with no namespace if its kind has none. */
function tidied(rendered: readonly Rendered[]): Rendered[] {
  const kinds = new KnownKinds();
  kinds.add(rendered.map(({ object }) => object));
  const distinct = new Map<string | number, Rendered>();
  for (const [index, { object, secret }] of rendered.entries()) {
    const key = object.metadata.name ? JSON.stringify(object) : index;
    const metadata = kinds.isClusterWide(object) ? without(object.metadata, ['namespace']) : object.metadata;
    distinct.set(key, { object: { ...object, metadata }, secret: secret || Boolean(distinct.get(key)?.secret) });
  }
  return [...distinct.values()];
}

export function main(argv: string[]): Promise<number> {
  const parsed = command().parse(argv, { from: 'user' });
  const flags = parsed.opts<RunFlags & { format: keyof typeof FORMATS; showSecrets?: boolean }>();
  const { tags, skipTags, startAtTask } = flags;
  const renderer = new Renderer();
  return looking(
    flags,
    async (session) => {
      const plays = (await loadPlaybooks(session, parsed.args)).flatMap((playbook) => playbook.plays);
      const { objects, problems } = await renderer.run(session, plays);
      for (const problem of new Map(problems.map((each) => [JSON.stringify(each), each])).values())
        session.emit({ type: 'error', ...problem });
      // Part of a set must not be piped on as if it were the whole.
      if (problems.length > 0) return EXIT.hostsFailed;
      const all = tidied(objects);
      const isShown = ({ secret }: Rendered): boolean => !secret || flags.showSecrets === true;
      for (const { object } of all.filter((each) => !isShown(each)))
        printNote(session.project.secrets.mask(`Left out ${describeObject(object)}. --show-secrets prints it.\n`));
      if (all.length === 0) printNote('No task applies a Kubernetes object on these hosts.\n');
      print(FORMATS[flags.format](all.filter(isShown).map(({ object }) => object)));
      return EXIT.ok;
    },
    // A cached fact may be stale, and a render must not write any.
    { overrides: { factCaching: 'memory' }, tags, skipTags, startAtTask, forks: 1, onEvent: renderer.listen },
  );
}
