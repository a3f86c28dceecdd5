import { ParseError } from '../values/errors.js';
import { parseLiteral } from '../values/literal.js';
import type { Dict } from '../values/model.js';
import { recordLayout } from '../values/positions.js';
import { trustStrings } from '../values/project-text.js';
import type { Position, Source } from '../values/source.js';
import { didYouMean } from '../values/suggest.js';
import { linesOf } from '../values/text.js';
import { splitWords } from '../values/words.js';
import { expandHosts } from './addresses.js';
import type { Group, HostGraph } from './host-graph.js';
import { at } from './reader.js';

const SECTION = /^\[([^:\]\s]+)(?::(\w+))?\]\s*(?:#.*)?$/;
const GROUP_NAME = /^([^:\]\s]+)\s*(?:#.*)?$/;
/** Names, paths and addresses are most values, and failing to parse each as a literal is slow. */
const PLAINLY_TEXT = /^([a-z/~][^'"]*$|\d+\.\d+\.)/;

/** A mapping of variables that knows where each one was written. */
class Variables {
  readonly dict: Dict = new Map();
  private readonly offsets: number[] = [];

  constructor(private readonly start: Position) {
    recordLayout(this.dict, { ...start, offsets: this.offsets });
  }

  /** A value is a Python literal if it can be read as one, and otherwise text. */
  set(key: string, written: string, offset: number): void {
    const position = { source: this.start.source, offset };
    const slot = this.dict.has(key) ? [...this.dict.keys()].indexOf(key) : this.dict.size;
    const literal = PLAINLY_TEXT.test(written) ? undefined : parseLiteral(written, { json: false });
    this.dict.set(key, trustStrings(literal === undefined ? written : literal, position));
    this.offsets.splice(slot * 2, 2, offset, offset);
  }
}

class IniReader {
  private group: Group;
  private kind: 'hosts' | 'children' | 'vars' = 'hosts';
  private variables: Variables | undefined;
  private readonly groupVariables: [Group, Variables][] = [];
  /** Groups that were used before any section declared them, with the parents that wait for them. */
  private readonly undeclared = new Map<string, { fault: string; position: Position; parents: Group[] }>();

  constructor(private readonly graph: HostGraph) {
    this.group = graph.ungrouped;
  }

  read(source: Source): void {
    for (const { text, offset } of linesOf(source.text)) {
      const line = text.trim();
      if (line === '' || line[0] === '#' || line[0] === ';') continue;
      const position = { source, offset: offset + text.search(/\S/) };
      at(
        () => position,
        () => this.readLine(line, position),
      );
    }
    for (const [group, { dict }] of this.groupVariables) this.graph.addGroupVariables(group, dict);
    for (const [name, { fault, position }] of this.undeclared) {
      const hint = didYouMean(name, this.graph.groups.keys()) ?? `Add a [${name}] section, even an empty one.`;
      throw new ParseError(`${fault} undefined group '${name}'.`, { position, hint });
    }
  }

  private readLine(line: string, position: Position): void {
    const section = SECTION.exec(line);
    if (section) return this.openSection(section[1]!, section[2] ?? 'hosts', position);
    if (line.startsWith('[') && line.endsWith(']')) {
      throw new ParseError(`Invalid section entry: '${line}'.`, { hint: 'A section name cannot hold spaces.' });
    }
    if (this.kind === 'hosts') this.readHosts(line, position);
    else if (this.kind === 'children') this.readChild(line, position);
    else this.readVariable(line, position);
  }

  private openSection(name: string, kind: string, position: Position): void {
    if (kind !== 'hosts' && kind !== 'children' && kind !== 'vars') {
      const hint = `Write [${name}], [${name}:children] or [${name}:vars].`;
      throw new ParseError(`Section [${name}:${kind}] has unknown type: ${kind}`, { hint });
    }
    const known = this.graph.groups.size;
    this.group = this.graph.addGroup(name);
    this.kind = kind;
    if (kind === 'vars') {
      if (this.graph.groups.size > known && !this.undeclared.has(name)) {
        this.undeclared.set(name, { fault: `Section [${name}:vars] not valid for`, position, parents: [] });
      }
      this.groupVariables.push([this.group, (this.variables = new Variables(position))]);
      return;
    }
    for (const parent of this.undeclared.get(name)?.parents ?? []) this.graph.addChild(parent, this.group);
    this.undeclared.delete(name);
  }

  private readHosts(line: string, position: Position): void {
    const [entry = '', ...assignments] = splitWords(line, { comments: true });
    const { names, port } = expandHosts(entry);
    if (entry === '' || entry === '---' || entry.endsWith(':')) {
      throw new ParseError('This is not a host name.', { hint: 'If the file is YAML, end its name with .yml.' });
    }
    const variables = assignments.length > 0 ? new Variables(position) : undefined;
    let column = 0;
    for (const assignment of assignments) {
      const equals = assignment.indexOf('=');
      if (equals < 0) {
        const hint = 'Quote a value that holds spaces, and start a comment with #.';
        throw new ParseError('Expected key=value host variable assignment.', { hint });
      }
      column = Math.max(column, line.indexOf(assignment.slice(0, equals + 1), column + 1));
      variables!.set(assignment.slice(0, equals), assignment.slice(equals + 1), position.offset + column);
    }
    for (const name of names) {
      const host = this.graph.addHost(name, this.group, port);
      if (variables) host.variables.push(variables.dict);
    }
  }

  private readChild(line: string, position: Position): void {
    const name = GROUP_NAME.exec(line)?.[1];
    if (name === undefined) throw new ParseError('Expected group name.', { hint: 'List one group on each line.' });
    const child = this.graph.groups.get(name);
    if (child) return this.graph.addChild(this.group, child);
    const fault = `Section [${this.group.name}:children] includes`;
    if (!this.undeclared.has(name)) this.undeclared.set(name, { fault, position, parents: [] });
    this.undeclared.get(name)!.parents.push(this.group);
  }

  private readVariable(line: string, position: Position): void {
    const equals = line.indexOf('=');
    if (equals < 0) throw new ParseError('Expected key=value.', { hint: 'A :vars section holds only variables.' });
    this.variables!.set(line.slice(0, equals).trim(), line.slice(equals + 1).trim(), position.offset);
  }
}

export function readIni(source: Source, graph: HostGraph): void {
  new IniReader(graph).read(source);
}
