import { dumpJson } from '../values/json.js';
import type { Dict } from '../values/model.js';
import { toText } from '../values/python.js';
import type { HostCounts, RunEvent } from './events.js';
import type { Screen } from './screen.js';

function row(host: string, counts: HostCounts, screen: Screen): string {
  const { colorOk, colorChanged, colorUnreachable, colorError, colorSkip, colorWarn } = screen.settings;
  const colours = {
    ok: colorOk,
    changed: colorChanged,
    unreachable: colorUnreachable,
    failed: colorError,
    skipped: colorSkip,
    rescued: colorOk,
    ignored: colorWarn,
  };
  const cells = Object.entries(colours).map(([name, colour]) => {
    const count = counts[name as keyof HostCounts];
    return screen.paint(`${name}=${String(count).padEnd(4)}`, count > 0 ? colour : undefined);
  });
  const worst = counts.failed + counts.unreachable > 0 ? colorError : counts.changed > 0 ? colorChanged : colorOk;
  return `${screen.paint(host.padEnd(26), worst)} : ${cells.join(' ')}\n`;
}

export function printRecap({ hosts, customStats }: Extract<RunEvent, { type: 'recap' }>, screen: Screen): void {
  screen.banner('PLAY RECAP');
  const rows = [...hosts.keys()].sort().map((host) => row(host, hosts.get(host)!, screen));
  screen.write(`${rows.join('')}\n`);
  printCustomStats(customStats, screen);
}

export function printCustomStats(customStats: Dict | undefined, screen: Screen): void {
  if (!screen.settings.showCustomStats || !customStats?.size) return;
  screen.banner('CUSTOM STATS:');
  const stats = (owner: string): string =>
    dumpJson(customStats.get(owner)!, { indent: 1, sortKeys: true, ensureAscii: false }).replaceAll('\n', '');
  for (const host of [...customStats.keys()].map(toText).sort())
    if (host !== '_run') screen.line(`\t${host}: ${stats(host)}`);
  if (customStats.has('_run')) screen.line(`\n\tRUN: ${stats('_run')}`);
  screen.line('');
}
