import { describe, expect, test } from 'vitest';
import { checksumRead, GROUP, LSTAT, USER } from '../../engine/host/reads.js';
import { selectCollectors } from '../../modules/system/facts/subsets.js';
import { Survey } from '../../modules/system/facts/survey.js';

const reply = (stdout: string) => ({ rc: 0, stdout, stderr: '', bytes: Buffer.from(stdout) });

// No Mac runs here: these samples are written in the formats that its tools print.
describe("a Mac's answers", () => {
  test('describe a file', () => {
    const line =
      '81a4:501:20:12:8675309:16777231:1:8:4096:1700000000.500000000:1700000001.000000000:1700000002.000000000:0:ann:staff';
    const [stat, missing] = LSTAT.parse(reply(`yn\n${line}\n`), ['a', 'b'])!;
    expect(stat).toMatchObject({
      type: 'file',
      mode: 0o644,
      owner: 'ann',
      group: 'staff',
      size: 12,
      atime: 1700000000.5,
    });
    expect(missing).toBeUndefined();
    expect(checksumRead('md5').parse(reply(`y\n${'a'.repeat(32)}\n`), ['a'])).toEqual(['a'.repeat(32)]);
  });

  test('describe accounts', () => {
    const ann =
      'name: ann\npassword: ********\nuid: 501\ngid: 20\ndir: /Users/ann\nshell: /bin/zsh\ngecos: Ann Lee\n\n';
    expect(USER.parse(reply(ann), ['ann', 'nobody2'])).toEqual([
      { name: 'ann', uid: 501, gid: 20, comment: 'Ann Lee', home: '/Users/ann', shell: '/bin/zsh' },
      undefined,
    ]);
    const groups = 'name: admin\npassword: *\ngid: 80\nusers: root ann \n\nname: nogroup\npassword: *\ngid: -1\n\n';
    expect(GROUP.parse(reply(groups), ['80', 'nogroup'])).toMatchObject([
      { members: ['root', 'ann'] },
      { members: [] },
    ]);
  });

  test('give the core facts', () => {
    const sections = {
      paths: '/opt/homebrew/bin/brew\n',
      uname: 'studio.local\n23.4.0\nDarwin Kernel Version 23.4.0\narm64\n',
      release: '23.4.0\n14.4.1\n',
      date: '1700000000 2023 11 14 22 13 20 2 46 +0000 UTC N\n',
      account: 'ann:********:501:20::0:0:Ann Lee:/Users/ann:/bin/zsh\n',
      sysctl: 'hw.model: Mac14,2\nhw.memsize: 17179869184\nhw.physicalcpu: 8\nhw.logicalcpu: 8\n',
    };
    const output = Object.entries(sections).map(([name, text]) => `\n==> ${name} <==\n${text}`);
    const account = { user: 'ann', uid: 501, gid: 20, home: '/Users/ann', cwd: '/', umask: 0o22 };
    const found = new Survey(output.join(''), { ...account, system: 'Darwin', userland: 'bsd', selinux: false });
    const gathering = { known: {}, factPath: '/etc/ansible/facts.d', warn() {} };
    for (const collector of selectCollectors(['all']))
      Object.assign(gathering.known, collector.facts(found, gathering));
    expect(gathering.known).toMatchObject({
      distribution: 'MacOSX',
      distribution_major_version: '14',
      os_family: 'Darwin',
      architecture: 'arm64',
      hostname: 'studio',
      pkg_mgr: 'homebrew',
      service_mgr: 'launchd',
      user_shell: '/bin/zsh',
      memtotal_mb: 16384,
      date_time: { iso8601_micro: '2023-11-14T22:13:20.000000Z' },
    });
  });
});
