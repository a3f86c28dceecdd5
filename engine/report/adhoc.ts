import { dumpJson } from '../values/json.js';
import { toText } from '../values/python.js';
import { paintedDiff } from './diff.js';
import type { Reporter, RunEvent } from './events.js';
import { printMessage } from './messages.js';
import { formatProblem } from './problem.js';
import { type ResultEvent, resultText, shownResult } from './results.js';
import type { Screen } from './screen.js';

const WORDS = { ok: 'SUCCESS', changed: 'CHANGED', skipped: 'SKIPPED', failed: 'FAILED', unreachable: 'UNREACHABLE' };

/** The format of `ansible`, with a block or a line for each host. */
export class AdhocReporter implements Reporter {
  constructor(
    private readonly screen: Screen,
    private readonly verbosity: number,
    private readonly oneLine: boolean,
  ) {}

  private describe(event: ResultEvent): string {
    const { host, status, result, task } = event;
    const text = (key: string): string => toText(result.get(key) ?? '');
    const start = `${host} | ${WORDS[status]}`;
    if (status === 'skipped') return start;
    if (status === 'unreachable' && this.oneLine) return `${start}!: ${text('msg')}`;
    if (/^(command|shell|raw)$/.test(task.action) && status !== 'unreachable' && !result.has('ansible_job_id')) {
      const rc = `${start} | rc=${toText(result.get('rc') ?? -1)}`;
      if (!this.oneLine) return `${rc} >>\n${text('stdout')}${text('stderr')}${text('msg')}\n`;
      const output = `(stdout) ${text('stdout')}${text('stderr') && ` (stderr) ${text('stderr')}`}`;
      return `${rc} | ${output.replaceAll('\n', '\\n').replaceAll('\r', '\\r')}`;
    }
    const shown = shownResult(event, this.verbosity);
    const details = this.oneLine
      ? dumpJson(shown, { sortKeys: true, ensureAscii: false, separators: [',', ': '] })
      : resultText(shown, this.screen.settings, true);
    return `${start}${status === 'failed' || status === 'unreachable' ? '!' : ''} => ${details}`;
  }

  readonly listen = (event: RunEvent): void => {
    const { screen } = this;
    if (event.type !== 'host-result') return printMessage(event, screen);
    if (event.status === 'changed') for (const diff of event.diffs) screen.write(paintedDiff(diff, screen));
    if (event.problem && !this.oneLine)
      screen.line(formatProblem('ERROR', event.problem), { colour: screen.settings.colorError });
    screen.line(this.describe(event), { colour: screen.colourOf(event.status) });
  };
}
