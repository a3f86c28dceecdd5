import { basename } from 'node:path';
import { toText } from '../values/python.js';
import { paintedDiff } from './diff.js';
import type { Reporter, RunEvent, TaskInfo } from './events.js';
import { printMessage } from './messages.js';
import { formatProblem } from './problem.js';
import { printRecap } from './recap.js';
import { hostLabel, type ResultEvent, resultText, shownResult } from './results.js';
import type { Screen } from './screen.js';

/** Ansible's default format, which people's scripts read. */
export class TextReporter implements Reporter {
  private headed: TaskInfo | undefined;
  private lockstep = true;
  private readonly explained = new Set<string>();

  constructor(
    private readonly screen: Screen,
    private readonly verbosity: number,
  ) {}

  private marker(check: boolean): string {
    return check && this.screen.settings.checkModeMarkers ? ' [CHECK MODE]' : '';
  }

  private printPath({ location }: TaskInfo): void {
    if (location)
      this.screen.line(`task path: ${location.file}:${location.line}`, { colour: this.screen.settings.colorDebug });
  }

  private head(task: TaskInfo): void {
    if (this.lockstep ? this.headed?.id === task.id : this.headed?.name === task.name) return;
    this.headed = task;
    this.explained.clear();
    this.screen.banner(
      `${task.handler ? 'RUNNING HANDLER' : 'TASK'} [${task.name}${task.args ? ` ${task.args}` : ''}]${this.marker(task.check)}`,
    );
    if (this.verbosity >= 2) this.printPath(task);
  }

  private details(event: ResultEvent): string {
    return resultText(shownResult(event, this.verbosity), this.screen.settings, event.verbose || this.verbosity >= 3);
  }

  private printFailure(event: ResultEvent, item: string): void {
    const { screen } = this;
    const style = { colour: screen.colourOf(event.status), stderr: screen.settings.displayFailedStderr };
    const explanation = event.problem && formatProblem('ERROR', event.problem);
    if (screen.settings.showTaskPathOnFailure && this.verbosity < 2) this.printPath(event.task);
    if (explanation && !this.explained.has(explanation)) {
      this.explained.add(explanation);
      screen.line(explanation, { ...style, colour: screen.settings.colorError });
    }
    const verdict = event.status === 'failed' ? 'FAILED!' : 'UNREACHABLE!';
    if (event.type === 'item-result')
      screen.line(`failed: [${hostLabel(event)}] ${item} => ${this.details(event)}`, style);
    else if (!event.looped) screen.line(`fatal: [${hostLabel(event)}]: ${verdict} => ${this.details(event)}`, style);
    if (event.type === 'host-result' && event.ignored)
      screen.line('...ignoring', { colour: screen.settings.colorSkip });
  }

  private printResult(event: ResultEvent): void {
    const { screen } = this;
    const { status, task } = event;
    const item = event.type === 'item-result' ? `(item=${toText(event.label)})` : '';
    const succeeded = status === 'ok' || status === 'changed';
    if (succeeded && (/^include_(tasks|role)$/.test(task.action) || (event.type === 'host-result' && event.looped)))
      return;
    if (
      (status === 'ok' && !screen.settings.displayOkHosts) ||
      (status === 'skipped' && !screen.settings.displaySkippedHosts)
    )
      return;
    this.head(task);
    if (status === 'changed') for (const diff of event.diffs) screen.write(paintedDiff(diff, screen));
    if (!succeeded && status !== 'skipped') return this.printFailure(event, item);
    const start = succeeded
      ? `${status}: [${hostLabel(event)}]${item && ` => ${item}`}`
      : `skipping: [${event.host}]${item && ` => ${item} `}`;
    const isQuietGathering = /^(gather_facts|setup)$/.test(task.action) && this.verbosity < 3;
    const detailed = (this.verbosity > 0 || (event.verbose && succeeded)) && !isQuietGathering;
    screen.line(detailed ? `${start} => ${this.details(event)}` : start, { colour: screen.colourOf(status) });
  }

  readonly listen = (event: RunEvent): void => {
    const { screen } = this;
    const { settings } = screen;
    switch (event.type) {
      case 'playbook-start':
        if (this.verbosity >= 2) screen.banner(`PLAYBOOK: ${basename(event.path)}`);
        if (this.marker(event.check)) screen.banner('DRY RUN');
        return;
      case 'play-start':
        [this.lockstep, this.headed] = [event.lockstep, undefined];
        return screen.banner(`PLAY${event.name && ` [${event.name}]`}${this.marker(event.check)}`);
      case 'no-hosts-matched':
        return screen.line('skipping: no hosts matched', { colour: settings.colorSkip });
      case 'no-hosts-remaining':
        return screen.banner('NO MORE HOSTS LEFT');
      case 'task-start':
        if (this.lockstep && settings.displayOkHosts && settings.displaySkippedHosts) this.head(event.task);
        return;
      case 'retry':
        return screen.line(
          `FAILED - RETRYING: [${event.host}]: ${event.task.name} (${event.retriesLeft} retries left).`,
          { colour: settings.colorDebug },
        );
      case 'item-result':
      case 'host-result':
        return this.printResult(event);
      case 'included': {
        const item = event.label === undefined ? '' : ` => (item=${toText(event.label)})`;
        return screen.line(`included: ${event.name} for ${event.hosts.join(', ')}${item}`, {
          colour: settings.colorIncluded,
        });
      }
      case 'recap':
        printRecap(event, screen);
        if (this.marker(event.check)) screen.banner('DRY RUN');
        return;
      default:
        printMessage(event, screen);
    }
  };
}
