import { posix } from 'node:path';
import { followLink, ifUnreadable, operand, readLabel } from '../../engine/module/files/index.js';
import { arg, defineModule, type Result, TaskFailure } from '../../engine/module/index.js';
import { checksumAlgorithmArg, statFields } from './parts/stat-fields.js';

/** Prints the user's rights, the MIME type and the flags, with a NUL after each. */
const DETAILS = `
if [ ! -e "$1" ]; then
  while [ "\${1%/*}" != "$1" ] && [ ! -e "$1" ]; do set -- "\${1%/*}"; done
  [ -e "$1" ] && [ ! -d "$1" ] && printf blocked
  exit
fi
[ -r "$1" ] && printf r; [ -w "$1" ] && printf w; [ -x "$1" ] && printf x
printf '\\0'; [ -z "$2" ] || file --brief --mime-type --mime-encoding "$1"
printf '\\0'; [ -z "$3" ] || lsattr -vd "$1"`;

// prettier-ignore
const FLAG_NAMES: Readonly<Record<string, string>> = {
  A: 'noatime', a: 'append', c: 'compressed', C: 'nocow', d: 'nodump', D: 'dirsync', e: 'extents', E: 'encrypted',
  h: 'blocksize', i: 'immutable', I: 'indexed', j: 'journalled', N: 'inline', s: 'zero', S: 'synchronous',
  t: 'notail', T: 'blockroot', u: 'undelete', X: 'compressedraw', Z: 'compresseddirty',
};

function mimeFields(output: string): Result {
  const [, mimetype = 'unknown', charset = 'unknown'] = /^(\S+); charset=(\S+)/.exec(output) ?? [];
  return { mimetype, charset };
}

function flagFields(output: string): Result {
  const [, version = null, shown = ''] = /^\s*(\d+)\s+(\S+)/.exec(output) ?? [];
  const flags = shown.replaceAll('-', '');
  return { version, attributes: [...flags].flatMap((flag) => FLAG_NAMES[flag] ?? []), attr_flags: flags };
}

export default defineModule({
  name: 'ansible.builtin.stat',
  summary: 'Report what is at a path.',
  args: {
    path: arg.path('The path to look at.', { required: true, aliases: ['dest', 'name'] }),
    follow: arg.bool('Describe what a link points to.', { default: false }),
    get_checksum: arg.bool('Report a checksum of a regular file.', { default: true }),
    checksum_algorithm: checksumAlgorithmArg,
    get_mime: arg.bool('Report the MIME type, if the host has `file`.', {
      default: true,
      aliases: ['mime', 'mime_type', 'mime-type'],
    }),
    get_attributes: arg.bool('Report chattr flags.', { default: true, aliases: ['attr', 'attributes'] }),
    get_selinux_context: arg.bool('Report the SELinux label.', { default: false }),
  },
  examples: [{ path: '/etc/fstab', get_checksum: false }],
  async plan({ path, follow, get_checksum, checksum_algorithm, get_mime, get_attributes, get_selinux_context }, host) {
    const { selinux } = await host.identity();
    const [stat, link, checksum, details, label] = await Promise.all([
      host.stat(path, { follow }).catch(ifUnreadable((reason) => reason)),
      follow ? undefined : followLink(host, path).catch(ifUnreadable((reason) => reason)),
      // A file that may not be read has no checksum.
      get_checksum ? host.checksum(path, checksum_algorithm).catch(() => undefined) : undefined,
      host.run({ script: DETAILS, args: [operand(path), get_mime ? 'yes' : '', get_attributes ? 'yes' : ''] }),
      get_selinux_context && selinux ? readLabel(host, path, follow) : undefined,
    ]);
    if (!stat && details.stdout === 'blocked') {
      throw new TaskFailure('Not a directory', {}, { hint: `A part of ${posix.dirname(path)} is a file.` });
    }
    if (!stat) return { result: { stat: { exists: false } } };
    const [rights = '', mime = '', flags = ''] = details.stdout.split('\0');
    const fields = {
      exists: true,
      ...statFields(path, stat),
      blocks: stat.blocks,
      block_size: stat.blockSize,
      device_type: stat.specialDevice,
      readable: rights.includes('r'),
      writeable: rights.includes('w'),
      executable: rights.includes('x'),
      lnk_source: link?.real,
      lnk_target: link?.text,
      checksum: stat.type === 'file' ? checksum : undefined,
      ...(get_mime && mimeFields(mime)),
      ...(get_attributes && flagFields(flags)),
      selinux_context: get_selinux_context
        ? (label?.match(/^(.*?):(.*?):([^:]*):?(.+)?/)?.slice(1) ?? [null, null, null])
        : undefined,
    };
    return { result: { stat: fields } };
  },
});
