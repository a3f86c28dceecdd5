import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { digest, fileArgs, planFile, walk, within, writeArgs } from '../../engine/module/files/index.js';
import { arg, defineModule, type Host, messageOf, type Task, TaskFailure } from '../../engine/module/index.js';
import { parseLiteral } from '../../engine/values/literal.js';
import { isFile, readLocalFile } from '../../engine/values/local-files.js';
import { compileRegex } from '../../engine/values/regex.js';
import { findSource } from '../../engine/module/files/source.js';

type NameTest = (name: string) => boolean;

async function hostFragments(host: Host, given: string, only: NameTest): Promise<Buffer[]> {
  const src = await host.expandPath(given);
  const [folder, { names, errors }] = await Promise.all([
    host.stat(src, { follow: true }),
    walk(host, src, { depth: 1, only: () => false }),
  ]);
  if (!folder) throw new TaskFailure(`Source (${src}) does not exist`);
  if (folder.type !== 'directory') throw new TaskFailure(`Source (${src}) is not a directory`);
  if (errors[0]) throw new TaskFailure(`Could not read all of ${src}: ${errors[0]}`);
  const fragments = names.filter(only).map(async (name) => {
    const path = within(src, name);
    try {
      const bytes = await host.readFile(path);
      if (!bytes && name.includes('\ufffd')) throw new TaskFailure(`The name of ${path} is not UTF-8.`);
      return bytes;
    } catch (error) {
      if (messageOf(error).endsWith('Not a regular file')) return undefined;
      throw error;
    }
  });
  return (await Promise.all(fragments)).filter((bytes) => bytes !== undefined);
}

function localFragments(task: Task, src: string, only: NameTest, decrypt: boolean): Buffer[] {
  const { path: folder, stat } = findSource(src, 'files', task);
  if (!stat.isDirectory()) throw new TaskFailure(`Source (${folder}) is not a directory`);
  const paths = readdirSync(folder)
    .filter(only)
    .sort()
    .map((name) => join(folder, name));
  const { files } = task.templates.services;
  return paths.filter(isFile).map((path) => (decrypt ? files.readBytes(path) : readLocalFile(path)));
}

function joined(fragments: readonly Buffer[], delimiter: string | undefined): Buffer {
  const unescaped = delimiter?.replace(/\\(?:x\w\w|u\w{4}|[0-7]{1,3}|.)/g, (escape) => {
    const text = parseLiteral(`'${escape}'`);
    return typeof text === 'string' ? text : escape;
  });
  const between = unescaped ? `${unescaped}\n` : '';
  return Buffer.concat(
    fragments.flatMap((bytes, at) =>
      at === fragments.length - 1 ? [bytes] : [bytes, Buffer.from(bytes.at(-1) === 0x0a ? between : `\n${between}`)],
    ),
  );
}

export default defineModule({
  name: 'ansible.builtin.assemble',
  summary: "Join a folder's files, in order of name, into one file.",
  args: {
    src: arg.str('The folder of fragments.', { required: true }),
    dest: arg.path('The file to write.', { required: true }),
    remote_src: arg.bool('src is on the host.', { default: true }),
    delimiter: arg.str('A line to put between fragments.'),
    regexp: arg.str('Take only the names that match this.'),
    ignore_hidden: arg.bool('Leave out names that start with a dot.', { default: false }),
    decrypt: arg.bool('Decrypt vaulted fragments on the controller.', { default: true }),
    ...writeArgs,
    ...fileArgs,
  },
  examples: [{ src: '/etc/haproxy/conf.d', dest: '/etc/haproxy/haproxy.cfg', validate: 'haproxy -c -f %s' }],
  lock: ({ dest }) => dest,
  async plan(given, host, task) {
    const { src, dest, remote_src, regexp = '', ignore_hidden } = given;
    const only: NameTest = (name) =>
      !(ignore_hidden && name.startsWith('.')) && compileRegex(regexp).search(name) !== undefined;
    const fragments = remote_src ? hostFragments(host, src, only) : localFragments(task, src, only, given.decrypt);
    const content = Promise.resolve(fragments).then((all) => joined(all, given.delimiter));
    const plan = await planFile(host, task, { ...given, path: dest, content });
    if (plan.target.stat?.type === 'directory')
      throw new TaskFailure(`attempted to take checksum of directory: ${dest}`);
    return {
      ...plan,
      result: { ...plan.result, src, md5sum: digest(await content, 'md5'), msg: remote_src ? 'OK' : undefined },
      report(outputs) {
        if (!given.validate || !plan.contentChanged) return {};
        const { rc, stdout, stderr } = outputs[plan.backupFile ? 1 : 0]!;
        return { validation: { rc, stdout, stderr } };
      },
    };
  },
});
