import { splitWords } from '../../values/words.js';

/** Settings that the built-in client honours. */
const HONOURED =
  'host hostname user port addressfamily bindaddress identityfile identitiesonly identityagent forwardagent proxyjump ' +
  'proxycommand stricthostkeychecking userknownhostsfile globalknownhostsfile hashknownhosts hostkeyalias batchmode ' +
  'connecttimeout connectionattempts serveraliveinterval serveralivecountmax preferredauthentications ' +
  'pubkeyauthentication passwordauthentication kbdinteractiveauthentication challengeresponseauthentication ' +
  'gssapiauthentication ciphers macs kexalgorithms hostkeyalgorithms sendenv';

/** Settings that change neither who is trusted nor what a command sees. */
const HARMLESS =
  'controlmaster controlpath controlpersist compression loglevel requesttty tcpkeepalive ipqos addkeystoagent usekeychain ' +
  'ignoreunknown updatehostkeys visualhostkey fingerprinthash numberofpasswordprompts forwardx11 forwardx11trusted ' +
  'escapechar gssapidelegatecredentials pubkeyacceptedalgorithms pubkeyacceptedkeytypes';

/** Settings that only `ssh` can honour, unless they are off. */
const FOR_SSH_ALONE =
  'certificatefile pkcs11provider localforward remoteforward dynamicforward setenv knownhostscommand revokedhostkeys ' +
  'bindinterface proxyusefdpass hostbasedauthentication gssapikeyexchange verifyhostkeydns permitlocalcommand tunnel ' +
  'nohostauthenticationforlocalhost checkhostip';

const PLAIN = new Set(`${HONOURED} ${HARMLESS} ${FOR_SSH_ALONE}`.split(' '));

/** Whether a setting can be read without asking `ssh` what it means. */
export function isPlainSetting(name: string): boolean {
  return PLAIN.has(name);
}

/** A line's setting, in lower case, and its value. */
export function splitSetting(line: string): [name: string, value: string] {
  const [, name = '', value = ''] = /^\s*([^\s=]*)\s*=?\s*(.*)$/s.exec(line.trimEnd())!;
  return [name.toLowerCase(), value];
}

/** The settings of ssh_config that hold for one host. */
export class SshOptions {
  private readonly values = new Map<string, string[]>();

  constructor(
    /** The name that was asked for, before `HostName`. */
    readonly alias: string,
    /** `ssh -G` prints values with no quoting. */
    private readonly areQuoted: boolean,
  ) {}

  add(name: string, value: string): void {
    const rival = name === 'proxyjump' ? 'proxycommand' : name === 'proxycommand' ? 'proxyjump' : '';
    if (this.values.has(rival)) return;
    const current = name === 'challengeresponseauthentication' ? 'kbdinteractiveauthentication' : name;
    this.values.set(current, [...(this.values.get(current) ?? []), value]);
  }

  /** The rest of the line, as it was written. `none` switches a setting off. */
  line(name: string): string | undefined {
    const value = this.values.get(name)?.[0];
    return value?.toLowerCase() === 'none' ? undefined : value;
  }

  /** One value for each time the setting was given. */
  all(name: string): string[] {
    return (this.values.get(name) ?? []).map((value) => (this.areQuoted ? (this.split(value)[0] ?? '') : value));
  }

  text(name: string): string | undefined {
    return this.all(name)[0];
  }

  words(name: string): string[] | undefined {
    const value = this.values.get(name)?.[0];
    return value === undefined ? undefined : this.split(value);
  }

  flag(name: string, fallback: boolean): boolean {
    const value = this.text(name);
    return value === undefined ? fallback : !/^(no|false|none|off)$/i.test(value);
  }

  /** A count, or a time such as `1m30s` in seconds. */
  number(name: string): number | undefined {
    const units: Readonly<Record<string, number>> = { m: 60, h: 3600, d: 86_400, w: 604_800 };
    const parts = [...(this.text(name) ?? '').toLowerCase().matchAll(/(\d+)([mhdw]?)/g)];
    return parts.length === 0
      ? undefined
      : parts.reduce((sum, [, count, unit]) => sum + Number(count) * (units[unit!] ?? 1), 0);
  }

  /** The name of a setting that the built-in client cannot honour, if there is one. */
  get unsupported(): string | undefined {
    return FOR_SSH_ALONE.split(' ').find((name) => this.flag(name, false));
  }

  get sentVariables(): string[] {
    return (this.values.get('sendenv') ?? []).flatMap((value) => this.split(value));
  }

  private split(value: string): string[] {
    return this.areQuoted ? splitWords(value.replace(/\s#[^"']*$/, '')) : value.split(' ');
  }
}
