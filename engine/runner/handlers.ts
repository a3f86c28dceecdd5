import { type HandlerList, roleTitle, type TaskNode, type Written } from '../playbook/tree.js';
import { UndefinedError } from '../values/errors.js';
import { toTexts } from './keywords.js';
import type { Evaluate } from './tags.js';

interface Known {
  readonly handler: TaskNode;
  readonly names: readonly string[];
  readonly topics: readonly string[];
}

/** The handlers of one play, and which of them a notification reaches. */
export class Handlers {
  private readonly lists = new Map<string, HandlerList>();
  private readonly described = new WeakMap<HandlerList, Promise<Known[]>>();
  private matches = new Map<string, Promise<TaskNode[]>>();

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
      this.matches = new Map();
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

  private async describe(handler: TaskNode): Promise<Known> {
    const role = handler.enclosure.role?.role;
    const [name] = await this.texts(handler.name ? [handler.name] : [], handler);
    const names =
      name === undefined ? [] : [name, ...(role ? [`${role.name} : ${name}`, `${roleTitle(role)} : ${name}`] : [])];
    return { handler, names, topics: await this.texts(handler.listen, handler) };
  }

  /** In the order in which they are searched. */
  private async known(): Promise<Known[]> {
    const lists = [...this.lists.values()].reverse().map((list) => {
      if (!this.described.has(list))
        this.described.set(list, Promise.all(list.handlers.map((handler) => this.describe(handler))));
      return this.described.get(list)!;
    });
    return (await Promise.all(lists)).flat();
  }

  /** Every name and topic that can be notified. */
  async names(): Promise<string[]> {
    return (await this.known()).flatMap(({ names, topics }) => [...names.slice(0, 1), ...topics]);
  }

  private async search(notification: string): Promise<TaskNode[]> {
    const known = await this.known();
    const named = known.find(({ names }) => names.includes(notification));
    const listening = known.filter(({ topics }) => topics.includes(notification));
    const unshadowed = listening.filter(
      (one) => !one.names[0] || listening.find(({ names }) => names[0] === one.names[0]) === one,
    );
    return [...(named ? [named] : []), ...unshadowed].map(({ handler }) => handler);
  }

  matching(notification: string): Promise<TaskNode[]> {
    if (!this.matches.has(notification)) this.matches.set(notification, this.search(notification));
    return this.matches.get(notification)!;
  }
}
