import { arg, defineModule, TaskFailure } from '../../engine/module/index.js';
import { lines } from '../../engine/module/programs.js';
import { admin, printedBy } from './parts/admin.js';
import { ignoreStateArg, requireSelinux } from './selinux/policy.js';
import { when, words } from './parts/text.js';

export default defineModule({
  name: 'community.general.seport',
  summary: 'Give network ports an SELinux type.',
  notes: ['It needs `semanage` on the host.', 'Tested with a script in place of `semanage`.'],
  args: {
    ports: arg.list(arg.str(''), 'Ports, or ranges such as `8000-8010`.', { required: true }),
    proto: arg.choice(['tcp', 'udp', 'dccp', 'sctp'], 'Their protocol.', { required: true }),
    setype: arg.str('The type, such as `http_port_t`.', { required: true }),
    state: arg.choice(['absent', 'present'], 'Whether they should have it.', { default: 'present' }),
    reload: arg.bool('Load the changed policy.', { default: true }),
    local: arg.bool("Look only at this host's own changes to the policy.", { default: false }),
    ignore_selinux_state: ignoreStateArg,
  },
  examples: [{ ports: ['8888'], proto: 'tcp', setype: 'http_port_t' }],
  lock: () => 'selinux',
  async plan({ ports, proto, setype, state, reload, local, ignore_selinux_state }, host) {
    const invalid = ports.find((port) => !/^\d+(-\d+)?$/.test(port));
    if (invalid !== undefined) throw new TaskFailure(`'${invalid}' is not a port or a range of ports.`);
    await requireSelinux(host, ignore_selinux_state);
    const listing = await printedBy(host, ['semanage', 'port', '--list', '--noheading', ...when(local, '--locallist')]);
    // A line reads: type protocol port, port...
    const rows = lines(listing)
      .map((line) => words(line.replaceAll(',', ' ')))
      .filter((row) => row[1] === proto);
    const steps = ports.flatMap((port) => {
      const types = rows.filter((row) => row.includes(port)).map(([type]) => type);
      if (types.includes(setype) === (state === 'present')) return [];
      const action = state === 'absent' ? ['--delete'] : [types.length > 0 ? '--modify' : '--add', `--type=${setype}`];
      return [admin(['semanage', 'port', ...action, ...when(!reload, '--noreload'), '--proto', proto, port])];
    });
    return { result: { ports, proto, setype, state }, steps };
  },
});
