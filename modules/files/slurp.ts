import { arg, defineModule, TaskFailure, Unreachable } from '../../engine/module/index.js';

/** Its base64 form has to fit in one string, several times over. */
const MOST_BYTES = 256 << 20;

export default defineModule({
  name: 'ansible.builtin.slurp',
  summary: "Read a host's file, as base64.",
  notes: ['A file over 256 MiB is refused; use fetch.'],
  args: { src: arg.path('The file to read.', { required: true, aliases: ['path'] }) },
  examples: [{ src: '/etc/machine-id' }],
  async plan({ src }, host) {
    const script = `[ -d "$1" ] && exit 3; [ -e "$1" ] || exit 4; head -c ${MOST_BYTES + 1} <"$1"`;
    const { rc, bytes } = await host.run({ script, args: [src] });
    if (rc === 3) throw new TaskFailure(`Source is a directory and must be a file: ${src}`);
    // Only `stat` tells a missing file from one in a folder that may not be entered.
    const denied = (error: unknown): boolean => {
      if (error instanceof Unreachable) throw error;
      return true;
    };
    if (rc === 4 && !(await host.stat(src, { follow: true }).catch(denied)))
      throw new TaskFailure(`File not found: ${src}`);
    if (rc !== 0) throw new TaskFailure(`File is not readable: ${src}`);
    if (bytes.length > MOST_BYTES) throw new TaskFailure(`${src} is too large to slurp.`, {}, { hint: 'Use fetch.' });
    return { result: { content: bytes.toString('base64'), source: src, encoding: 'base64' } };
  },
});
