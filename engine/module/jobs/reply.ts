import { type Dict, isDict, type Output, type Result, type Task, toDict, type Value } from '../index.js';
import { toText } from '../../values/python.js';
import { jsonIn } from '../programs.js';

/** What Ansible tells every module, beside its own arguments. */
export function internalArgs(name: string, { check, diff, verbosity, noLog }: Task): Dict {
  return toDict({
    _ansible_check_mode: check,
    _ansible_diff: diff,
    _ansible_no_log: noLog,
    _ansible_verbosity: verbosity,
    _ansible_module_name: name,
  });
}

export function toResult(reply: Dict): Result {
  return Object.fromEntries([...reply].map(([key, item]) => [toText(key), item]));
}

/** ansible-core 2.19 and later send a warning as an object. */
function messageIn(entry: Value): string {
  const inner = isDict(entry) ? (entry.get('event') ?? entry.get('msg')) : undefined;
  return inner === undefined ? toText(entry) : messageIn(inner);
}

export function readReply({ rc, stdout, stderr }: Pick<Output, 'rc' | 'stdout' | 'stderr'>): Result {
  const start = stdout.search(/^[ \t]*\{/m);
  const reply = start < 0 ? null : jsonIn(stdout.slice(start, stdout.lastIndexOf('}') + 1));
  if (!isDict(reply)) {
    const msg = 'Module result deserialization failed: No start of json char found';
    return { changed: false, failed: true, msg, module_stdout: stdout, module_stderr: stderr, rc };
  }
  for (const key of reply.keys()) if (/^(_ansible_.*|exception)$/.test(toText(key))) reply.delete(key);
  const listed = (key: string): string[] | undefined =>
    reply.has(key) ? [reply.get(key)!].flat().map(messageIn) : undefined;
  return {
    changed: false,
    ...toResult(reply),
    warnings: listed('warnings'),
    deprecations: listed('deprecations')?.map((msg) => ({ msg })),
  };
}
