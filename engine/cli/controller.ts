import type { AddressInfo } from 'node:net';
import { type Command, InvalidArgumentError, Option } from 'commander';
import { customResourceDefinitions } from '../controller/crds.js';
import { type Installation, installationObjects } from '../controller/install.js';
import { print, printNote } from '../report/print.js';
import { toValue } from '../values/convert.js';
import { PlayError } from '../values/errors.js';
import { dumpYaml } from '../values/yaml-dump.js';
import { VERSION } from '../version.js';
import { between } from './numbers.js';
import { newCommand, runSubcommand } from './options.js';

interface RunFlags {
  kubeconfig?: string;
  context?: string;
  namespace?: string;
  watchNamespaces?: string[];
  healthPort?: number;
  healthOnAllAddresses?: boolean;
  leaseSeconds: number;
  renderSeconds: number;
  renderMegabytes: number;
}

function objectName(text: string): string {
  if (/^[a-z0-9]([-.a-z0-9]*[a-z0-9])?$/.test(text)) return text;
  throw new InvalidArgumentError("A name has lower-case letters, digits, '-' and '.'; put spaces between names.");
}

function objectNames(text: string, earlier: readonly string[] = []): string[] {
  return [...earlier, objectName(text)];
}

/** One line for each entry, whatever a tenant put in it. */
function log(text: string): void {
  printNote(`${new Date().toISOString()} ${text.replace(/\s*\n\s*/g, ' ')}\n`);
}

async function run(flags: RunFlags): Promise<void> {
  const [{ connect }, { Controller }, { serveHealth }] = await Promise.all([
    import('../kube/client/client.js'),
    import('../controller/controller.js'),
    import('../controller/health.js'),
  ]);
  const { transport, namespace } = await connect({ kubeconfig: flags.kubeconfig, context: flags.context });
  const limits = { seconds: flags.renderSeconds, megabytes: flags.renderMegabytes };
  const controller = new Controller(transport, { namespace, ...flags, limits, log });
  log(`play ${VERSION}. Kubernetes: ${transport.endpoint.server}, context ${transport.endpoint.context}`);
  const host = flags.healthOnAllAddresses ? undefined : '127.0.0.1';
  const health =
    flags.healthPort === undefined ? undefined : await serveHealth(flags.healthPort, host, () => controller.isReady);
  if (health) log(`Answering health checks on port ${(health.address() as AddressInfo).port}.`);
  for (const signal of ['SIGINT', 'SIGTERM']) process.once(signal, () => controller.stop());
  await controller.run().finally(() => {
    health?.close().closeAllConnections();
    transport.close();
  });
  log('Stopped.');
}

function manifests(flags: Installation & { crds?: boolean }): void {
  const objects = flags.crds ? customResourceDefinitions() : installationObjects(flags);
  print(objects.map((object) => dumpYaml(toValue(object), { flow: 'none', sortKeys: false, width: -1 })).join('---\n'));
}

async function render(): Promise<void> {
  if (!process.send) throw new PlayError("Only 'play controller run' starts this.");
  await (await import('../controller/render/serve.js')).serveRendering();
}

function scopeOption(): Option {
  return new Option('--watch-namespaces <names...>', 'serve only these namespaces').argParser(objectNames);
}

export function command(): Command {
  const parent = newCommand('controller').description("Keep a cluster's Templates and Vars applied.");
  parent
    .command('run')
    .description('run the controller until it is stopped')
    .option('--kubeconfig <file>', "in place of KUBECONFIG, ~/.kube/config or the pod's service account")
    .option('--context <name>', 'in place of the current context')
    .option('-n, --namespace <name>', "where the leader's Lease is; by default, the context's", objectName)
    .addOption(scopeOption())
    .option('--health-port <port>', 'answer /healthz and /readyz there, on 127.0.0.1', between(0, 65535))
    .option('--health-on-all-addresses', 'and not only on 127.0.0.1')
    .option('--lease-seconds <seconds>', 'how long a silent leader keeps the lead', between(1, 3600), 15)
    .option('--render-seconds <seconds>', 'the time limit for expanding one Template', between(1, 3600), 5)
    .option('--render-megabytes <count>', 'the memory limit for it', between(32, 2000), 128)
    .action(run);
  parent
    .command('manifests')
    .description('print the CRDs, RBAC and a Deployment')
    .option('--crds', 'print only the CRDs')
    .option('-n, --namespace <name>', 'where the controller runs', objectName, 'play-system')
    .option('--image <image>', 'an image built from the Containerfile', `localhost/play:${VERSION}`)
    .addOption(scopeOption())
    .option('--service-accounts <names...>', 'let it act only as service accounts of these names', objectNames)
    .action(manifests);
  parent.command('render', { hidden: true }).action(render);
  return parent;
}

export function main(argv: string[]): Promise<number> {
  return runSubcommand(command(), argv);
}
