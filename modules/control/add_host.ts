import { arg, defineModule } from '../../engine/module/index.js';

export default defineModule({
  name: 'ansible.builtin.add_host',
  summary: "Add a host to the run's inventory, for later plays.",
  notes: ['Every other argument becomes a variable of the new host.', 'It runs for the first host of the batch only.'],
  controllerOnly: true,
  oncePerBatch: true,
  takesOtherArgs: true,
  args: {
    name: arg.str('Its name, which may end in `:PORT`.', { required: true, aliases: ['host', 'hostname'] }),
    groups: arg.list(arg.str(''), 'The groups to put it in.', { aliases: ['group', 'groupname'], default: [] }),
  },
  examples: [{ name: '{{ created.address }}', groups: ['new'], ansible_user: 'admin' }],
  plan({ name: address, groups: listed }, _host, task) {
    const [, bracketed, plain, port] = /^(?:\[([\da-f:.]+)\]|([^:]+)):(\d+)$/i.exec(address) ?? [];
    const name = bracketed ?? plain ?? address;
    const variables = new Map(task.otherArgs);
    if (port) variables.set('ansible_ssh_port', Number(port));
    const groups = [...new Set(listed.map((group) => group.trim()))].filter(Boolean);
    return {
      result: { add_host: { host_name: name, groups, host_vars: variables } },
      changesRun: { kind: 'add_host', name, groups, variables },
    };
  },
});
