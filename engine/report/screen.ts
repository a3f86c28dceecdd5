import { openSync, writeSync } from 'node:fs';
import { userInfo } from 'node:os';
import type { Settings } from '../config/settings.js';
import type { Status } from './events.js';
import { inert, write } from './print.js';

const HUES = ['black', 'red', 'green', 'yellow', 'blue', 'purple', 'cyan', 'white'];

/** The escape code for one of Ansible's colour names. */
function colourCode(name: string): string {
  const indexed = /^color(\d+)$/.exec(name);
  if (indexed) return `38;5;${indexed[1]}`;
  if (name === 'dark gray') return '1;30';
  const hue = HUES.indexOf(name.replace('bright ', '').replace('magenta', 'purple').replace('gray', 'white'));
  return hue === -1 ? '0' : `${name.startsWith('bright ') ? 1 : 0};${30 + hue}`;
}

export interface Style {
  readonly colour?: string;
  readonly stderr?: boolean;
}

/** Takes text that is ready to be shown. */
export type Sink = (text: string, stderr: boolean) => void;

/** Appends to the file that `log_path` names, in Ansible's layout. */
export function logFile(path: string): Sink {
  const file = openSync(path, 'a', 0o600);
  return (text) => {
    const time = new Date().toISOString().replace('T', ' ').replace('.', ',').slice(0, -1);
    if (text.trim())
      writeSync(file, `${time} p=${process.pid} u=${userInfo().username} n=ansible INFO| ${text.replace(/^\n/, '')}`);
  };
}

/** Where a run's text goes, and how it is coloured. */
export class Screen {
  private readonly coloured: boolean;

  constructor(
    readonly settings: Settings,
    private readonly sink: Sink = write,
    mayColour = true,
  ) {
    this.coloured = mayColour && (settings.forceColor || (!settings.noColor && process.stdout.isTTY));
  }

  colourOf(status: Status): string {
    const { colorOk, colorChanged, colorSkip, colorError, colorUnreachable } = this.settings;
    return {
      ok: colorOk,
      changed: colorChanged,
      skipped: colorSkip,
      failed: colorError,
      unreachable: colorUnreachable,
    }[status];
  }

  /** Text made safe for a terminal, in a colour if colours are on. */
  paint(text: string, colour?: string): string {
    const safe = inert(text);
    return colour && this.coloured ? safe.replace(/.+/g, (line) => `\x1b[${colourCode(colour)}m${line}\x1b[0m`) : safe;
  }

  /** Writes text that `paint` has already been over. */
  write(painted: string, stderr = false): void {
    this.sink(painted, stderr);
  }

  line(text: string, { colour, stderr }: Style = {}): void {
    this.write(this.paint(text.endsWith('\n') ? text : `${text}\n`, colour), stderr);
  }

  banner(title: string): void {
    const width = Math.max(79, (process.stdout.columns || 0) - 1);
    this.line(`\n${title} ${'*'.repeat(Math.max(3, width - title.length))}`);
  }
}
