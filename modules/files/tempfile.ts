import { randomBytes } from 'node:crypto';
import { posix } from 'node:path';
import { fileKeys, within } from '../../engine/module/files/index.js';
import { arg, defineModule, TaskFailure } from '../../engine/module/index.js';
import { noCheckMode } from '../../engine/module/programs.js';

/** Not mktemp: only GNU's takes a suffix. */
const MAKE = `
folder=\${1:-\${TMPDIR:-/tmp}}
case $folder in /*) ;; *) folder=$PWD/$folder;; esac
[ -d "$folder" ] || exec ls -d "$folder/"
path=\${folder%/}/$2
umask 077; set -C
if [ "$3" = directory ]; then mkdir "$path"; else true >"$path"; fi && printf %s "$path"`;

export default defineModule({
  name: 'ansible.builtin.tempfile',
  summary: 'Make a private temporary file or folder.',
  notes: ["An empty `path` means the system's folder. In Ansible it means the working folder."],
  args: {
    state: arg.choice(['file', 'directory'], 'What to make.', { default: 'file' }),
    path: arg.path("The folder to make it in. The default is the system's."),
    prefix: arg.str('The start of its name.', { default: 'ansible.' }),
    suffix: arg.str('The end of its name.', { default: '' }),
  },
  examples: [{ state: 'directory', suffix: '.build' }],
  plan: ({ state, path = '', prefix, suffix }, host) => ({
    predicted: noCheckMode('tempfile'),
    async apply() {
      const name = prefix + randomBytes(4).toString('hex') + suffix;
      const likely = within(path.startsWith('/') ? path : '/tmp', name);
      const [{ rc, stdout, stderr }, early] = await Promise.all([
        host.run({ script: MAKE, args: [path, name, state] }),
        host.stat(likely).catch(() => undefined),
      ]);
      if (rc !== 0) throw new TaskFailure(`Could not make a temporary ${state}: ${stderr.trim()}`);
      return {
        changed: true,
        path: posix.normalize(stdout),
        ...fileKeys({ stat: stdout === likely ? early : await host.stat(stdout) }),
      };
    },
  }),
});
