import {
  diffData,
  fileArgs,
  fileKeys,
  planTextEdit,
  withFileKeys,
  writeArgs,
} from '../../engine/module/files/index.js';
import { arg, defineModule, TaskFailure } from '../../engine/module/index.js';
import { editIni } from './parts/ini-edit.js';

const valueArgs = {
  value: arg.str("The option's value."),
  values: arg.list(arg.str(''), 'Several values, a line each.'),
};

function valuesOf({ value, values }: { value?: string; values?: string[] }): string[] {
  return value === undefined ? [...new Set(values)] : [value];
}

export default defineModule({
  name: 'community.general.ini_file',
  summary: 'Keep an option or a section in an INI file, or out of it.',
  notes: ['With `allow_no_value` and a value, a second run changes nothing. Ansible then adds the bare option.'],
  args: {
    path: arg.path('The file to edit.', { required: true, aliases: ['dest'] }),
    section: arg.str('The section. Without one, the option goes before the first section.'),
    option: arg.str('The option. Without one, the task is about the whole section.'),
    ...valueArgs,
    section_has_values: arg.list(
      arg.options({ option: arg.str('An option that the section has.', { required: true }), ...valueArgs }, '', {
        constraints: { exclusive: [['value', 'values']] },
      }),
      'Among sections of one name, take the first that has these options.',
    ),
    state: arg.choice(['absent', 'present'], 'Whether it should be there.', { default: 'present' }),
    exclusive: arg.bool("Remove the option's other values.", { default: true }),
    allow_no_value: arg.bool('Allow an option with no value and no =.', { default: false }),
    modify_inactive_option: arg.bool('Reuse a line where the option is commented out.', { default: true }),
    no_extra_spaces: arg.bool('Write no spaces around =.', { default: false }),
    ignore_spaces: arg.bool('Leave a line that differs only in spaces around =.', { default: false }),
    create: arg.bool('Create the file if it is missing.', { default: true }),
    follow: arg.bool('Write to what a link points to, rather than replacing the link.', { default: false }),
    backup: writeArgs.backup,
    ...fileArgs,
  },
  exclusive: [['value', 'values']],
  examples: [{ path: '/etc/php/php.ini', section: 'PHP', option: 'memory_limit', value: '256M' }],
  lock: ({ path }) => path,
  async plan(given, host, task) {
    const { path } = given;
    const values = valuesOf(given);
    if (given.state === 'present' && values.length === 0 && !given.allow_no_value) {
      throw new TaskFailure("Parameter 'value(s)' must be defined if state=present and allow_no_value=False.");
    }
    const conditions = (given.section_has_values ?? []).map((each) => ({
      option: each.option,
      values: valuesOf(each),
    }));
    let msg = '';
    const edit = (old: string | undefined): string | undefined => {
      if (old === undefined && !given.create) throw new TaskFailure(`Destination ${path} does not exist!`, { rc: 257 });
      const edited = editIni(old ?? '', { ...given, values, conditions });
      msg = edited.msg;
      return edited.text === (old ?? '') ? undefined : edited.text;
    };
    const [plan, own] = await Promise.all([
      planTextEdit(host, task, { ...given, createParents: true, edit }),
      // The result describes a link, even one that is followed.
      given.follow ? host.identity().then(() => host.stat(path)) : undefined,
    ]);
    const [diff] = [plan.diff].flat();
    // Ansible's check leaves the attributes out.
    const steps = task.check && !plan.contentChanged ? [] : plan.steps;
    return withFileKeys(host, {
      ...plan,
      steps,
      diff,
      result: { ...fileKeys({ stat: own }), path, msg, diff: diffData({ diff }) },
    });
  },
});
