import { dirname, join, parse, resolve } from 'node:path';
import { builtinName } from '../module/catalog.js';
import { toDict } from '../values/convert.js';
import { ParseError, PlayError } from '../values/errors.js';
import type { Layer } from '../values/layer.js';
import { type Dict, isDict, typeName, type Value } from '../values/model.js';
import { positionOf } from '../values/positions.js';
import { toText } from '../values/python.js';
import type { Position } from '../values/source.js';
import { enclose, outermost, varsOf } from './enclosure.js';
import { within } from './includes.js';
import { checkKeywords, PLAY_KEYWORDS, ROLE_KEYWORDS, warnOfDebugger, written, writtenList } from './keywords.js';
import { opensAsFile, type Loader, type Loading, recovering } from './loader.js';
import { impliedTask, readNodes, readRole, specValidation } from './nodes.js';
import { readRoleCall } from './roles.js';
import {
  type Additions,
  type Enclosure,
  type Node,
  type Play,
  type Playbook,
  type PlayHead,
  tasksIn,
  type Written,
} from './tree.js';

export interface PlaybookLoader extends Loader {
  /** Gives the evaluator for a play that is still being read. `additions` grows as its roles are found. */
  evaluator(head: PlayHead, additions: Additions): Loading['evaluate'];
}

/** What `import_playbook` passes to the plays that it imports. */
interface Importer {
  readonly enclosure: Enclosure;
  readonly vars: readonly Layer[];
}

function readHosts(source: Dict): Written {
  const hosts = written(source, 'hosts');
  const position = positionOf(source, 'hosts') ?? positionOf(source);
  if (!source.has('hosts')) throw new ParseError("The field 'hosts' is required but was not set.", { position });
  if (!hosts || hosts.value === '' || (Array.isArray(hosts.value) && hosts.value.length === 0)) {
    throw new ParseError('Hosts list cannot be empty. Please check your playbook', { position });
  }
  if (isDict(hosts.value))
    throw new ParseError('Hosts list must be a sequence or string. Please check your playbook.', hosts);
  return hosts;
}

function gatherArguments(source: Dict): Dict {
  const names = ['gather_subset', 'gather_timeout', 'fact_path'].filter((name) => written(source, name));
  return new Map(names.map((name) => [name, source.get(name)!]));
}

/** The check of a play's variables against `PLAYBOOK.meta.yml`, if the play asks for one. */
async function readPlaySpec(source: Dict, path: string, enclosure: Enclosure, loading: Loading): Promise<Node[]> {
  const asked = written(source, 'validate_argspec');
  const chosen = asked && (await loading.evaluate(asked.value, enclosure));
  if (!asked || !chosen) return [];
  const entry = toText(chosen === true ? await loading.evaluate(source.get('name') ?? '', enclosure) : chosen);
  const stem = join(dirname(path), parse(path).name);
  const file = ['.yml', '.yaml', '.json'].map((extension) => `${stem}.meta${extension}`).find(opensAsFile);
  if (!file) throw new PlayError(`A playbook meta file is required, such as ${stem}.meta.yml.`, asked);
  const meta = loading.services.files.load(file, asked.position);
  const specs = isDict(meta) ? meta.get('argument_specs') : undefined;
  const spec = isDict(specs) ? specs.get(entry) : undefined;
  if (!isDict(spec)) throw new PlayError(`No argument spec named '${entry}' in ${file}.`, asked);
  return [await specValidation(spec, entry, toDict({ name: entry, path: file, type: 'play' }), enclosure, loading)];
}

async function readRoles(source: Dict, enclosure: Enclosure, loading: Loading): Promise<Node[]> {
  const { roles } = loading.additions;
  for (const entry of writtenList(source, 'roles')) {
    for (const call of await recovering(loading, async () => [await readRoleCall(entry, enclosure, loading)]))
      roles.push({ call, exposed: !loading.services.settings.privateRoleVars });
  }
  // Roles that these import come after all of them, so their variables win.
  const bodies: Node[][] = [];
  for (const { call } of roles.slice())
    bodies.push(await recovering(loading, () => readRole(call, enclosure, loading)));
  return bodies.flat();
}

function enclosureOf(source: Dict, path: string, importer: Importer | undefined): Enclosure {
  const collection = /\/ansible_collections\/(\w+)\/(\w+)\/playbooks\//.exec(path)?.slice(1).join('.');
  const { when = [], tags = [] } = importer?.enclosure ?? {};
  const outer = { ...outermost(dirname(path)), when, tags, collections: collection ? [collection] : [] };
  return enclose(enclose(outer, toDict({ remote_user: source.get('user') })), source);
}

