import type { FilePlan } from '../../../engine/module/files/index.js';
import { arg } from '../../../engine/module/index.js';

/** The arguments of modules that edit a text file. */
export const editArgs = {
  path: arg.path('The file to edit.', { required: true, aliases: ['dest', 'destfile', 'name'] }),
  encoding: arg.str("The file's character set.", { default: 'utf-8' }),
};

export const EDIT_NOTES = [
  'Bytes that are not in the encoding are kept, where Ansible fails.',
  'A user who cannot keep the owner of a file still keeps its mode; Ansible makes it 0600.',
  'Through a link, the mode and owner go on the file; Ansible leaves it alone.',
];

/** Ansible's `msg` for an edit: what happened to the text, and then to the attributes. */
export function editMessage(plan: FilePlan, check: boolean, aboutText: string): string {
  const setsAttributes = plan.attributes.changed && (plan.target.stat || (plan.contentChanged && !check));
  const parts = [plan.contentChanged && aboutText, setsAttributes && 'ownership, perms or SE linux context changed'];
  return parts.filter(Boolean).join(' and ');
}

export function mentionsReturn(...texts: (string | undefined)[]): boolean {
  return texts.some((text) => text !== undefined && /\r|\\r|\\x0d|\\015/i.test(text));
}

/** Puts lines in at `index`, first ending the line before them if it is the file's last and has no ending. */
export function insertLines(lines: readonly string[], index: number, added: readonly string[]): string[] {
  const head = lines.slice(0, index);
  if (index > 0 && !head[index - 1]!.endsWith('\n')) head[index - 1] += '\n';
  return head.concat(added, lines.slice(index));
}
