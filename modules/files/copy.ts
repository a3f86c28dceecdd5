import { basename } from 'node:path';
import { fileArgs, writeArgs } from '../../engine/module/files/index.js';
import { arg, defineModule, isDict, TaskFailure, type Value } from '../../engine/module/index.js';
import { toBytes } from '../../engine/values/bytes.js';
import { dumpJson } from '../../engine/values/json.js';
import { toText } from '../../engine/values/python.js';
import { destinationArgs, planCopy } from './parts/copy-file.js';
import { bytesSource, fileSource, findSource } from '../../engine/module/files/source.js';

function contentBytes(content: Value): Buffer {
  return toBytes(isDict(content) || Array.isArray(content) ? dumpJson(content) : toText(content));
}

export default defineModule({
  name: 'ansible.builtin.copy',
  summary: 'Put text, a file or a folder on the host.',
  notes: [
    '`mode: preserve` gives a copy the mode of its source.',
    'With `remote_src`, a file that replaces another takes the mode of its source and belongs to the remote user. For a folder, `owner` and `group` go on all that the destination holds. Both are as in Ansible.',
    'A file that fails `validate`, or cannot be given its owner, leaves the destination as it was, even a link.',
    'As in Ansible, a new file from the controller takes the default ACL of its folder only if that is on another file system than the home folder.',
    'A folder copied with `remote_src` arrives whole. Ansible leaves out links at its top, and files whose size and time match.',
    '`content` is refused if `dest` is a link to a folder. Ansible replaces the link.',
    '`md5sum` is null for a file over 1 MB that comes from the controller.',
    'On a host without GNU tools, a replaced file keeps its ACL only if `getfacl` and `setfacl` are there.',
  ],
  args: {
    src: arg.str('The file or folder to copy. A folder with a last slash stands for what it holds.'),
    content: arg.raw('Text to write, in place of src. A list or a mapping is written as JSON.'),
    remote_src: arg.bool('src is on the host.', { default: false }),
    decrypt: arg.bool('Decrypt a vaulted src.', { default: true }),
    local_follow: arg.bool('In a folder, copy what links point to. The default is true, unless remote_src is.'),
    ...destinationArgs,
    ...writeArgs,
    ...fileArgs,
  },
  examples: [
    { src: 'motd', dest: '/etc/motd', mode: '0644' },
    { content: 'deploy ALL=(ALL) ALL\n', dest: '/etc/sudoers.d/deploy', validate: 'visudo -cf %s' },
  ],
  lock: ({ dest }) => dest,
  async plan(given, host, task) {
    const { src, content, decrypt } = given;
    if (content !== undefined && content !== null) {
      if (src) throw new TaskFailure('src and content are mutually exclusive');
      // The mode is for `preserve`: Ansible puts the text in a private file first.
      return planCopy(host, task, given, bytesSource(contentBytes(content), { mode: 0o600 }));
    }
    if (!src) throw new TaskFailure('src (or content) is required');
    if (given.remote_src) {
      const { planRemoteCopy } = await import('./parts/copy-remote.js');
      return planRemoteCopy(host, task, given, await host.expandPath(src));
    }
    const { path, stat } = findSource(src, 'files', task);
    if (!stat.isDirectory())
      return planCopy(host, task, given, await fileSource(path, stat, task, { decrypt, hold: true }));
    const { planTreeCopy } = await import('./parts/copy-tree.js');
    return planTreeCopy(host, task, given, path, /(^|\/)\.?$/.test(src) ? '' : basename(path));
  },
});
