import { execFileSync, spawnSync } from 'node:child_process';
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { userInfo } from 'node:os';
import { join } from 'node:path';
import { quoteWord } from '../values/words.js';
import { findPrograms } from './programs.js';
import { freePort, type Servers } from './servers.js';

const OPENSSH = {
  name: 'openssh',
  programs: ['sshd', 'ssh-keygen'] as const,
  condaPackages: process.platform === 'linux' ? ['openssh', 'nss_wrapper'] : ['openssh'],
  folders: ['/usr/sbin', '/usr/local/sbin', '/usr/bin'],
  otherwise: "install your system's OpenSSH server (on Debian, openssh-server)",
};

function configOf(folder: string, port: number, home: string): string {
  return `ListenAddress 127.0.0.1:${port}
HostKey "${join(folder, 'host_key')}"
AuthorizedKeysFile "${join(folder, 'key.pub').replaceAll('%', '%%')}"
AuthenticationMethods publickey
StrictModes no
PermitUserRC no
PidFile none
MaxStartups 1000
SetEnv "HOME=${home}"
Subsystem sftp internal-sftp
`;
}

/**
 * Only when it runs as root, sshd wants an account and an empty folder to drop its privileges into. The account is
 * made up for sshd's eyes alone, where nss_wrapper is at hand. Gives the environment that sshd needs.
 */
function meetRootNeeds(sshd: string, config: string, folder: string): NodeJS.ProcessEnv {
  const env: NodeJS.ProcessEnv = {};
  const complaint = (): string => spawnSync(sshd, ['-t', '-f', config], { env, encoding: 'utf8' }).stderr ?? '';
  const account = /Privilege separation user (\S+) does not exist/.exec(complaint())?.[1];
  const wrapper = join(sshd, '../../lib/libnss_wrapper.so');
  if (account && existsSync(wrapper)) {
    const passwd = join(folder, 'passwd');
    writeFileSync(passwd, `${account}:x:65534:65534::/:/bin/false\n${readFileSync('/etc/passwd', 'utf8')}`);
    Object.assign(env, { LD_PRELOAD: wrapper, NSS_WRAPPER_PASSWD: passwd, NSS_WRAPPER_GROUP: '/etc/group' });
  }
  const empty = /Missing privilege separation directory: (.*\S)/.exec(complaint())?.[1];
  if (empty) mkdirSync(empty, { recursive: true, mode: 0o755 });
  return env;
}

/** Starts an sshd that lets the current user in with a new key. Gives the variables that lead to it. */
export async function startSshServer(
  servers: Servers,
  home: string,
  note: (text: string) => void,
): Promise<Record<string, string>> {
  const { folder } = servers;
  const programs = await findPrograms(OPENSSH, note);
  const [key, hostKey, config, knownHosts] = ['key', 'host_key', 'sshd_config', 'known_hosts'].map((name) =>
    join(folder, name),
  ) as [string, string, string, string];
  for (const path of [key, hostKey])
    execFileSync(programs['ssh-keygen'], ['-q', '-t', 'ed25519', '-N', '', '-f', path]);
  const port = await freePort();
  writeFileSync(config, configOf(folder, port, home));
  writeFileSync(knownHosts, `[127.0.0.1]:${port} ${readFileSync(`${hostKey}.pub`, 'utf8')}`);
  await servers.start(programs.sshd, ['-D', '-e', '-f', config], {
    env: meetRootNeeds(programs.sshd, config, folder),
    isReady: (log) => log.includes('Server listening'),
  });
  const clientConfig = join(folder, 'ssh_config');
  writeFileSync(clientConfig, `UserKnownHostsFile "${knownHosts}"\nIdentityFile "${key}"\nIdentitiesOnly yes\n`);
  note(`SSH server on 127.0.0.1:${port}`);
  return {
    PLAY_LAB_SSH_PORT: String(port),
    PLAY_LAB_SSH_USER: userInfo().username,
    PLAY_LAB_SSH_KEY: key,
    PLAY_LAB_SSH_CONFIG: clientConfig,
    PLAY_LAB_KNOWN_HOSTS: knownHosts,
    ANSIBLE_SSH_COMMON_ARGS: `-F ${quoteWord(clientConfig)}`,
  };
}
