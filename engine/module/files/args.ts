import type { Value } from '../../values/model.js';
import { arg } from '../arguments.js';

/** The arguments of every module that leaves a file behind. */
export const fileArgs = {
  mode: arg.raw("Permissions: octal such as '0644', or symbolic such as u=rw,g=r."),
  owner: arg.str('Name or id of the owning user.'),
  group: arg.str('Name or id of the owning group.'),
  seuser: arg.str("User part of the SELinux label; _default takes the policy's."),
  serole: arg.str("Role part of the SELinux label; _default takes the policy's."),
  setype: arg.str("Type part of the SELinux label; _default takes the policy's."),
  selevel: arg.str("Level part of the SELinux label; _default takes the policy's."),
  attributes: arg.str('Flags as chattr takes them, such as +i.', { aliases: ['attr'] }),
  unsafe_writes: arg.bool('Write in place where the file cannot be replaced, as with a bind mount.', {
    default: false,
    env: 'ANSIBLE_UNSAFE_WRITES',
  }),
};

/** The arguments of modules that replace a file's content. */
export const writeArgs = {
  backup: arg.bool('Keep the old file under a dated name.', { default: false }),
  validate: arg.str('A command that must accept the new file, named by %s, before it is put in place.'),
};

/** What `fileArgs` gives. What is not named stays as it is. */
export interface Attributes {
  readonly mode?: Value;
  readonly owner?: string;
  readonly group?: string;
  readonly seuser?: string;
  readonly serole?: string;
  readonly setype?: string;
  readonly selevel?: string;
  readonly attributes?: string;
  readonly unsafe_writes?: boolean;
}
