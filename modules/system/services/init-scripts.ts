import type { Host, Output, Result, Script, Step } from '../../../engine/module/index.js';
import { splitWords } from '../../../engine/values/words.js';
import { lines } from '../../../engine/module/programs.js';
import { admin, WITH_SBIN } from '../parts/admin.js';
import { when } from '../parts/text.js';
import { missingService } from './state.js';

export interface InitService {
  readonly name: string;
  /** Text to look for in the process list, in place of asking the script. */
  readonly pattern: string | undefined;
  readonly arguments: string | undefined;
  /** Run the script itself, which `service` would leave to systemd or give an empty environment. */
  readonly isDirect?: boolean;
}

export interface InitState {
  readonly exists: boolean;
  readonly isRunning: boolean;
  /** The run levels that start it. */
  readonly levels: readonly string[];
  /** Whether any run level starts or stops it. */
  readonly isLinked: boolean;
  /** The program that links scripts into run levels. */
  readonly linker: string | undefined;
}

const READ_LINKS = `${WITH_SBIN}
[ -f "/etc/init.d/$1" ] || exit
for linker in rc-update update-rc.d chkconfig ''; do command -v "$linker" >/dev/null && break; done
echo "\${linker:-none}"
for link in /etc/rc?.d/[SK]??"$1" /etc/runlevels/*/"$1"; do [ -L "$link" ] && printf '%s\\n' "$link"; done`;

/** A daemon that keeps the script's output open must not hold the task, so that output goes through files. */
const CALL_SCRIPT = `${WITH_SBIN}
name=$1 direct=$2; shift 2
if [ "$direct" ]; then set -- "/etc/init.d/$name" "$@"
elif command -v rc-service >/dev/null; then set -- rc-service "$name" "$@"
elif command -v service >/dev/null; then set -- service "$name" "$@"
else set -- "/etc/init.d/$name" "$@"; fi
folder=$(mktemp -d) || exit
$(command -v setsid) "$@" </dev/null >"$folder/out" 2>"$folder/err"
rc=$?
cat "$folder/out"; cat "$folder/err" >&2; rm -r "$folder"
exit $rc`;

export function callScript(
  service: InitService,
  action: string,
  onFailure?: (output: Output) => Result,
): Step & Script {
  // `service` has options of its own, and no way to end them.
  if (service.name.startsWith('-')) throw missingService(service.name);
  return {
    script: CALL_SCRIPT,
    args: [service.name, service.isDirect ? 'direct' : '', action, ...splitWords(service.arguments ?? '')],
    onFailure,
  };
}

/** Many scripts exit with 0 whatever they find, so a one-line answer is read too. */
function saysRunning({ rc, stdout }: Output, name: string): boolean {
  const answer = lines(stdout).length === 1 ? stdout.toLowerCase().replaceAll(name.toLowerCase(), '') : '';
  return rc === 0 && !/stop|dead|inactive|not |could not access pid file/.test(answer);
}

export async function readInitService(host: Host, service: InitService): Promise<InitState> {
  const { name, pattern } = service;
  const [links, status] = await Promise.all([
    host.run({ script: READ_LINKS, args: [name] }),
    host.run(pattern ? { script: 'ps -eww -o args 2>/dev/null || ps -o args' } : callScript(service, 'status')),
  ]);
  const [linker, ...paths] = lines(links.stdout);
  return {
    exists: linker !== undefined,
    isRunning: pattern ? status.stdout.includes(pattern) : saysRunning(status, name),
    isLinked: paths.length > 0,
    levels: paths
      .filter((path) => !/\.d\/K\d\d/.test(path))
      .map((path) => /^\/etc\/(?:rc(.)\.d|runlevels\/([^/]+))/.exec(path)!)
      .map(([, sysv, openrc]) => sysv ?? openrc!),
    linker: linker === 'none' ? undefined : linker,
  };
}

/** Links the script into, or out of, `levels`; with none given, its usual ones. */
export function linkSteps(
  name: string,
  state: InitState,
  enabled: boolean | undefined,
  levels: readonly string[],
): Step[] {
  const isRight =
    levels.length > 0
      ? levels.every((level) => state.levels.includes(level) === enabled)
      : state.levels.length > 0 === enabled;
  if (enabled === undefined || isRight) return [];
  if (state.linker === 'rc-update') return [admin(['rc-update', enabled ? 'add' : 'delete', name, ...levels])];
  if (state.linker === 'chkconfig') {
    const only = when(levels.length > 0, '--level', levels.join(''));
    return [admin(['chkconfig', '--add', name]), admin(['chkconfig', ...only, name, enabled ? 'on' : 'off'])];
  }
  const isDefault = enabled && levels.length === 0 && !state.isLinked;
  return [
    ...(state.isLinked ? [] : [admin(['update-rc.d', name, 'defaults'])]),
    ...(isDefault ? [] : [admin(['update-rc.d', name, enabled ? 'enable' : 'disable', ...levels])]),
  ];
}
