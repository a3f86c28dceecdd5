import { flag, integer, list, path, type Setting, text } from './kinds.js';
import { declaredSettings, type Settings } from './settings.js';
import { HOME, plugins, TABLE } from './table.js';

type SettingValue = string | number | boolean | readonly string[] | null;

export interface NamedSetting {
  readonly value: SettingValue;
  readonly origin: string;
}

/** Ansible's defaults for the settings that play leaves unset. */
const ANSIBLE_DEFAULTS: Readonly<Record<string, string | number>> = {
  DEFAULT_FORKS: 5,
  DEFAULT_BECOME_FLAGS: '',
  CACHE_PLUGIN_PREFIX: 'ansible_facts',
  ssh_args: '-C -o ControlMaster=auto -o ControlPersist=60s',
  ssh_executable: 'ssh',
};

const PLUGIN_KINDS = 'cache callback cliconf connection httpapi inventory netconf strategy terminal vars'.split(' ');
const PERSISTENT = { section: 'persistent_connection' };

/** Settings of Ansible's that play does not act on, and that a playbook may still read. */
// prettier-ignore
const READ_ONLY: readonly Setting<unknown>[] = [
  ...PLUGIN_KINDS.map((kind) => plugins(`DEFAULT_${kind.toUpperCase()}_PLUGIN_PATH`, kind, `${kind}_plugins`, '')),
  plugins('BECOME_PLUGIN_PATH', 'become', 'become_plugins', ''),
  ...['ACTION_WARNINGS', 'COLLECTIONS_SCAN_SYS_PATH', 'DEFAULT_JINJA2_NATIVE', 'DEVEL_WARNING', 'SYSTEM_WARNINGS'].map((name) => flag(name, 'true', '')),
  ...['ANSIBLE_NOCOWS', 'DEFAULT_ALLOW_UNSAFE_LOOKUPS', 'DEFAULT_DEBUG', 'DEFAULT_KEEP_REMOTE_FILES', 'DEFAULT_NO_TARGET_SYSLOG', 'DEFAULT_SU',
    'ENABLE_TASK_DEBUGGER', 'USE_PERSISTENT_CONNECTIONS', 'VERBOSE_TO_STDERR'].map((name) => flag(name, 'false', '')),
  flag('ANSIBLE_PIPELINING', 'false', '', { ini: 'pipelining connection.pipelining' }),
  flag('DEFAULT_LOAD_CALLBACK_PLUGINS', 'false', '', { ini: 'bin_ansible_callbacks' }),
  flag('DEFAULT_UNDEFINED_VAR_BEHAVIOR', 'true', '', { ini: 'error_on_undefined_vars', env: 'ANSIBLE_ERROR_ON_UNDEFINED_VARS' }),
  flag('DEFAULT_LIBVIRT_LXC_NOSECLABEL', 'false', '', { section: 'selinux' }),
  list('DEFAULT_LOG_FILTER', '', ''),
  list('DEFAULT_SELINUX_SPECIAL_FS', 'fuse, nfs, vboxsf, ramfs, 9p, vfat', '', { ini: 'selinux.special_context_filesystems' }),
  list('FACTS_MODULES', 'smart', ''),
  text('DEFAULT_MODULE_COMPRESSION', 'ZIP_DEFLATED', ''),
  text('DEFAULT_NULL_REPRESENTATION', undefined, ''),
  text('DEFAULT_SYSLOG_FACILITY', 'LOG_USER', ''),
  text('PLAYBOOK_VARS_ROOT', 'top', ''),
  text('RUN_VARS_PLUGINS', 'demand', ''),
  path('GALAXY_CACHE_DIR', `${HOME}/galaxy_cache`, '', { ini: 'galaxy.cache_dir' }),
  path('GALAXY_TOKEN_PATH', `${HOME}/galaxy_token`, '', { ini: 'galaxy.token_path' }),
  ...['MODULE_STRICT_UTF8_RESPONSE', 'TASK_DEBUGGER_IGNORE_ERRORS', 'VALIDATE_ACTION_GROUP_METADATA'].map((name) => flag(name, 'true', '')),
  flag('AGNOSTIC_BECOME_PROMPT', 'true', '', { section: 'privilege_escalation' }),
  flag('GALAXY_DISABLE_GPG_VERIFY', 'false', '', { ini: 'galaxy.disable_gpg_verify' }),
  list('DISPLAY_TRACEBACK', 'never', ''),
  list('INTERPRETER_PYTHON_FALLBACK', 'python3.14, python3.13, python3.12, python3.11, python3.10, python3.9, /usr/bin/python3, python3', ''),
  text('COLLECTIONS_ON_ANSIBLE_VERSION_MISMATCH', 'warning', ''),
  text('SSH_AGENT', 'none', '', { section: 'connection' }),
  text('SSH_AGENT_EXECUTABLE', 'ssh-agent', '', { section: 'connection' }),
  text('TARGET_LOG_INFO', undefined, ''),
  plugins('DOC_FRAGMENT_PLUGIN_PATH', 'doc_fragments', 'doc_fragment_plugins', ''),
  path('GALAXY_GPG_KEYRING', undefined, '', { ini: 'galaxy.gpg_keyring' }),
  path('PERSISTENT_CONTROL_PATH_DIR', `${HOME}/pc`, '', { ...PERSISTENT, ini: 'control_path_dir' }),
  path('PLUGIN_FILTERS_CFG', undefined, ''),
  integer('GALAXY_SERVER_TIMEOUT', '60', '', { ini: 'galaxy.server_timeout' }),
  integer('LOG_VERBOSITY', undefined, ''),
  integer('SSH_AGENT_KEY_LIFETIME', undefined, '', { section: 'connection' }),
  integer('PERSISTENT_CONNECT_RETRY_TIMEOUT', '15', '', { ...PERSISTENT, ini: 'connect_retry_timeout' }),
  integer('PERSISTENT_COMMAND_TIMEOUT', '30', '', { ...PERSISTENT, ini: 'command_timeout' }),
  integer('PERSISTENT_CONNECT_TIMEOUT', '30', '', { ...PERSISTENT, ini: 'connect_timeout' }),
];

