import { diffData, fileArgs, planTextEdit, splitLines, writeArgs } from '../../engine/module/files/index.js';
import { arg, type ArgumentsOf, defineModule, TaskFailure } from '../../engine/module/index.js';
import { compileByteRegex } from '../../engine/values/regex-bytes.js';
import { EDIT_NOTES, editArgs, editMessage, insertLines, mentionsReturn } from './parts/editing.js';

const args = {
  ...editArgs,
  block: arg.str('The text between the markers. If empty, the block is removed.', {
    default: '',
    aliases: ['content'],
  }),
  state: arg.choice(['absent', 'present'], 'Whether the block should be there.', { default: 'present' }),
  marker: arg.str('The line around the block, with {mark} for its two words.', {
    default: '# {mark} ANSIBLE MANAGED BLOCK',
  }),
  marker_begin: arg.str('The word in the opening marker.', { default: 'BEGIN' }),
  marker_end: arg.str('The word in the closing marker.', { default: 'END' }),
  insertafter: arg.str('A new block goes after the last match of this, or at EOF.'),
  insertbefore: arg.str('A new block goes before the last match of this, or at BOF.'),
  prepend_newline: arg.bool('Keep an empty line before the block.', { default: false }),
  append_newline: arg.bool('Keep an empty line after the block.', { default: false }),
  create: arg.bool('Create the file if it is missing.', { default: false }),
  ...writeArgs,
  ...fileArgs,
};
type Args = ArgumentsOf<typeof args>;

/** The index of the line before which a new block goes. */
function placeOfNew(text: string, lines: readonly string[], { insertafter, insertbefore }: Args): number {
  if (insertbefore === 'BOF') return 0;
  const pattern = insertafter === 'EOF' ? undefined : (insertafter ?? insertbefore);
  if (pattern === undefined) return lines.length;
  const regex = compileByteRegex(pattern);
  let index = -1;
  if (/^\(\?[a-z]*m/.test(pattern)) {
    const match = regex.search(text);
    if (match) index = text.slice(0, insertafter === undefined ? match.start : match.end).split('\n').length - 1;
  } else {
    index = lines.findLastIndex((line) => regex.search(line));
  }
  return index < 0 ? lines.length : Math.min(lines.length, index + (insertafter === undefined ? 0 : 1));
}

function withBlock(text: string, given: Args): string {
  const { block, marker, state } = given;
  const [opening = '', closing = ''] = [given.marker_begin, given.marker_end].map(
    (word) => `${marker.replaceAll('{mark}', () => word)}\n`,
  );
  const lines = splitLines(text);
  const ends = [opening, closing].map((mark) => lines.findLastIndex((line) => line === mark || `${line}\n` === mark));
  const first = Math.min(...ends);
  const index = first < 0 ? placeOfNew(text, lines, given) : first;
  if (first >= 0) lines.splice(first, Math.max(...ends) - first + 1);

  const added = state === 'present' && block ? [opening, block.endsWith('\n') ? block : `${block}\n`, closing] : [];
  if (state === 'present' && given.prepend_newline && index > 0 && lines[index - 1] !== '\n') added.unshift('\n');
  if (state === 'present' && given.append_newline && index < lines.length && lines[index] !== '\n') added.push('\n');
  return insertLines(lines, index, added).join('');
}

export default defineModule({
  name: 'ansible.builtin.blockinfile',
  summary: 'Keep a marked block of lines in a text file, or out of it.',
  notes: ['A marker on a last line with no newline is recognised; Ansible would add the block again.', ...EDIT_NOTES],
  args,
  exclusive: [['insertbefore', 'insertafter']],
  examples: [{ path: '/etc/hosts', block: '10.0.0.5 db\n10.0.0.6 cache\n', marker: '# {mark} services' }],
  lock: ({ path }) => path,
  async plan(given, host, task) {
    const { path, state, block, create } = given;
    const edit = (old: string | undefined): string | undefined => {
      if (old === undefined && !create) throw new TaskFailure(`Path ${path} does not exist !`, { rc: 257 });
      return old === undefined && state === 'absent' ? undefined : withBlock(old ?? '', given);
    };
    const keepReturns = mentionsReturn(block, given.marker);
    const plan = await planTextEdit(host, task, { ...given, createParents: true, keepReturns, edit });
    const existed = plan.target.stat !== undefined;
    if (state === 'absent' && !existed) return { result: { msg: `File ${path} not present` } };
    const aboutText = !existed ? 'File created' : state === 'present' && block ? 'Block inserted' : 'Block removed';
    const msg = editMessage(plan, task.check, aboutText);
    return { ...plan, result: { msg, backup_file: plan.backupFile, diff: diffData(plan) } };
  },
});
