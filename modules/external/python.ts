import {
  type Host,
  type ModuleDefinition,
  type Output,
  type Plan,
  type Task,
  TaskFailure,
  toDict,
} from '../../engine/module/index.js';
import type { ModuleFile } from '../../engine/module/installed.js';
import type { Extensions } from '../../engine/plugins/extensions.js';
import type { AnsibleCore } from '../../engine/python/ansible-core.js';
import { type Payload, payloadOf, RUNNER } from '../../engine/python/payload.js';
import { dumpJson } from '../../engine/values/json.js';
import { detached } from '../../engine/module/jobs/detached.js';
import { hostShell, hostVariable } from '../../engine/module/scratch.js';
import { internalArgs } from '../../engine/module/jobs/reply.js';
import { fileModule } from './file-module.js';
import { FOLDER_GONE, IN_FOLDER, interpreterOf, Site, siteOf } from './site.js';

const THEN_REMOVE = `folder=$1; shift; trap 'rm -rf "$folder"' EXIT; trap 'exit 143' HUP INT TERM; "$@"`;

interface Call {
  readonly importName: string;
  readonly payload: Payload;
  readonly stdin: string;
}

async function runOnHost({ importName, payload, stdin }: Call, host: Host, task: Task, lost?: Site): Promise<Output> {
  const python = await interpreterOf(host, task);
  const site = await siteOf(host, task, lost);
  if (await site.supply(host, python, payload, task)) {
    const output = await host.run({
      script: IN_FOLDER,
      args: [site.folder, ...python, `${site.folder}/${RUNNER}`, importName],
      stdin,
    });
    if (output.rc !== FOLDER_GONE || (await host.stat(site.folder))) return output;
  }
  if (lost) throw new TaskFailure(`The folder ${site.folder} was removed before the module could run.`);
  return runOnHost({ importName, payload, stdin }, host, task, site);
}

/** A job may outlive the run, so it has a folder of its own. */
function detachFrom({ importName, payload, stdin }: Call, host: Host, task: Task): Plan['detach'] {
  return async (limit) => {
    const python = await interpreterOf(host, task);
    const site = await Site.make(host, task);
    await site.supply(host, python, payload, task);
    const args = [site.folder, ...python, `${site.folder}/${RUNNER}`, importName];
    const job = await detached(host, task, { script: THEN_REMOVE, args, stdin }, { isModule: true })(limit);
    site.outliveRun(task);
    return job;
  };
}

/** A module that imports from ansible-core, run with the host's Python. */
export function pythonModule(
  { name, path, importName }: ModuleFile,
  source: string,
  core: AnsibleCore,
  extensions: Extensions,
): ModuleDefinition {
  return fileModule(name, path, async (host, task) => {
    // A role that is loaded later may bring more `module_utils`.
    const payload = task.shared(`python payload ${extensions.folders.length} ${path}`, () =>
      payloadOf(importName, source, core, extensions),
    );
    const { settings } = task.templates.services;
    const surroundings = toDict({
      _ansible_version: core.version,
      _ansible_remote_tmp: (await hostVariable(task, 'ansible_remote_tmp')) ?? settings.remoteTmp,
      _ansible_shell_executable: await hostShell(task),
      _ansible_keep_remote_files: false,
    });
    const args = new Map([...task.otherArgs, ...internalArgs(name, task), ...surroundings]);
    const call = { importName, payload, stdin: dumpJson(toDict({ ANSIBLE_MODULE_ARGS: args })) };
    return { run: () => runOnHost(call, host, task), detach: detachFrom(call, host, task) };
  });
}
