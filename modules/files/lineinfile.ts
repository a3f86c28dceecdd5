import { diffData, fileArgs, planTextEdit, splitLines, writeArgs } from '../../engine/module/files/index.js';
import { arg, type ArgumentsOf, defineModule, TaskFailure } from '../../engine/module/index.js';
import { compileRegex } from '../../engine/values/regex.js';
import { EDIT_NOTES, editArgs, editMessage, insertLines, mentionsReturn } from './parts/editing.js';

const args = {
  ...editArgs,
  line: arg.str('The line to put in or take out.', { aliases: ['value'] }),
  regexp: arg.str('Finds the line to replace (the last match), or the lines to remove.', { aliases: ['regex'] }),
  search_string: arg.str('Like regexp, but plain text.'),
  state: arg.choice(['absent', 'present'], 'Whether the line should be there.', { default: 'present' }),
  backrefs: arg.bool('Fill \\1 and the like in line from regexp; with no match, change nothing.', { default: false }),
  insertafter: arg.str('A new line goes after the last match of this, or at EOF.'),
  insertbefore: arg.str('A new line goes before the last match of this, or at BOF.'),
  firstmatch: arg.bool('Use the first match, not the last.', { default: false }),
  create: arg.bool('Create the file if it is missing.', { default: false }),
  ...writeArgs,
  ...fileArgs,
};
type Args = ArgumentsOf<typeof args>;

interface Edit {
  readonly lines: readonly string[];
  readonly msg: string;
}

/** As in Ansible, a line that is given with its ending equals none. */
function equalTo(wanted: string | undefined): (line: string) => boolean {
  return (line) =>
    wanted !== undefined &&
    !wanted.endsWith('\n') &&
    line.startsWith(wanted) &&
    /^[\r\n]*$/.test(line.slice(wanted.length));
}

function searcher({ regexp, search_string }: Args): ((line: string) => boolean) | undefined {
  if (search_string !== undefined) return (line) => line.includes(search_string);
  return regexp === undefined ? undefined : matcher(regexp);
}

function matcher(pattern: string): (line: string) => boolean {
  const regex = compileRegex(pattern);
  return (line) => regex.search(line) !== undefined;
}

function ensurePresent(lines: string[], given: Args): Edit {
  const { line = '', regexp = '', insertafter, insertbefore, firstmatch, backrefs } = given;
  const locate = (test?: (line: string) => boolean): number =>
    test ? (firstmatch ? lines.findIndex(test) : lines.findLastIndex(test)) : -1;
  const ended = (text: string): string => (text.endsWith('\n') ? text : `${text}\n`);
  const replace = (index: number, text: string): Edit => ({
    lines: lines.with(index, ended(text)),
    msg: 'line replaced',
  });

  const found = locate(searcher(given));
  if (found >= 0 && !backrefs) return replace(found, line);
  if (found >= 0) return replace(found, compileRegex(regexp).expand(compileRegex(regexp).search(lines[found]!)!, line));

  const place = insertafter ?? insertbefore ?? 'EOF';
  const anchor =
    place === 'BOF' || insertafter === 'EOF' || !(insertafter ?? insertbefore) ? -1 : locate(matcher(place));
  // With firstmatch, Ansible looks for the line no further than where it would put it.
  const reach = firstmatch && anchor >= 0 ? anchor + (insertafter ? 2 : 1) : undefined;
  const existing = lines.slice(0, reach).findLastIndex(equalTo(line));
  if (existing >= 0) return replace(existing, line);
  if (backrefs) return { lines, msg: '' };
  const index = place === 'BOF' ? 0 : anchor < 0 ? lines.length : anchor + (insertafter ? 1 : 0);
  return { lines: insertLines(lines, index, [`${line}\n`]), msg: 'line added' };
}

function checkArguments({ state, line, regexp, search_string, backrefs }: Args): void {
  if (state === 'absent' && (line ?? regexp ?? search_string) === undefined) {
    throw new TaskFailure('one of line, search_string, or regexp is required with state=absent');
  }
  if (state === 'present' && backrefs && regexp === undefined) {
    throw new TaskFailure('regexp is required with backrefs=true');
  }
  if (state === 'present' && line === undefined) throw new TaskFailure('line is required with state=present');
}

export default defineModule({
  name: 'ansible.builtin.lineinfile',
  summary: 'Keep one line in a text file, or out of it.',
  notes: [
    'A file keeps its line endings and its byte-order mark, where Ansible would rewrite CRLF as LF.',
    ...EDIT_NOTES,
  ],
  args,
  exclusive: [
    ['insertbefore', 'insertafter'],
    ['regexp', 'search_string'],
    ['backrefs', 'search_string'],
  ],
  examples: [{ path: '/etc/ssh/sshd_config', regexp: '^#?PermitRootLogin', line: 'PermitRootLogin no' }],
  lock: ({ path }) => path,
  async plan(given, host, task) {
    const { path, state, line, regexp, search_string, create } = given;
    checkArguments(given);
    if (regexp === '' || search_string === '') task.warn('An empty regexp or search_string matches every line.');
    let msg = '';
    let found: number | undefined;
    const edit = (old: string | undefined): string | undefined => {
      const lines = splitLines(old ?? '');
      if (state === 'absent') {
        const unwanted = searcher(given) ?? equalTo(line);
        const kept = lines.filter((each) => !unwanted(each));
        found = lines.length - kept.length;
        msg = `${found} line(s) removed`;
        return old && kept.join('');
      }
      if (old === undefined && !create) throw new TaskFailure(`Destination ${path} does not exist !`, { rc: 257 });
      const edited = ensurePresent(lines, given);
      msg = edited.msg;
      return edited.lines === lines ? undefined : edited.lines.join('');
    };
    const keepReturns = mentionsReturn(line, regexp, search_string);
    const plan = await planTextEdit(host, task, { ...given, createParents: true, keepReturns, edit });
    if (state === 'absent' && !plan.target.stat) return { result: { msg: 'file not present' } };
    const backup = plan.backupFile ?? '';
    return { ...plan, result: { msg: editMessage(plan, task.check, msg), found, backup, diff: diffData(plan) } };
  },
});