/** An option of a plugin: its setting, then the variables that outrank that, strongest first. */
export type PluginOption = readonly [setting: Setting<unknown>, ...variables: string[]];

const { Connections: connection, Become: become, Output: output } = TABLE;
const pipelining: PluginOption = [
  flag('pipelining', 'false', '', { ini: 'pipelining connection.pipelining ssh_connection.pipelining' }),
  'ansible_pipelining',
];

/** By a plugin's type and name. */
export const PLUGIN_OPTIONS: Readonly<Record<string, Readonly<Record<string, PluginOption>>>> = {
  'shell sh': {
    remote_tmp: [connection.remoteTmp, 'ansible_remote_tmp'],
    async_dir: [connection.asyncDir, 'ansible_async_dir'],
    system_tmpdirs: [list('system_tmpdirs', '/var/tmp, /tmp', ''), 'ansible_system_tmpdirs'],
  },
  'connection local': { pipelining },
  'connection ssh': {
    pipelining,
    host_key_checking: [connection.hostKeyChecking, 'ansible_ssh_host_key_checking', 'ansible_host_key_checking'],
    port: [connection.remotePort, 'ansible_ssh_port', 'ansible_port'],
    private_key_file: [connection.privateKeyFile, 'ansible_ssh_private_key_file', 'ansible_private_key_file'],
    reconnection_retries: [connection.sshRetries, 'ansible_ssh_retries'],
    remote_user: [connection.remoteUser, 'ansible_ssh_user', 'ansible_user'],
    ssh_args: [connection.sshArgs, 'ansible_ssh_args'],
    ssh_common_args: [connection.sshCommonArgs, 'ansible_ssh_common_args'],
    ssh_executable: [connection.sshExecutable, 'ansible_ssh_executable'],
    ssh_extra_args: [connection.sshExtraArgs, 'ansible_ssh_extra_args'],
    timeout: [connection.timeout, 'ansible_ssh_timeout'],
  },
  'become sudo': {
    become_user: [become.becomeUser, 'ansible_become_user'],
    become_exe: [{ ...become.becomeExe, fallback: 'sudo' }, 'ansible_become_exe'],
    become_flags: [{ ...become.becomeFlags, fallback: '-H -S -n' }, 'ansible_become_flags'],
  },
  'callback default': {
    check_mode_markers: [output.checkModeMarkers],
    display_failed_stderr: [output.displayFailedStderr],
    display_ok_hosts: [output.displayOkHosts],
    display_skipped_hosts: [output.displaySkippedHosts],
    result_format: [output.resultFormat],
    show_custom_stats: [output.showCustomStats],
  },
};

export function describeSetting(settings: Settings, setting: Setting<unknown>): NamedSetting {
  const given = settings.given(setting);
  const origin = given ? (given.position?.source.path ?? `env: ${given.spelling}`) : 'default';
  const value = settings.valueFor(setting) as SettingValue | undefined;
  return { value: value ?? ANSIBLE_DEFAULTS[setting.name] ?? null, origin };
}

/** A setting by Ansible's name for it, such as `DEFAULT_FORKS`. Undefined if it is unknown. */
export function settingByName(settings: Settings, name: string): NamedSetting | undefined {
  if (name === 'CONFIG_FILE') return { value: settings.configFile ?? null, origin: '' };
  const found = [...declaredSettings().map(([, setting]) => setting), ...READ_ONLY].find((each) => each.name === name);
  return found && describeSetting(settings, found);
}
