import { arg, type FileStat, Float, type Result } from '../../../engine/module/index.js';

export const checksumAlgorithmArg = arg.choice(
  ['md5', 'sha1', 'sha224', 'sha256', 'sha384', 'sha512'],
  'The kind of checksum.',
  { default: 'sha1', aliases: ['checksum', 'checksum_algo'] },
);

/** The fields that `stat` and `find` both report. */
export function statFields(path: string, stat: FileStat): Result {
  const { type, mode } = stat;
  const permissions = ['usr', 'grp', 'oth'].flatMap((who, row) =>
    ['r', 'w', 'x'].map((right, column) => [right + who, (mode & (0o400 >> (row * 3 + column))) !== 0] as const),
  );
  return {
    path,
    mode: mode.toString(8).padStart(4, '0'),
    isdir: type === 'directory',
    ischr: type === 'character',
    isblk: type === 'block',
    isreg: type === 'file',
    isfifo: type === 'fifo',
    islnk: type === 'link',
    issock: type === 'socket',
    uid: stat.uid,
    gid: stat.gid,
    size: stat.size,
    inode: stat.inode,
    dev: stat.device,
    nlink: stat.links,
    atime: new Float(stat.atime),
    mtime: new Float(stat.mtime),
    ctime: new Float(stat.ctime),
    ...Object.fromEntries(permissions),
    isuid: (mode & 0o4000) !== 0,
    isgid: (mode & 0o2000) !== 0,
    pw_name: stat.owner,
    gr_name: stat.group,
  };
}
