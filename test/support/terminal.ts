import { join } from 'node:path';
import { vi } from 'vitest';
import { quoteWord } from '../../engine/values/words.js';
import { execute, inFolder, PLAY } from './play.js';

export interface Terminal {
  folder: string;
  /** Waits until the screen shows `text`, and gives all that it shows, with colour codes if asked. */
  seen: (text: string | RegExp, options?: { colours?: boolean }) => Promise<string>;
  press: (...keys: string[]) => Promise<unknown>;
}

/** Runs play in a real 80-column terminal. When it ends, the terminal shows `exit CODE` and its own echo setting. */
export function inTerminal(
  files: Record<string, string>,
  args: string[],
  use: (terminal: Terminal) => Promise<void>,
  env = '',
) {
  return inFolder(files, async (folder) => {
    const tmux = (...words: string[]) =>
      execute(['tmux', '-u', '-f', '/dev/null', '-S', join(folder, 'tmux'), ...words]);
    const command = `trap : INT; env -u NO_COLOR ${env} ${[...PLAY, ...args].map(quoteWord).join(' ')}; echo "exit $? $(stty -a | grep -ow -- '-\\?echo')"; sleep 60`;
    await tmux('new-session', '-d', '-x', '80', '-y', '50', '-c', folder, 'sh', '-c', command);
    const seen: Terminal['seen'] = (text, { colours = false } = {}) => {
      const look = async () => {
        const { stdout } = await tmux('capture-pane', colours ? '-pe' : '-p');
        if (!stdout.match(text)) throw new Error(`The terminal never showed ${text}:\n${stdout}`);
        return stdout.trimEnd();
      };
      return vi.waitFor(look, { timeout: 30_000, interval: 50 });
    };
    try {
      await use({ folder, seen, press: (...keys) => tmux('send-keys', ...keys) });
    } finally {
      await tmux('kill-server');
    }
  });
}
