import { join } from 'node:path';
import { expect, test } from 'vitest';
import { LAB, lacks } from '../../support/needs.js';
import { execute, inFolder, PLAY } from '../../support/play.js';
import { playOf } from '../../support/run.js';

const NAMES = Array.from({ length: 12 }, (_, index) => `f${index}`);
const FILES = {
  ...playOf(`
    - copy: {src: new/, dest: sent}
    - copy: {src: new/, dest: copied, remote_src: true}
    - lineinfile: {path: edited/f3, line: new}`),
  ...Object.fromEntries(
    ['new', 'sent', 'copied', 'edited'].flatMap((folder) => NAMES.map((name) => [`${folder}/${name}`, `${folder}\n`])),
  ),
};

const ACL_TOOLS_FOR_BUSYBOX = `for tool in $(command -v getfacl) $(command -v setfacl); do
  cp "$tool" "$BUSYBOX/root/bin"
  for library in $(ldd "$tool" | grep -o '/[^ ]*'); do install -D "$library" "$BUSYBOX/root$library"; done
done`;

test.skipIf(lacks('throwaway', 'setfacl', 'busybox', 'sshd')).each([
  ['GNU', '"$@" -i h1, -c local'],
  ['BusyBox', `${ACL_TOOLS_FOR_BUSYBOX}; "$@" -i "$BUSYBOX/hosts"`],
])('a replaced file keeps its ACL, also in a large tree, with %s tools', (_, run) =>
  inFolder(FILES, async (cwd) => {
    const script = `set -e; setfacl -m u:daemon:r */f3; ${run} >&2; getfacl -s */* | grep -e file -e daemon; tail -qn1 */f3 */f4`;
    const lab = [join(LAB, 'throwaway'), '--keep', cwd, join(LAB, 'with-busybox-host')];
    const { stdout, output } = await execute([...lab, 'sh', '-c', script, 'sh', ...PLAY, 'run', 'site.yml'], { cwd });
    const kept = ['copied', 'edited', 'new', 'sent'].map((folder) => `# file: ${folder}/f3\nuser:daemon:r--\n`);
    expect(stdout, output).toBe(`${kept.join('')}${'new\n'.repeat(5)}edited\nnew\nnew\n`);
  }),
);
