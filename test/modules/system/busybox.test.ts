import { describe, expect, test } from 'vitest';
import { lacks } from '../../support/needs.js';
import { changes, runTasks } from './support.js';

const BOX = { lab: ['throwaway', 'with-busybox-host'], argv: ['site.yml', '-i', '/run/busybox/hosts'] };

/** Debian builds BusyBox without its account commands, so this script stands in for the four of them. */
const ACCOUNTS = `#!/bin/sh
program=\${0##*/} id=900 group=root comment=
while getopts DSHu:G:g:h:s:k:-: option; do
  case $program$option in adduseru | addgroupg) id=$OPTARG ;; adduserG) group=$OPTARG ;; adduserg) comment=$OPTARG ;; esac
done
shift $((OPTIND - 1))
case $program$# in
  adduser1)
    echo "$1:x:$id:$(grep "^$group:" /etc/group | cut -d: -f3):$comment:/home/$1:/bin/sh" >> /etc/passwd
    echo "$1:!:1:0:99999:7:::" >> /etc/shadow; mkdir "/home/$1" ;;
  deluser1) sed -i "/^$1:/d" /etc/passwd /etc/shadow; rmdir "/home/$1" ;;
  addgroup1) echo "$1:x:$id:" >> /etc/group ;;
  delgroup1) sed -i "/^$1:/d" /etc/group ;;
  addgroup2) sed -i "/^$2:/s/$/$1/" /etc/group ;;
  delgroup2) sed -i "/^$2:/s/$1$//" /etc/group ;;
esac
`;

describe.skipIf(lacks('throwaway', 'busybox', 'sshd'))('on a host that has only BusyBox', () => {
  test('facts', async () => {
    const { results } = await runTasks([{ setup: {} }], {
      ...BOX,
      before: `echo 3.21.3 > $BUSYBOX/root/etc/alpine-release; hostname box.test
        mkdir $BUSYBOX/root/sys; mount --bind /sys $BUSYBOX/root/sys
        ip addr add 192.0.2.9/24 dev lo; ip route add default via 192.0.2.1 dev lo`,
    });
    const facts = results[0].ansible_facts;
    expect(facts).toMatchObject({
      ansible_distribution: 'Alpine',
      ansible_distribution_version: '3.21.3',
      ansible_hostname: 'box',
      ansible_domain: 'test',
      ansible_user_id: 'root',
      ansible_user_shell: '/bin/sh',
      ansible_lo: { mtu: 65536, ipv4: { address: '127.0.0.1', netmask: '255.0.0.0' } },
      ansible_all_ipv4_addresses: ['192.0.2.9'],
      ansible_default_ipv4: { interface: 'lo', address: '192.0.2.9' },
      ansible_env: { USER: 'box' },
    });
    expect(facts.ansible_date_time.iso8601_micro).toMatch(/^\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d\.\d{6}Z$/);
    expect(facts.ansible_memtotal_mb).toBeGreaterThan(0);
    expect(facts.ansible_processor_vcpus).toBeGreaterThan(0);
    expect(facts).not.toHaveProperty('ansible_python');
  });

  test('users and groups', async () => {
    const first = { name: 'ann', uid: 2100, group: 'team', groups: ['bin'], comment: "Ann O'Hara", password: '$6$a$b' };
    const second = { name: 'ann', groups: ['daemon'], shell: '/bin/ash', password_lock: true, expires: 864000 };
    const { results, files } = await runTasks(
      [
        { group: { name: 'team', gid: 2000 } },
        { group: { name: 'team', gid: 2001 } },
        { group: { name: 'team', gid: 2001 } },
        { user: first },
        { user: first },
        { user: second },
        { user: second },
        { user: { name: 'ann', home: '/home/moved', move_home: true } },
        { user: { name: 'bob', system: true } },
        { user: { name: 'bob', state: 'absent', remove: true } },
        { group: { name: 'gone', system: true } },
        { group: { name: 'gone', state: 'absent' } },
        { user: { name: 'cy', umask: '077' } },
      ],
      {
        ...BOX,
        files: { accounts: ACCOUNTS },
        before: `install -m 600 /dev/null $BUSYBOX/root/etc/shadow
          for name in adduser deluser addgroup delgroup; do install accounts $BUSYBOX/root/bin/$name; done`,
        after: `(cd $BUSYBOX/root; grep -h -e ann -e bob -e gone etc/passwd etc/group; cut -d: -f1,2,8 etc/shadow
          ls home; stat -c %a etc/shadow) > state`,
      },
    );
    const refusal = "'umask' can not be used with BusyBox";
    expect(changes(results)).toEqual([
      true,
      true,
      false,
      true,
      false,
      true,
      false,
      true,
      true,
      true,
      true,
      true,
      refusal,
    ]);
    expect(files.state!.trim().split('\n')).toEqual([
      "ann:x:2100:2001:Ann O'Hara:/home/moved:/bin/ash",
      'daemon:x:1:ann',
      'ann:!$6$a$b:10',
      'moved',
      '600',
    ]);
  });
});
