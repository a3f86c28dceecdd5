import type { MissingModule } from '../module/catalog.js';
import type { ModuleDefinition } from '../module/define.js';
import type { Layer } from '../values/layer.js';
import type { Dict, Value } from '../values/model.js';
import type { Position } from '../values/source.js';

/** A keyword's value as it stands in the file. */
export interface Written {
  readonly value: Value;
  readonly position: Position | undefined;
}

/** Keywords that pass down from plays, roles, blocks and imports, where the innermost wins. */
export const INHERITED_KEYWORDS = [
  'any_errors_fatal',
  'become',
  'become_exe',
  'become_flags',
  'become_method',
  'become_user',
  'check_mode',
  'connection',
  'debugger',
  'delegate_facts',
  'delegate_to',
  'diff',
  'ignore_errors',
  'ignore_unreachable',
  'no_log',
  'notify',
  'port',
  'remote_user',
  'run_once',
  'throttle',
  'timeout',
] as const;
export type InheritedKeyword = (typeof INHERITED_KEYWORDS)[number];

/** All that a node has from itself and from what encloses it. */
export interface Enclosure {
  /** Innermost first: one that evaluates to `omit` gives way to the next. */
  readonly keywords: Readonly<Partial<Record<InheritedKeyword, readonly Written[]>>>;
  /** These accumulate, outermost first. */
  readonly when: readonly Written[];
  readonly tags: readonly Written[];
  readonly environment: readonly Written[];
  readonly moduleDefaults: readonly Written[];
  readonly collections: readonly string[];
  readonly vars: readonly Layer[];
  /** The `vars` of dynamic includes, which outrank facts. */
  readonly params: readonly Layer[];
  readonly role: RoleUse | undefined;
  /** The folders of the task file being read and of those that included it, innermost first. */
  readonly folders: readonly string[];
}

/** The files of a role, loaded for one choice of entry points. */
export interface Role {
  readonly name: string;
  readonly collection: string | undefined;
  readonly path: string;
  readonly defaults: readonly Layer[];
  readonly vars: readonly Layer[];
  readonly tasksFile: string | undefined;
  readonly handlersFile: string | undefined;
  readonly entryPoint: string;
  readonly argumentSpec: Dict | undefined;
  readonly allowDuplicates: boolean;
  readonly collections: readonly string[];
  readonly dependencies: readonly RoleCall[];
}

/** A role as one place asks for it. */
export interface RoleCall {
  readonly role: Role;
  /** The keywords written beside its name. */
  readonly keywords: Dict;
  readonly params: Layer | undefined;
  readonly vars: Layer | undefined;
  /** Calls with one identity run once a play on each host, unless duplicates are allowed. */
  readonly identity: string;
  readonly allowDuplicates: boolean;
}

/** A call, with the chain of roles that led to it. */
export interface RoleUse extends RoleCall {
  readonly parent: RoleUse | undefined;
  /** Reached by `include_role` or `import_role`, not by `roles` or a dependency. */
  readonly included: boolean;
}

/** A module's name and arguments, in whichever form they were written. */
export interface Action {
  /** May be a template. */
  readonly name: Written;
  /** The `key=value` or free-form text. */
  readonly text: Written | undefined;
  readonly args: Dict;
  /** The `args` keyword. */
  readonly moreArgs: Written | undefined;
}

/** An action whose text has been read as its module wants. */
export interface Call {
  readonly name: string;
  readonly module: ModuleDefinition | MissingModule;
  readonly args: Dict;
  /** Templates that give whole mappings of arguments, weakest first. */
  readonly argumentMaps: readonly Written[];
}

export interface Loop {
  /** The lookup of a `with_*` loop. */
  readonly lookup: string | undefined;
  readonly items: Written;
  readonly control: Dict;
}

export interface Retry {
  readonly until: readonly Written[];
  readonly retries: Written | undefined;
  readonly delay: Written | undefined;
}

interface Named {
  readonly name: Written | undefined;
  readonly position: Position | undefined;
  readonly enclosure: Enclosure;
}

interface Leaf extends Named {
  readonly action: Action;
  readonly loop: Loop | undefined;
  readonly register: string | undefined;
  /** Topics that it answers to as a handler. */
  readonly listen: readonly Written[];
}

export interface ModuleTask extends Leaf {
  readonly kind: 'module';
  /** Absent when the module's name is a template. */
  readonly call: Call | undefined;
  readonly changedWhen: readonly Written[];
  readonly failedWhen: readonly Written[];
  readonly retry: Retry | undefined;
  readonly async: Written | undefined;
  readonly poll: Written | undefined;
}

export interface IncludeTask extends Leaf {
  readonly kind: 'include_tasks' | 'include_role';
  readonly args: Dict;
  /** What the included tasks start from: the include's own keywords do not reach them. */
  readonly inner: Enclosure;
}

export const META_ACTIONS = [
  'clear_facts',
  'clear_host_errors',
  'end_batch',
  'end_host',
  'end_play',
  'end_role',
  'flush_handlers',
  'noop',
  'refresh_inventory',
  'reset_connection',
] as const;
export type MetaAction = (typeof META_ACTIONS)[number];

export interface MetaTask extends Leaf {
  readonly kind: 'meta';
  readonly meta: Written;
}

export type TaskNode = ModuleTask | IncludeTask | MetaTask;

export interface Block extends Named {
  readonly kind: 'block';
  readonly body: readonly Node[];
  readonly rescue: readonly Node[];
  readonly always: readonly Node[];
  readonly loop: Loop | undefined;
  readonly retry: Retry | undefined;
}

/** A role's own tasks. Those of its dependencies are nodes before it. */
export interface RoleNode {
  readonly kind: 'role';
  readonly use: RoleUse;
  readonly body: readonly Node[];
}

export type Node = TaskNode | Block | RoleNode;

/** Handlers written in one list. Of two with one name, the first in the last list wins. */
export interface HandlerList {
  /** Lists with one key are the same handlers, loaded again. */
  readonly key: string;
  readonly handlers: readonly TaskNode[];
}

/** What loading tasks adds to their play, besides the tasks. */
export interface Additions {
  readonly handlers: HandlerList[];
  /** The whole play sees the defaults and vars of those that are `exposed`. */
  readonly roles: { readonly call: RoleCall; readonly exposed: boolean }[];
}

export interface PlayHead {
  readonly source: Dict;
  /** The folder of the playbook that holds it. */
  readonly folder: string;
  readonly vars: readonly Layer[];
  /** Each entry lists names, of which the first that exists is read. */
  readonly varsFiles: readonly (readonly Written[])[];
}

export interface Play extends PlayHead, Named, Additions {
  readonly hosts: Written;
  readonly gatherFacts: ModuleTask | undefined;
  /** `pre_tasks`; `roles` and `tasks`; `post_tasks`. Handlers run after each. */
  readonly sections: readonly (readonly Node[])[];
}

export interface Playbook {
  readonly path: string;
  readonly plays: readonly Play[];
}

/** Every task under `nodes` that is known before the run. Without `rescues`, leaves out `rescue` and `always`. */
export function* tasksIn(nodes: readonly Node[], options = { rescues: true }): Generator<TaskNode> {
  for (const node of nodes) {
    if (node.kind === 'block' && options.rescues) yield* tasksIn([...node.body, ...node.rescue, ...node.always]);
    else if (node.kind === 'role' || node.kind === 'block') yield* tasksIn(node.body, options);
    else yield node;
  }
}

export function roleTitle({ name, collection }: Role): string {
  return collection ? `${collection}.${name}` : name;
}
