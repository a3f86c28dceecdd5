import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { dumpJson } from '../values/json.js';
import type { Problem, Reporter, RunEvent } from './events.js';
import { inert } from './print.js';
import { formatProblem } from './problem.js';
import { type ResultEvent, shownResult } from './results.js';

type Verdict = 'passed' | 'skipped' | 'failure' | 'error';

interface Suite {
  readonly name: string;
  readonly cases: { readonly verdict: Verdict; readonly xml: string }[];
}

function escaped(text: string): string {
  return inert(text.toWellFormed())
    .replace(/[&<>"\n]/g, (character) => `&#${character.charCodeAt(0)};`)
    .replace(/[\ufffe\uffff]/g, '\ufffd');
}

function element(name: string, attributes: Record<string, string | number | undefined>, content = ''): string {
  const given = Object.entries(attributes).filter(([, value]) => value !== undefined);
  return `<${name}${given.map(([key, value]) => ` ${key}="${escaped(String(value))}"`).join('')}>${content}</${name}>`;
}

function verdictOf({ status, ignored }: Extract<RunEvent, { type: 'host-result' }>): Verdict {
  if (status === 'skipped') return 'skipped';
  return ignored || status === 'ok' || status === 'changed' ? 'passed' : status === 'failed' ? 'failure' : 'error';
}

/** Writes a JUnit report when the run ends: a suite for each play, and a case for each task on each host. */
export class JunitReporter implements Reporter {
  private readonly suites: Suite[] = [];
  private readonly turns = new Map<string, { since: number; failures: ResultEvent[] }>();

  /** The file is made now, so that a path that cannot be written stops the run before it starts. */
  constructor(private readonly path: string) {
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, '');
  }

  private addError(problem: Problem): void {
    const xml = element(
      'testcase',
      { name: 'The run' },
      element('error', { message: problem.message }, escaped(formatProblem('ERROR', problem))),
    );
    this.suites.push({ name: 'play', cases: [{ verdict: 'error', xml }] });
  }

  readonly listen = (event: RunEvent): void => {
    if (event.type === 'play-start') this.suites.push({ name: event.name, cases: [] });
    else if (event.type === 'error') this.addError(event);
    else if (event.type === 'host-start') this.turns.set(event.host, { since: performance.now(), failures: [] });
    else if (event.type === 'item-result' && event.problem) this.turns.get(event.host)?.failures.push(event);
    if (event.type !== 'host-result') return;

    const { task, host } = event;
    const { since = performance.now(), failures = [] } = this.turns.get(host) ?? {};
    this.turns.delete(host);
    const verdict = verdictOf(event);
    const causes = verdict === 'failure' || verdict === 'error' ? [...failures, event] : [];
    const body = causes.map((cause) => dumpJson(shownResult(cause, 0), { indent: 2, ensureAscii: false })).join('\n');
    const outcome =
      verdict === 'passed' ? '' : element(verdict, { message: causes[0]?.problem?.message }, escaped(body));
    const time = ((performance.now() - since) / 1000).toFixed(3);
    const xml = element(
      'testcase',
      { classname: host, name: task.name, time, file: task.location?.file, line: task.location?.line },
      outcome,
    );
    this.suites.at(-1)!.cases.push({ verdict, xml });
  };

  async close(): Promise<void> {
    const suites = this.suites.map(({ name, cases }) => {
      const count = (wanted: Verdict): number => cases.filter(({ verdict }) => verdict === wanted).length;
      const counts = {
        tests: cases.length,
        failures: count('failure'),
        errors: count('error'),
        skipped: count('skipped'),
      };
      return element('testsuite', { name, ...counts }, `\n${cases.map(({ xml }) => `${xml}\n`).join('')}`);
    });
    writeFileSync(
      this.path,
      `<?xml version="1.0" encoding="UTF-8"?>\n${element('testsuites', {}, `\n${suites.join('\n')}\n`)}\n`,
    );
  }
}
