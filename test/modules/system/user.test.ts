import { describe, expect, test } from 'vitest';
import { lacks } from '../../support/needs.js';
import { changes, runTasks } from './support.js';

describe.skipIf(lacks('throwaway'))('user', () => {
  test('no password or passphrase is on a command line', async () => {
    const key = { generate_ssh_key: true, ssh_key_type: 'ed25519', ssh_key_passphrase: 'hush now' };
    const { results, files } = await runTasks(
      [{ user: { name: 'ann', password: '$6$hush$one', ...key } }, { user: { name: 'ann', password: '$6$hush$two' } }],
      {
        before: `for name in useradd usermod chpasswd chage ssh-keygen; do
            printf '#!/bin/sh\\necho "$0 $*" >> %s/calls; exec %s "$@"\\n' "$PWD" "$(command -v $name)" > /run/$name
            chmod +x /run/$name
          done; PATH=/run:$PATH`,
        after: `cut -d: -f1,2 /etc/shadow | grep ^ann: > hash
          for phrase in '' 'hush now'; do /usr/bin/ssh-keygen -y -P "$phrase" -f ~ann/.ssh/id_ed25519; done > opened`,
      },
    );
    expect(changes(results)).toEqual([true, true]);
    expect(files.calls).toMatch(/useradd[^]*chpasswd[^]*ssh-keygen/);
    expect(files.calls).not.toContain('hush');
    expect(files.hash).toBe('ann:$6$hush$two\n');
    expect(files.opened).toBe(`${results[0].ssh_public_key}\n`);
  });

  test('text cannot reach another account or be taken for a flag', async () => {
    const { results } = await runTasks([
      { user: { name: 'ann', password: 'x\nroot:y' } },
      { user: { name: '-D' } },
      { user: { name: 'a$(exit)', state: 'absent' } },
    ]);
    expect(changes(results)).toEqual([
      "'password' cannot hold a colon or a line break.",
      "'-D' cannot be the name of an account.",
      false,
    ]);
  });

  test.skipIf(lacks('luseradd'))('local accounts, with libuser', async () => {
    const account = { name: 'ann', uid: 2100, local: true, group: 'team', groups: ['adm'], password: '$6$a$b' };
    const { results, files } = await runTasks(
      [
        { group: { name: 'team', gid: 2000, local: true } },
        { user: account },
        { user: account },
        { user: { ...account, groups: ['news'], comment: 'Ann', shell: '/bin/sh' } },
      ],
      { after: 'grep -hw ann /etc/passwd /etc/group > state' },
    );
    expect(changes(results)).toEqual([true, true, false, true]);
    expect(files.state).toBe('ann:x:2100:2000:Ann:/home/ann:/bin/sh\nnews:x:9:ann\n');
  });
});