export async function readPlay(source: Dict, path: string, loader: PlaybookLoader, importer?: Importer): Promise<Play> {
  await recovering(loader, async () => [checkKeywords(source, PLAY_KEYWORDS, 'Play')]);
  warnOfDebugger(source, loader);
  const folder = dirname(path);
  const varsFiles = writtenList(source, 'vars_files').map(({ value, position }) => {
    return Array.isArray(value)
      ? value.map((name, index) => ({ value: name, position: positionOf(value, index) }))
      : [{ value, position }];
  });
  const head = { source, folder, vars: [...varsOf(source, 'play vars'), ...(importer?.vars ?? [])], varsFiles };
  const hosts = readHosts(source);
  const enclosure = enclosureOf(source, path, importer);

  const additions: Additions = { handlers: [], roles: [] };
  const loading: Loading = {
    ...loader,
    folder,
    additions,
    asHandlers: false,
    evaluate: loader.evaluator(head, additions),
  };
  const roles = await readRoles(source, enclosure, loading);
  const section = (key: string): Promise<Node[]> => readNodes(source.get(key), enclosure, loading);
  const handlers = await readNodes(source.get('handlers'), enclosure, {
    ...loading,
    asHandlers: true,
    listsHandlers: true,
  });
  additions.handlers.push({ key: 'play', handlers: [...tasksIn(handlers)] });
  const gathering = toDict({ name: 'Gathering Facts', tags: enclosure.tags.length === 0 ? ['always'] : undefined });
  return {
    ...head,
    ...additions,
    name: written(source, 'name'),
    position: positionOf(source),
    enclosure,
    hosts,
    gatherFacts:
      source.get('gather_facts') === false
        ? undefined
        : await impliedTask(gathering, 'gather_facts', gatherArguments(source), enclosure, loading),
    sections: [
      [...(await readPlaySpec(source, path, enclosure, loading)), ...(await section('pre_tasks'))],
      [...roles, ...(await section('tasks'))],
      await section('post_tasks'),
    ],
  };
}

/** A playbook's path, given as a path or as `namespace.collection.playbook`. */
function findPlaybook(name: string, folder: string, loader: Loader): string {
  const path = resolve(folder, name);
  const [, collection, inner] = /^(\w+\.\w+)\.([\w.]+?)(?:\.ya?ml)?$/.exec(name) ?? [];
  const root = collection && !opensAsFile(path) ? loader.catalog.extensions.collections.find(collection) : undefined;
  const stem = root && join(root, 'playbooks', inner!.replaceAll('.', '/'));
  return (stem && [`${stem}.yml`, `${stem}.yaml`].find(opensAsFile)) ?? path;
}

async function readImport(
  source: Dict,
  key: Value,
  path: string,
  loader: PlaybookLoader,
  importer: Importer,
): Promise<Play[]> {
  checkKeywords(source, ROLE_KEYWORDS, 'PlaybookInclude', (other) => other === key);
  const [folder, position] = [dirname(path), positionOf(source, key)];
  const vars = [...varsOf(source, 'import_playbook vars'), ...importer.vars];
  const evaluate = loader.evaluator({ source, folder, vars, varsFiles: [] }, { handlers: [], roles: [] });
  const name = await evaluate(source.get(key)!, importer.enclosure);
  if (typeof name !== 'string')
    throw new ParseError('playbook import parameter must be a string indicating a file path', { position });
  const file = findPlaybook(name.trim(), folder, loader);
  return readPlays(file, position, loader, {
    vars,
    enclosure: within(file, enclose(importer.enclosure, source), position),
  });
}

async function readPlays(
  path: string,
  from: Position | undefined,
  loader: PlaybookLoader,
  importer: Importer,
): Promise<Play[]> {
  const list = loader.services.files.load(path, from);
  if (list === null) throw new ParseError(`Empty playbook, nothing to do: ${path}`, { position: from });
  if (!Array.isArray(list)) {
    throw new ParseError(`A playbook must be a list of plays, got a ${typeName(list)} instead: ${path}`, {
      position: isDict(list) ? positionOf(list) : from,
      hint: "Each play starts with '- hosts:'.",
    });
  }
  if (list.length === 0) throw new ParseError(`A playbook must contain at least one play: ${path}`, { position: from });
  await loader.catalog.addBeside(dirname(path), 'playbook');
  const plays: Play[] = [];
  for (const [index, source] of list.entries()) {
    const read = async (): Promise<Play[]> => {
      if (!isDict(source)) {
        throw new ParseError("playbook entries must be either valid plays or 'import_playbook' statements", {
          position: positionOf(list, index),
        });
      }
      const key = [...source.keys()].find(
        (name) => typeof name === 'string' && builtinName(name) === 'import_playbook',
      );
      return key ? readImport(source, key, path, loader, importer) : [await readPlay(source, path, loader, importer)];
    };
    plays.push(...(await recovering(loader, read)));
  }
  return plays;
}

export async function loadPlaybook(name: string, loader: PlaybookLoader): Promise<Playbook> {
  const path = findPlaybook(name, process.cwd(), loader);
  if (!opensAsFile(path)) throw new PlayError(`the playbook: ${name} could not be found`);
  return {
    path: name,
    plays: await readPlays(path, undefined, loader, { enclosure: outermost(dirname(path)), vars: [] }),
  };
}
