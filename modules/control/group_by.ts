import { arg, defineModule } from '../../engine/module/index.js';

function groupName(text: string): string {
  return text.replaceAll(' ', '-');
}

export default defineModule({
  name: 'ansible.builtin.group_by',
  summary: 'Put the host in a group, for later plays.',
  controllerOnly: true,
  args: {
    key: arg.str("The group's name.", { required: true }),
    parents: arg.list(arg.str(''), 'The groups that it belongs to.', { default: ['all'] }),
  },
  examples: [{ key: "os_{{ ansible_facts['distribution'] }}" }],
  plan(args) {
    const [group, parents] = [groupName(args.key), args.parents.map(groupName)];
    return { result: { add_group: group, parent_groups: parents }, changesRun: { kind: 'group_by', group, parents } };
  },
});
