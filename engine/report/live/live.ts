import type { Settings } from '../../config/settings.js';
import type { HostCounts, Reporter, RunEvent } from '../events.js';
import { printMessage } from '../messages.js';
import { inert } from '../print.js';
import { placeText } from '../problem.js';
import { printCustomStats } from '../recap.js';
import { Screen } from '../screen.js';
import { type Frame, Region } from './region.js';
import { TaskView } from './task-view.js';
import { counted, duration, HostGroups, hostList } from '../words.js';

const HOSTS_SHOWN = 6;
const SLOWEST_SHOWN = 5;
/** A task quicker than this is not worth naming as slow. */
const SLOW_SECONDS = 0.5;

/** The view on a terminal: a line for each finished task, and under them what is still going on. */
export class LiveReporter implements Reporter {
  private readonly region = new Region(() => this.frame());
  private readonly screen: Screen;
  private readonly running = new Map<number, TaskView>();
  private readonly lastFailure = new Map<string, string>();
  private readonly timings = new Map<string, number>();
  private readonly started = performance.now();
  private hostsInPlay = 0;

  constructor(settings: Settings) {
    this.screen = new Screen(settings, this.region.sink);
  }

  private frame(): Frame | undefined {
    const views = [...this.running.values()];
    const [first] = views;
    if (!first) return undefined;
    const working = views.flatMap((view) => [...view.working].map(([host, { since }]) => ({ view, host, since })));
    const room = Math.max(1, Math.min(HOSTS_SHOWN, (process.stdout.rows || 24) - 4));
    const longest = working.sort((a, b) => a.since - b.since).slice(0, room);
    const tail = Math.floor((room * 2) / Math.max(longest.length, 1)) - 1;
    const lines = longest.flatMap(({ view, host }) => {
      const [heading, ...output] = view.activity(host, longest.length > 2 ? 1 : tail);
      return [views.length > 1 ? `${inert(view.task.name)}: ${heading}` : heading!, ...output];
    });
    if (working.length > longest.length) lines.push(`and ${counted(working.length - longest.length, 'more host')}`);
    const progress =
      first.total > 1 ? `  ${first.done}/${first.total}${first.done > 0 ? `: ${first.counts()}` : ''}` : '';
    return {
      title: views.length > 1 ? `${counted(working.length, 'host')} at work` : inert(first.task.name) + progress,
      lines,
    };
  }

  private printEnding(hosts: ReadonlyMap<string, HostCounts>): void {
    const { screen } = this;
    const { colorError, colorChanged, colorOk } = screen.settings;
    const [failures, recap] = [new HostGroups(), new HostGroups()];
    for (const host of [...hosts.keys()].sort()) {
      const counts = hosts.get(host)!;
      if (counts.failed + counts.unreachable > 0) failures.add(this.lastFailure.get(host) ?? 'failed', host);
      recap.add(
        Object.entries(counts)
          .flatMap(([name, count]) => (count > 0 || name === 'ok' || name === 'changed' ? `${name}=${count}` : []))
          .join(' '),
        host,
      );
    }
    const slowest = [...this.timings].filter(([, seconds]) => seconds >= SLOW_SECONDS).sort((a, b) => b[1] - a[1]);
    if (slowest.length > 0) screen.line('\nSlowest tasks');
    for (const [name, seconds] of slowest.slice(0, SLOWEST_SHOWN))
      screen.line(`${duration(seconds).padStart(8)}  ${name}`);
    if (failures.entries().length > 0) screen.line('\nFailures');
    for (const [failure, names] of failures.entries())
      screen.line(`  ${hostList(names)}: ${failure}`, { colour: colorError });
    screen.line(
      `\nPLAY RECAP  ${counted(hosts.size, 'host')} in ${duration((performance.now() - this.started) / 1000)}`,
    );
    for (const [counts, names] of recap.entries()) {
      const colour = /failed|unreachable/.test(counts)
        ? colorError
        : counts.includes('changed=0')
          ? colorOk
          : colorChanged;
      screen.line(`  ${hostList(names)}: ${counts}`, { colour });
    }
  }

  readonly listen = (event: RunEvent): void => {
    const { screen } = this;
    const view = 'task' in event ? this.running.get(event.task.id) : undefined;
    switch (event.type) {
      case 'play-start':
        this.hostsInPlay = event.hosts.length;
        return screen.line(
          `\nPLAY ${event.name}  (${counted(event.hosts.length, 'host')}${event.check ? ', check only' : ''})`,
        );
      case 'no-hosts-remaining':
        return screen.line('Too many hosts have failed: the run stops here.', { colour: screen.settings.colorError });
      case 'task-start':
        return void this.running.set(event.task.id, new TaskView(event.task, event.hosts.length, screen));
      case 'host-start':
        return view?.start(event.host);
      case 'progress':
        return view?.progress(event.host, event.text);
      case 'retry':
        return view?.progress(event.host, `${event.retriesLeft} retries left`);
      case 'item-result':
      case 'host-result':
        if (event.problem) {
          const { location } = event.task;
          this.lastFailure.set(event.host, `${event.task.name}${location ? ` (${placeText(location)})` : ''}`);
        }
        if (view) return view.result(event);
        // A file that an include could not load is reported after the include has ended.
        return event.problem && printMessage({ type: 'error', ...event.problem }, screen);
      case 'task-end':
        this.running.delete(event.task.id);
        this.timings.set(event.task.name, Math.max(this.timings.get(event.task.name) ?? 0, event.seconds));
        return view?.done ? screen.write(view.summary(event.seconds, this.hostsInPlay > 1)) : undefined;
      case 'recap':
        this.printEnding(event.hosts);
        return printCustomStats(event.customStats, screen);
      default:
        printMessage(event, screen);
    }
  };

  suspend<T>(ask: () => Promise<T>): Promise<T> {
    return this.region.suspend(ask);
  }

  close(): Promise<void> {
    return this.region.close();
  }
}
