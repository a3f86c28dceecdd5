const NAMED_HOSTS = 4;

export function duration(seconds: number): string {
  if (seconds < 60) return `${seconds.toFixed(1)}s`;
  return `${Math.floor(seconds / 60)}m${String(Math.floor(seconds % 60)).padStart(2, '0')}s`;
}

export function hostList(hosts: readonly string[]): string {
  if (hosts.length <= NAMED_HOSTS + 1) return hosts.join(', ');
  return `${hosts.slice(0, NAMED_HOSTS).join(', ')} and ${(hosts.length - NAMED_HOSTS).toLocaleString('en')} more`;
}

export function counted(count: number, noun: string): string {
  return `${count.toLocaleString('en')} ${noun}${count === 1 ? '' : 's'}`;
}

export function indented(text: string, spaces: number): string {
  return text.replace(/^(?=.)/gm, ' '.repeat(spaces));
}

/** Collects the hosts of which each thing is true, in the order that the things came. */
export class HostGroups {
  private readonly groups = new Map<string, Set<string>>();

  add(thing: string, host: string): void {
    this.groups.set(thing, (this.groups.get(thing) ?? new Set<string>()).add(host));
  }

  entries(): [thing: string, hosts: string[]][] {
    return [...this.groups].map(([thing, hosts]) => [thing, [...hosts]]);
  }
}
