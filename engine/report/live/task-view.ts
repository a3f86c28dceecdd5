import { toText } from '../../values/python.js';
import { dumpYaml } from '../../values/yaml-dump.js';
import { paintedDiff } from '../diff.js';
import type { Status, TaskInfo } from '../events.js';
import { inert } from '../print.js';
import { formatProblem } from '../problem.js';
import { type ResultEvent, shownResult } from '../results.js';
import type { Screen } from '../screen.js';
import { duration, HostGroups, hostList, indented } from '../words.js';

const TAIL_LINES = 5;
const FAILURE_LINES = 20;
const WORST_FIRST = ['unreachable', 'failed', 'changed', 'ok', 'skipped'] as const;
const MARKS: Record<Status, string> = { unreachable: '✖', failed: '✖', changed: '●', ok: '✔', skipped: '-' };

interface Working {
  readonly since: number;
  items: number;
  tail: string[];
}

function lastLines(text: string): string {
  const lines = text.trimEnd().split('\n');
  return [
    ...(lines.length > FAILURE_LINES ? [`... ${lines.length - FAILURE_LINES} lines before`] : []),
    ...lines.slice(-FAILURE_LINES),
  ].join('\n');
}

/** One task in the live view: who is still at it, and then what came of it. Hosts with the same outcome are shown once. */
export class TaskView {
  readonly working = new Map<string, Working>();
  private readonly finished = new Map<Status | 'ignored', string[]>();
  private readonly details = new HostGroups();

  constructor(
    readonly task: TaskInfo,
    readonly total: number,
    private readonly screen: Screen,
  ) {}

  get done(): number {
    return [...this.finished.values()].reduce((sum, hosts) => sum + hosts.length, 0);
  }

  start(host: string): void {
    this.working.set(host, { since: performance.now(), items: 0, tail: [] });
  }

  progress(host: string, text: string): void {
    const working = this.working.get(host);
    if (working)
      working.tail = [...(text.endsWith('\n') ? working.tail : []), ...text.trimEnd().split('\n')].slice(-TAIL_LINES);
  }

  private detail(event: ResultEvent): string {
    const { screen } = this;
    const { status, problem, result, diffs } = event;
    if (status === 'failed' || status === 'unreachable') {
      const streams = ['stdout', 'stderr']
        .filter((name) => result.get(name))
        .map((name) => `${name}:\n${indented(lastLines(toText(result.get(name)!)), 2)}\n`);
      const cause = problem
        ? formatProblem('ERROR', problem).replace(/^\[ERROR\]: (Task failed: )?((Module|Action) failed: )?/, '')
        : '';
      return screen.paint(`${cause.trimEnd()}${cause && '\n'}${streams.join('')}`, screen.colourOf(status));
    }
    const shown = event.verbose && status !== 'skipped' ? shownResult(event, 0) : undefined;
    const message = shown?.get('msg') ?? shown;
    const text =
      message === undefined
        ? ''
        : typeof message === 'object'
          ? dumpYaml(message, { flow: 'none', width: -1, literalBlocks: true })
          : `${toText(message)}\n`;
    return (
      screen.paint(text) +
      (status === 'changed' ? diffs.map((diff) => paintedDiff(diff, screen).replace(/\n+$/, '\n')).join('') : '')
    );
  }

  result(event: ResultEvent): void {
    const { host, status } = event;
    const detail = this.detail(event);
    if (event.type === 'item-result') {
      const working = this.working.get(host);
      if (working) working.items++;
      const label = this.screen.paint(
        `${toText(event.label)}${detail ? ':' : ''}`.replaceAll('\n', ' ').slice(0, 200),
        this.screen.colourOf(status),
      );
      if (detail || status === 'changed') this.details.add(`${label}\n${indented(detail, 2)}`, host);
      return;
    }
    if (detail) this.details.add(detail, host);
    this.working.delete(host);
    const kind = event.ignored ? 'ignored' : status;
    if (!this.finished.has(kind)) this.finished.set(kind, []);
    this.finished.get(kind)!.push(host);
  }

  /** A line for each host that is still at work, with the end of its output. */
  activity(host: string, tailLines: number): string[] {
    const { since, items, tail } = this.working.get(host)!;
    const heading = `${host}  ${duration((performance.now() - since) / 1000)}${items > 0 ? `  item ${items + 1}` : ''}`;
    const lines =
      tailLines <= 1
        ? [`${heading}  ${tail.at(-1) ?? ''}`]
        : [heading, ...tail.slice(-tailLines).map((line) => `  ${line}`)];
    return lines.map((line) => inert(line.slice(0, 300)).replaceAll('\t', ' '));
  }

  counts(): string {
    const kinds = [...WORST_FIRST, 'ignored' as const].filter((kind) => this.finished.has(kind));
    return kinds.map((kind) => (this.total === 1 ? kind : `${this.finished.get(kind)!.length} ${kind}`)).join(', ');
  }

  /** What stays on the screen once the task has ended. `named` says whether the run has hosts to tell apart. */
  summary(seconds: number, named: boolean): string {
    const { screen, task } = this;
    const status = WORST_FIRST.find((kind) => this.finished.has(kind)) ?? 'ok';
    if (
      (status === 'skipped' && !screen.settings.displaySkippedHosts) ||
      (status === 'ok' && !screen.settings.displayOkHosts)
    )
      return '';
    const only = named && this.total === 1 ? `${[...this.finished.values()].flat().join()} ` : '';
    const figures = `${only}${this.counts()}${seconds >= 0.05 ? `  ${duration(seconds)}` : ''}`;
    const title = `${task.handler ? 'handler: ' : ''}${task.name}`;
    const gap = ' '.repeat(
      Math.max(2, Math.min(process.stdout.columns || 80, 100) - 3 - title.length - figures.length),
    );
    const lines = [
      `${screen.paint(MARKS[status], screen.colourOf(status))} ${screen.paint(title)}${gap}${screen.paint(figures, screen.colourOf(status))}\n`,
    ];
    const changed = this.finished.get('changed') ?? [];
    const details = this.details.entries();
    if (details.length === 0 && changed.length > 0 && changed.length < this.total)
      lines.push(screen.paint(`    changed: ${hostList(changed)}\n`, screen.colourOf('changed')));
    const byHosts = new Map<string, string>();
    for (const [detail, hosts] of details) {
      const who = this.total === 1 ? '' : hosts.length === this.total ? 'all hosts' : hostList(hosts);
      byHosts.set(who, (byHosts.get(who) ?? '') + detail);
    }
    for (const [who, text] of byHosts) lines.push(who && screen.paint(`    ${who}:\n`), indented(text, who ? 6 : 4));
    return lines.join('');
  }
}
