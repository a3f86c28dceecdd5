import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { chmodSync, cpSync, existsSync, readdirSync, symlinkSync } from 'node:fs';
import { connect } from 'node:net';
import { join } from 'node:path';
import { describe, expect, it, vi } from 'vitest';
import { LAB, lacks } from '../support/needs.js';
import { execute, inFolder, PLAY, play, ROOT } from '../support/play.js';

const LOG_IN = 'ssh -F "$PLAY_LAB_SSH_CONFIG" -p "$PLAY_LAB_SSH_PORT" 127.0.0.1 id -un';

describe.skipIf(lacks('sshd', 'ssh')).concurrent('play lab', () => {
  it("gives the command's exit code, and leads it to no cluster of the user's", () =>
    inFolder({}, async (home) => {
      const env = { HOME: home, TMPDIR: home, KUBECONFIG: '/mine', K8S_AUTH_HOST: 'mine' };
      const script = `${LOG_IN} >&2 && cat "$KUBECONFIG" && echo "[$K8S_AUTH_HOST]" && exit 7`;
      const { code, stdout } = await play(['lab', '--no-cluster', '--', 'sh', '-c', script], { env });
      expect([code, stdout]).toEqual([7, 'apiVersion: v1\nkind: Config\n[]\n']);
      expect(readdirSync(home)).toEqual([]);
    }));

  it.each(['SIGINT', 'SIGKILL'] as const)('leaves nothing behind after %s', async (signal) => {
    const script = 'echo "$PLAY_LAB_SSH_PORT $PLAY_LAB_DIR"; exec cat';
    const lab = spawn(PLAY[0]!, [PLAY[1]!, 'lab', '--no-cluster', '--', 'sh', '-c', script]);
    const [port, folder] = String(await once(lab.stdout, 'data'))
      .trim()
      .split(' ');
    lab.kill(signal);
    await vi.waitFor(async () => {
      expect(existsSync(folder!)).toBe(false);
      await expect(once(connect(Number(port), '127.0.0.1').end(), 'connect')).rejects.toThrow('ECONNREFUSED');
    }, 20_000);
    lab.stdin.end();
  });

  it('says what to install, and can run the host half of the example without it', () =>
    inFolder({ 'bin/.keep': '' }, async (home) => {
      for (const program of ['rm', 'chmod']) symlinkSync(`/bin/${program}`, join(home, 'bin', program));
      const env = { HOME: home, XDG_CACHE_HOME: home, PATH: join(home, 'bin'), KUBEBUILDER_ASSETS: '' };
      const example = ['--', 'play', 'run', 'playbooks/site.yml', '-i', 'inventory'];
      const refused = await play(['lab', ...example], { env, cwd: ROOT });
      expect([refused.code, refused.stdout]).toEqual([1, '']);
      expect(refused.stderr).toMatch(/needs etcd, kube-apiserver[^]*Install micromamba/);
      const halved = await play(['lab', '--cluster-optional', ...example], { env, cwd: ROOT });
      expect(halved.code, halved.output).toBe(0);
      expect(halved.stdout).toMatch(/NOT deployed[^]*edge2 +: ok=6 +changed=4/);
    }));

  it.skipIf(lacks('throwaway', 'etcd', 'kube-apiserver', 'kubectl'))('needs no root', () =>
    inFolder({}, async (folder) => {
      // A new user can reach neither this checkout nor the tools in root's cache.
      cpSync(join(ROOT, 'dist'), join(folder, 'dist'), { recursive: true });
      cpSync(join(ROOT, 'package.json'), join(folder, 'package.json'));
      chmodSync(folder, 0o755);
      const script = `useradd -m tester && chmod o+x "$HOME" && cd "$1" && HOME=/home/tester \
        setpriv --reuid tester --regid tester --clear-groups "$2" dist/play.js lab -- sh -c "$3"`;
      const inside = `${LOG_IN} && kubectl get namespace default -o name`;
      const ran = await execute([
        join(LAB, 'throwaway'),
        '--keep',
        folder,
        'sh',
        '-c',
        script,
        'sh',
        folder,
        PLAY[0]!,
        inside,
      ]);
      expect(ran.stdout, ran.output).toBe('tester\nnamespace/default\n');
    }),
  );
});
