import { type Host, type Result, type Task, TaskFailure } from '../../../engine/module/index.js';
import { scratchRoot, withScratch } from '../../../engine/module/scratch.js';
import { aptGet } from './apt-get.js';
import type { AptArgs } from './args.js';
import { installedVersion, isAtLeast, readStatus } from './status.js';

// apt-get takes a file only by a path that ends in .deb.
const LINK = 'case $1 in /*) ln -s "$1" "$2";; *) ln -s "$PWD/$1" "$2";; esac';

async function isNeeded(source: string, file: string, args: AptArgs, host: Host): Promise<boolean> {
  if (source.includes('://')) {
    const { download } = await import('../../../engine/module/http/client.js');
    await download(host, { url: source, saveTo: file });
  } else await host.run({ script: LINK, args: [source, file] });
  const { rc, stdout, stderr } = await host.run([
    'dpkg-deb',
    '-W',
    '--showformat=${Package}:${Architecture} ${Version}',
    file,
  ]);
  if (rc !== 0) throw new TaskFailure(`Unable to install package: ${stderr.trim().replaceAll(file, source)}`);
  const [name = '', version = ''] = stdout.split(' ');
  const installed = installedVersion((await readStatus(host, [name])).get(name));
  if (installed === version) return false;
  if (!args.force && !args.allow_downgrade && (await isAtLeast(host, installed, version))) {
    throw new TaskFailure('A later version is already installed');
  }
  return true;
}

export async function installDebs(sources: readonly string[], args: AptArgs, host: Host, task: Task): Promise<Result> {
  return withScratch(host, await scratchRoot(host, task), async (folder) => {
    const files: string[] = [];
    for (const [index, source] of sources.entries()) {
      const file = `${folder}/${index}.deb`;
      if (await isNeeded(source, file, args, host)) files.push(file);
    }
    if (files.length === 0) return { changed: false, stdout: '', stderr: '', diff: '' };
    return aptGet(['install', ...files], { ...args, install_recommends: args.install_recommends ?? false }, host, task);
  });
}
