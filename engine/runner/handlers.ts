import { type HandlerList, roleTitle, type TaskNode, type Written } from '../playbook/tree.js';
import { UndefinedError } from '../values/errors.js';
import { toTexts } from './keywords.js';
import type { Evaluate } from './tags.js';

interface Known {
  readonly list: HandlerList;
  readonly handler: TaskNode;
  readonly names: readonly string[];
  readonly topics: readonly string[];
}

/** The handlers of one play, and which of them a notification reaches. */
export class Handlers {
  private readonly lists = new Map<string, HandlerList>();
  /** By name and by topic, weakest first. */
  private readonly index = new Map<string, Known[]>();
  private unindexed: HandlerList[] = [];
  private indexing: Promise<void> = Promise.resolve();

  constructor(
    lists: readonly HandlerList[],
    private readonly evaluate: Evaluate,
  ) {
    this.add(lists);
  }

  add(lists: readonly HandlerList[]): void {
    for (const list of lists) {
      this.lists.delete(list.key);
      this.lists.set(list.key, list);
      this.unindexed.push(list);
    }
  }

  /** In the order in which they run. */
  all(): TaskNode[] {
    return [...this.lists.values()].flatMap(({ handlers }) => handlers);
  }

  private async texts(keywords: readonly Written[], { enclosure }: TaskNode): Promise<string[]> {
    try {
      return toTexts(
        await this.evaluate(
          keywords.map(({ value }) => value),
          enclosure,
        ),
      );
    } catch (error) {
      // A name that needs a host's variables can never be notified, but the handler may still listen.
      if (error instanceof UndefinedError) return [];
      throw error;
    }
  }

  private async describe(handler: TaskNode, list: HandlerList): Promise<Known> {
    const role = handler.enclosure.role?.role;
    const [name] = await this.texts(handler.name ? [handler.name] : [], handler);
    const spellings = (text: string): string[] =>
      role ? [text, `${role.name} : ${text}`, `${roleTitle(role)} : ${text}`] : [text];
    const topics = (await this.texts(handler.listen, handler)).flatMap(spellings);
    return { list, handler, names: name === undefined ? [] : spellings(name), topics };
  }

  private async indexLists(lists: readonly HandlerList[]): Promise<void> {
    for (const list of lists.filter((candidate) => this.isCurrent(candidate))) {
      for (const handler of list.handlers.toReversed()) {
        const known = await this.describe(handler, list);
        for (const text of new Set([...known.names, ...known.topics])) {
          this.index.set(text, [...(this.index.get(text) ?? []).filter((other) => this.isCurrent(other.list)), known]);
        }
      }
    }
  }

  private isCurrent(list: HandlerList): boolean {
    return this.lists.get(list.key) === list;
  }

  /** Names are evaluated only once something is notified. */
  private indexed(): Promise<void> {
    const lists = this.unindexed;
    if (lists.length > 0) [this.unindexed, this.indexing] = [[], this.indexing.then(() => this.indexLists(lists))];
    return this.indexing;
  }

  /** Every name and topic that can be notified. */
  async names(): Promise<string[]> {
    await this.indexed();
    return [...this.index.keys()];
  }

  /** The one handler of that name, and each that listens to it and is not hidden by another of its own name. */
  async matching(notification: string): Promise<TaskNode[]> {
    await this.indexed();
    const candidates = (this.index.get(notification) ?? []).filter(({ list }) => this.isCurrent(list));
    const named = candidates.findLast(({ names }) => names.includes(notification));
    const listening = candidates.filter(({ topics }) => topics.includes(notification));
    const byName = new Map(listening.map(({ handler, names }) => [names[0] ?? handler, handler]));
    return [...(named ? [named.handler] : []), ...byName.values()];
  }
}
