import { arg, type Host, TaskFailure } from '../../../engine/module/index.js';

export const ignoreStateArg = arg.bool('Change the stored policy even though SELinux is off, as in a chroot.', {
  default: false,
});

/** Whether SELinux is on. Fails the task if it is off and that is not to be ignored. */
export async function requireSelinux(host: Host, ignoreState: boolean): Promise<boolean> {
  const { selinux } = await host.identity();
  if (!selinux && !ignoreState) throw new TaskFailure('SELinux is disabled on this host.');
  return selinux;
}
