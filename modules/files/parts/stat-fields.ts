import { arg, type FileStat, Float, type Result } from '../../../engine/module/index.js';

export const checksumAlgorithmArg = arg.choice(
  ['md5', 'sha1', 'sha224', 'sha256', 'sha384', 'sha512'],
  'The kind of checksum.',
  { default: 'sha1', aliases: ['checksum', 'checksum_algo'] },
);

/** The fields that `stat` and `find` both report. */
export function statFields(path: string, stat: FileStat): Result {
  const { type, mode } = stat;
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
    rusr: (mode & 0o400) !== 0,
    wusr: (mode & 0o200) !== 0,
    xusr: (mode & 0o100) !== 0,
    rgrp: (mode & 0o40) !== 0,
    wgrp: (mode & 0o20) !== 0,
    xgrp: (mode & 0o10) !== 0,
    roth: (mode & 0o4) !== 0,
    woth: (mode & 0o2) !== 0,
    xoth: (mode & 0o1) !== 0,
    isuid: (mode & 0o4000) !== 0,
    isgid: (mode & 0o2000) !== 0,
    pw_name: stat.owner,
    gr_name: stat.group,
  };
}
