import type { Argv, Host, Step } from '../../../engine/module/index.js';
import { admin, WITH_SBIN } from '../parts/admin.js';
import { when } from '../parts/text.js';
import type { Setting } from './firewalld-settings.js';

// firewall-cmd takes a third of a second to start, and then makes one of these calls to the daemon. Whatever cannot be
// settled here, an error included, is left to it.

const BUS = `${WITH_SBIN}
name=org.fedoraproject.FirewallD1 root=/org/fedoraproject/FirewallD1
call() { busctl --auto-start=no call -- "$@" 2>/dev/null; }
text() { reply=$(call $name "$@") && reply=\${reply#*\\"} && reply=\${reply%\\"}; }
in_zone() {
  permanent=$1 zone=$2 method=$3 signature=$4; shift 4
  [ -n "$zone" ] || { text $root $name getDefaultZone && zone=$reply; } || return
  if [ -z "$permanent" ]; then call $name $root $name.zone "$method" "s$signature" "$zone" "$@"
  else text $root/config $name.config getZoneByName s "$zone" && call $name "$reply" $name.config.zone "$method" "$signature" "$@"
  fi
}
`;

const READ_DAEMON = `${BUS}command -v firewall-cmd >/dev/null || exit
if text $root $name getDefaultZone; then echo "running $reply"
elif [ ! -S /run/dbus/system_bus_socket ] && [ -z "$DBUS_SYSTEM_BUS_ADDRESS" ] ||
  [ "$(call org.freedesktop.DBus / org.freedesktop.DBus NameHasOwner s $name)" = 'b false' ]
then echo "stopped $(sed -n 's/^DefaultZone=//p' /etc/firewalld/firewalld.conf)"
fi`;

const CHANGE = `${BUS}action=$1 timeout=$2; shift 2
in_zone "$@" || exec firewall-cmd $1 "--zone=$2" "$action" $timeout`;

export interface Place {
  readonly isStored: boolean;
  /** Absent for the default zone. */
  readonly zone: string | undefined;
}

/** Whether the daemon runs, and its default zone, as far as either can be told. */
export async function readDaemon(host: Host): Promise<{ isRunning?: boolean; defaultZone?: string }> {
  const [, state, defaultZone] = /^(\w+) (?:([\w-]+)\n$)?/.exec((await host.run({ script: READ_DAEMON })).stdout) ?? [];
  return { isRunning: state === undefined ? undefined : state === 'running', defaultZone };
}

function callWords({ isStored, zone = '' }: Place, method: string, values: Argv, seconds?: number): string[] {
  const timeout = when(seconds !== undefined, `${seconds}`);
  const signature = 's'.repeat(values.length) + 'i'.repeat(timeout.length);
  return [isStored ? '--permanent' : '', zone, method, signature, ...values, ...timeout];
}

/** No real name starts with a dash, and firewall-cmd has the better error for one that does. */
function looksLikeOption({ zone = '' }: Place, values: Argv): boolean {
  return [zone, ...values].some((word) => word.startsWith('-'));
}

async function ask(host: Host, place: Place, method: string, values: Argv = []): Promise<string | undefined> {
  if (looksLikeOption(place, values)) return undefined;
  const { rc, stdout } = await host.run({ script: `${BUS}in_zone "$@"`, args: callWords(place, method, values) });
  return rc === 0 ? /^\w "?(.*?)"?$/m.exec(stdout)?.[1] : undefined;
}

/** A stored interface may be NetworkManager's, which only firewall-cmd consults. */
function callFor({ call }: Setting, { isStored }: Place): Setting['call'] {
  return isStored && call?.noun === 'Interface' ? undefined : call;
}

export async function hasSetting(host: Host, place: Place, setting: Setting): Promise<boolean | undefined> {
  const call = callFor(setting, place);
  const answer = call && (await ask(host, place, `query${call.noun}`, call.values));
  return answer === undefined ? undefined : answer === 'true';
}

export function storedTarget(host: Host, zone: string | undefined): Promise<string | undefined> {
  return ask(host, { isStored: true, zone }, 'getTarget');
}

/** The step that does what firewall-cmd would with `action`. */
export function changeStep(place: Place, setting: Setting, action: string, timeout: number): Step {
  const { isStored, zone } = place;
  const isBinding = action.startsWith('--change-');
  const isTimed = !isStored && setting.isWanted && !isBinding;
  const limit = when(isTimed && timeout > 0, `--timeout=${timeout}`);
  const command = admin(['firewall-cmd', ...when(isStored, '--permanent'), `--zone=${zone}`, action, ...limit]);
  const call = callFor(setting, place);
  const takesTimeout = call?.noun !== 'IcmpBlockInversion';
  if (!call || looksLikeOption(place, call.values) || (limit.length > 0 && !takesTimeout)) return command;
  const verb = !setting.isWanted ? 'remove' : isBinding && !isStored ? 'changeZoneOf' : 'add';
  const words = callWords(
    place,
    verb + call.noun,
    call.values,
    isTimed && takesTimeout ? Math.max(timeout, 0) : undefined,
  );
  return { ...command, script: CHANGE, args: [action, limit[0] ?? '', ...words] };
}
