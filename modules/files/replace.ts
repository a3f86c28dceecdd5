import { fileArgs, planTextEdit, writeArgs } from '../../engine/module/files/index.js';
import { arg, defineModule, messageOf, TaskFailure } from '../../engine/module/index.js';
import { compileRegex } from '../../engine/values/regex.js';
import { EDIT_NOTES, editArgs, editMessage, mentionsReturn } from './parts/editing.js';

/** Where the text lies that follows `after` and precedes `before`. */
function sectionOf(text: string, after = '', before = ''): [start: number, end: number] | undefined {
  if (!after && !before) return [0, text.length];
  // The first group gives the section's start; anchoring it keeps a failed search linear.
  const flags = /^(?:\(\?[a-zA-Z]+\))*/.exec(after)![0];
  const lead = after ? `(.*?${after.slice(flags.length)})` : '()';
  const regex = compileRegex(`${flags}${lead}(?P<subsection>.*${after && before ? '?' : ''})${before}`, {
    dotAll: true,
  });
  const groups = regex.match(text)?.groups;
  const [head, section] = [groups?.[1], groups?.[regex.groupNumber('subsection')]];
  return head === undefined || section === undefined ? undefined : [head.length, head.length + section.length];
}

function substitute(regexp: string, replacement: string, text: string): [text: string, count: number] {
  const regex = compileRegex(regexp, { multiline: true });
  try {
    return regex.subn(replacement, text);
  } catch (error) {
    throw new TaskFailure(`Unable to process replace due to error: ${messageOf(error)}`);
  }
}

export default defineModule({
  name: 'ansible.builtin.replace',
  summary: 'Replace every match of a regular expression in a file.',
  notes: EDIT_NOTES,
  args: {
    ...editArgs,
    regexp: arg.str('What to replace. ^ and $ match at each line.', { required: true }),
    replace: arg.str('What to put in its place; \\1 and \\g<name> stand for groups.', { default: '' }),
    after: arg.str('Replace only after the first match of this.'),
    before: arg.str('Replace only before a match of this.'),
    ...writeArgs,
    ...fileArgs,
  },
  examples: [{ path: '/etc/hosts', regexp: '\\bold\\.example\\.com\\b', replace: 'new.example.com' }],
  lock: ({ path }) => path,
  async plan(given, host, task) {
    const { path, regexp, replace, after, before } = given;
    let count: number | undefined;
    const edit = (old: string | undefined): string | undefined => {
      if (old === undefined) throw new TaskFailure(`Path ${path} does not exist !`, { rc: 257 });
      const section = sectionOf(old, after, before);
      if (!section) return undefined;
      const [text, replaced] = substitute(regexp, replace, old.slice(...section));
      count = replaced;
      return old.slice(0, section[0]) + text + old.slice(section[1]);
    };
    const plan = await planTextEdit(host, task, { ...given, keepReturns: mentionsReturn(regexp, replace), edit });
    if (count === undefined) {
      const pattern = `${after ?? ''}(?P<subsection>.*${after && before ? '?' : ''})${before ?? ''}`;
      return { result: { rc: 0, msg: `Pattern for before/after params did not match the given file: ${pattern}` } };
    }
    const [content] = [plan.diff].flat();
    const msg = editMessage(plan, task.check, `${count} replacements made`);
    return {
      steps: plan.steps,
      diff: plan.contentChanged ? { ...content, before_header: path, after_header: path } : undefined,
      result: { rc: 0, msg, backup_file: plan.backupFile },
    };
  },
});
