import { dirname } from 'node:path';
import { codecOf, fileArgs, writeArgs } from '../../engine/module/files/index.js';
import { arg, defineModule, TaskFailure } from '../../engine/module/index.js';
import { renderFile } from '../../engine/template/index.js';
import { alsoSearching } from '../../engine/template/search.js';
import { destinationArgs, planCopy } from './parts/copy-file.js';
import { bytesSource, findSource } from '../../engine/module/files/source.js';

export default defineModule({
  name: 'ansible.builtin.template',
  summary: 'Render a template on the controller and put it on the host.',
  args: {
    src: arg.str('The template, looked for in templates/.', { required: true }),
    ...destinationArgs,
    newline_sequence: arg.choice(['\n', '\r', '\r\n', '\\n', '\\r', '\\r\\n'], 'How lines end.', { default: '\n' }),
    output_encoding: arg.str("The written file's character set.", { default: 'utf-8' }),
    trim_blocks: arg.bool('Drop the first newline after a tag.', { default: true }),
    lstrip_blocks: arg.bool('Drop spaces before a tag that starts a line.', { default: false }),
    block_start_string: arg.str('What opens a tag.', { default: '{%' }),
    block_end_string: arg.str('What closes a tag.', { default: '%}' }),
    variable_start_string: arg.str('What opens an expression.', { default: '{{' }),
    variable_end_string: arg.str('What closes an expression.', { default: '}}' }),
    comment_start_string: arg.str('What opens a comment.', { default: '{#' }),
    comment_end_string: arg.str('What closes a comment.', { default: '#}' }),
    local_follow: arg.bool('As in `copy`, where it only matters to folders.'),
    remote_src: arg.refused('A template is always read on the controller; fetch it first.', { default: false }),
    ...writeArgs,
    ...fileArgs,
  },
  examples: [{ src: 'nginx.conf.j2', dest: '/etc/nginx/nginx.conf', validate: 'nginx -t -c %s' }],
  lock: ({ dest }) => dest,
  async plan(given, host, task) {
    const { path, stat } = findSource(given.src, 'templates', task);
    if (stat.isDirectory()) throw new TaskFailure(`The template ${path} is a folder.`);
    const text = await renderFile(path, alsoSearching(dirname(path), task.templates), {
      name: given.src,
      destination: given.dest,
      newline_sequence: given.newline_sequence.replace('\\r', '\r').replace('\\n', '\n'),
      trim_blocks: given.trim_blocks,
      lstrip_blocks: given.lstrip_blocks,
      block_start_string: given.block_start_string,
      block_end_string: given.block_end_string,
      variable_start_string: given.variable_start_string,
      variable_end_string: given.variable_end_string,
      comment_start_string: given.comment_start_string,
      comment_end_string: given.comment_end_string,
    });
    const bytes = (await codecOf(given.output_encoding || 'utf-8')).encode(text);
    return planCopy(host, task, given, bytesSource(bytes, { path, mode: stat.mode & 0o7777 }));
  },
});
