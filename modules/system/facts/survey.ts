import type { Host, Identity } from '../../../engine/module/index.js';
import { lines } from '../../../engine/module/programs.js';

/** What to learn of a host. Paths are fixed shell patterns. */
export interface Probe {
  /** Files to read. One `head` reads those of every probe. */
  readonly files?: readonly string[];
  /** Links to read. One `ls` reads those of every probe. */
  readonly links?: readonly string[];
  /** Paths that need only be known to exist. */
  readonly paths?: readonly string[];
  /** Shell text that calls `section NAME` before it prints. `has PROGRAM` tests for a program. */
  readonly script?: string;
}

/** Sections are headed as `head` heads files, so that one parser serves both. */
const HEADING = /\n==> (.+) <==\n/;

const PRELUDE = String.raw`
section() { printf '\n==> %s <==\n' "$1"; }
has() { command -v "$1" >/dev/null; }
exec 2>/dev/null
`;

/** What a host answered to its probes. */
export class Survey {
  private readonly sections = new Map<string, string>();
  private readonly targets = new Map<string, string>();
  private readonly paths: Set<string>;
  private readonly folders = new Map<string, Set<string>>();

  constructor(
    output: string,
    readonly identity: Identity,
  ) {
    const parts = output.split(HEADING);
    for (let at = 1; at < parts.length; at += 2) {
      if (!this.sections.has(parts[at]!)) this.sections.set(parts[at]!, parts[at + 1]!);
    }
    for (const [, path, target] of this.text('links').matchAll(/^l[^/\n]*(\/.*?) -> (.*)$/gm)) {
      this.targets.set(path!, target!);
    }
    this.paths = new Set([...this.sections.keys(), ...this.targets.keys(), ...lines(this.text('paths'))]);
    for (const path of this.paths) this.index(path);
  }

  private index(path: string): void {
    for (let end = path.length, cut; (cut = path.lastIndexOf('/', end - 1)) > 0; end = cut) {
      const folder = path.slice(0, cut);
      const known = this.folders.get(folder);
      this.folders.set(folder, (known ?? new Set<string>()).add(path.slice(cut + 1, end)));
      if (known) return;
    }
  }

  /** A file's or section's text; empty if there is none. */
  text(name: string): string {
    return this.sections.get(name) ?? '';
  }

  /** A file's or section's trimmed text, unless that is empty. */
  value(name: string): string | undefined {
    return this.text(name).trim() || undefined;
  }

  has(path: string): boolean {
    return this.paths.has(path) || this.folders.has(path);
  }

  /** The last part of a link's target. */
  linkedName(path: string): string | undefined {
    return this.targets.get(path)?.split('/').at(-1);
  }

  link(path: string): string | undefined {
    return this.targets.get(path);
  }

  /** The names in a folder that some probe met. */
  list(folder: string): string[] {
    return [...(this.folders.get(folder) ?? [])];
  }
}

function surveyScript(probes: readonly Probe[], variables: readonly string[]): string {
  const all = (kind: 'files' | 'links' | 'paths'): string =>
    [...new Set(probes.flatMap((probe) => probe[kind] ?? []))].join(' ');
  const [files, links, paths] = [all('files'), all('links'), all('paths')];
  return [
    PRELUDE,
    // The files come first, as the environment among them must not show the variables set below.
    files && `echo; head -n 1000000 /dev/null ${files}`,
    links && `section links; QUOTING_STYLE=literal ls -ldn ${links}`,
    paths && `section paths; for path in ${paths}; do [ -e "$path" ] && printf '%s\\n' "$path"; done`,
    'PATH=$PATH:/usr/local/sbin:/usr/sbin:/sbin',
    ...variables.map((name, index) => `${name}=\${${index + 1}}`),
    ...probes.map((probe) => probe.script ?? ''),
  ].join('\n');
}

/** Runs probes in one round trip. Their scripts see `variables`, and `$system` and `$userland` of the host's identity. */
export async function survey(
  host: Host,
  probes: readonly Probe[],
  variables: Readonly<Record<string, string>> = {},
): Promise<Survey> {
  const script = surveyScript(probes, ['system', 'userland', ...Object.keys(variables)]);
  const { stdout } = await host.run({ script, args: Object.values(variables), withSystem: true });
  return new Survey(stdout, await host.identity());
}
