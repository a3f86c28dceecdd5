import { choice, flag, integer, list, path, pathList, searchPath, type Setting, text } from './kinds.js';

const BECOME = { section: 'privilege_escalation' };
const SSH = { section: 'ssh_connection' };

/** A default that starts with this starts with the `home` setting. */
export const HOME = '<home>';

export function plugins(name: string, folder: string, ini: string, what: string): Setting<readonly string[]> {
  const fallback = `${HOME}/plugins/${folder}:/usr/share/ansible/plugins/${folder}`;
  return searchPath(name, fallback, `Folders that hold ${what}.`, { ini, env: `ANSIBLE_${ini.toUpperCase()}` });
}

function colour(what: string, fallback: string): Setting<string> {
  const description = `The colour of "${what.replace('_', ' ')}" lines.`;
  return text(`COLOR_${what.toUpperCase()}`, fallback, description, { section: 'colors', ini: what });
}

// One row a setting reads better than the formatter's six lines.
// prettier-ignore
/** Every setting that play reads, under the heading that the manual gives it. */
export const TABLE = {
  Paths: {
    home: path('ANSIBLE_HOME', '~/.ansible', 'The folder under which the other default paths lie.'),
    rolesPath: searchPath('DEFAULT_ROLES_PATH', `${HOME}/roles:/usr/share/ansible/roles:/etc/ansible/roles`, 'Folders that hold roles.'),
    collectionsPath: searchPath('COLLECTIONS_PATHS', `${HOME}/collections:/usr/share/ansible/collections`, 'Folders that hold collections.', { ini: 'collections_path', env: 'ANSIBLE_COLLECTIONS_PATH' }),
    library: plugins('DEFAULT_MODULE_PATH', 'modules', 'library', 'your own modules'),
    moduleUtils: plugins('DEFAULT_MODULE_UTILS_PATH', 'module_utils', 'module_utils', 'code that your modules share'),
    filterPlugins: plugins('DEFAULT_FILTER_PLUGIN_PATH', 'filter', 'filter_plugins', 'your own filters'),
    testPlugins: plugins('DEFAULT_TEST_PLUGIN_PATH', 'test', 'test_plugins', 'your own tests'),
    lookupPlugins: plugins('DEFAULT_LOOKUP_PLUGIN_PATH', 'lookup', 'lookup_plugins', 'your own lookups'),
    actionPlugins: plugins('DEFAULT_ACTION_PLUGIN_PATH', 'action', 'action_plugins', 'action plugins, which play names and does not run'),
    controllerPython: text('PLAY_PYTHON', undefined, 'The Python on this machine that has ansible-core.', { ini: 'play.python', env: 'PLAY_PYTHON' }),
    localTmp: path('DEFAULT_LOCAL_TMP', `${HOME}/tmp`, 'The value that playbooks read as the local scratch folder.', { env: 'ANSIBLE_LOCAL_TEMP' }),
    playbookDir: path('PLAYBOOK_DIR', undefined, "Stands for the playbook's folder in commands that have no playbook."),
  },
  Inventory: {
    inventory: pathList('DEFAULT_HOST_LIST', '/etc/ansible/hosts', 'Sources to read when there is no `-i`.', { ini: 'inventory', env: 'ANSIBLE_INVENTORY' }),
    inventoryEnabled: list('INVENTORY_ENABLED', 'host_list, script, auto, yaml, ini, toml', 'The kinds of source to try, in order.', { ini: 'inventory.enable_plugins' }),
    inventoryExport: flag('INVENTORY_EXPORT', 'false', 'Make `--export` the default of `play inventory`.', { ini: 'inventory.export' }),
    inventoryIgnoreExtensions: list('INVENTORY_IGNORE_EXTS', '.pyc, .pyo, .swp, .bak, ~, .rpm, .md, .txt, .rst, .orig, .cfg, .retry', 'Endings of files to pass over in an inventory folder.', { ini: 'inventory_ignore_extensions inventory.ignore_extensions', env: 'ANSIBLE_INVENTORY_IGNORE' }),
    inventoryIgnorePatterns: list('INVENTORY_IGNORE_PATTERNS', '', 'Regular expressions for files to pass over in an inventory folder.', { ini: 'inventory_ignore_patterns inventory.ignore_patterns', env: 'ANSIBLE_INVENTORY_IGNORE_REGEX' }),
    inventoryUnparsedIsFailed: flag('INVENTORY_UNPARSED_IS_FAILED', 'false', 'Stop if no source can be read.', { ini: 'inventory.unparsed_is_failed', env: 'ANSIBLE_INVENTORY_UNPARSED_FAILED' }),
    inventoryAnyUnparsedIsFailed: flag('INVENTORY_ANY_UNPARSED_IS_FAILED', 'false', 'Stop if any source cannot be read.', { ini: 'inventory.any_unparsed_is_failed' }),
    inventoryUnparsedWarning: flag('INVENTORY_UNPARSED_WARNING', 'true', 'Warn if no source was read.', { ini: 'inventory.inventory_unparsed_warning' }),
    localhostWarning: flag('LOCALHOST_WARNING', 'true', 'Warn if the inventory has no hosts.'),
    hostPatternMismatch: choice('warning', 'error', 'ignore')('HOST_PATTERN_MISMATCH', 'warning', 'What a pattern that matches nothing gives: `warning`, `error` or `ignore`.', { section: 'inventory' }),
    transformInvalidGroupChars: choice('never', 'ignore', 'always', 'silently')('TRANSFORM_INVALID_GROUP_CHARS', 'never', 'Turn odd characters in group names into `_`: `never`, `ignore`, `always` or `silently`.', { ini: 'force_valid_group_names' }),
  },
  Variables: {
    hashBehaviour: choice('replace', 'merge')('DEFAULT_HASH_BEHAVIOUR', 'replace', 'Whether a mapping set twice is replaced or merged.'),
    precedence: list('VARIABLE_PRECEDENCE', 'all_inventory, groups_inventory, all_plugins_inventory, all_plugins_play, groups_plugins_inventory, groups_plugins_play', 'The order of the layers of group variables, lowest first.', { ini: 'precedence', env: 'ANSIBLE_PRECEDENCE' }),
    varsPlugins: list('VARIABLE_PLUGINS_ENABLED', 'host_group_vars', 'Leave empty to ignore `group_vars` and `host_vars`.', { ini: 'vars_plugins_enabled', env: 'ANSIBLE_VARS_ENABLED' }),
    yamlExtensions: list('YAML_FILENAME_EXTENSIONS', '.yml, .yaml, .json', 'Endings of variable files.', { ini: 'yaml_valid_extensions', env: 'ANSIBLE_YAML_FILENAME_EXT' }),
    duplicateDictKey: choice('warn', 'error', 'ignore')('DUPLICATE_YAML_DICT_KEY', 'warn', 'What a repeated YAML key gives: `warn`, `error` or `ignore`.', { ini: 'duplicate_dict_key' }),
    privateRoleVars: flag('DEFAULT_PRIVATE_ROLE_VARS', 'false', "Hide a role's variables from the rest of the play."),
    allowBrokenConditionals: flag('ALLOW_BROKEN_CONDITIONALS', 'false', 'Accept a condition whose result is misleading text, such as `"false"`.'),
    allowEmbeddedTemplates: flag('ALLOW_EMBEDDED_TEMPLATES', 'true', 'Accept `{{ }}` inside conditions and lookup terms.'),
    jinja2Extensions: list('DEFAULT_JINJA2_EXTENSIONS', '', 'Extra template tags: `jinja2.ext.do`, `jinja2.ext.loopcontrols`.'),
    ansibleManaged: text('DEFAULT_MANAGED_STR', 'Ansible managed', 'The text of `ansible_managed` in templates.', { ini: 'ansible_managed', env: '' }),
  },
  Facts: {
    gathering: choice('implicit', 'explicit', 'smart')('DEFAULT_GATHERING', 'implicit', 'When plays gather facts: `implicit`, `explicit` or `smart`.'),
    injectFactsAsVars: flag('INJECT_FACTS_AS_VARS', 'true', 'Also give each fact as an `ansible_*` variable.', { env: 'ANSIBLE_INJECT_FACT_VARS' }),
    factCaching: text('CACHE_PLUGIN', 'memory', 'Where facts are kept: `memory` or `jsonfile`.', { ini: 'fact_caching' }),
    factCachingConnection: path('CACHE_PLUGIN_CONNECTION', undefined, 'The folder of the `jsonfile` cache.', { ini: 'fact_caching_connection' }),
    factCachingPrefix: text('CACHE_PLUGIN_PREFIX', undefined, "The start of each cache file's name.", { ini: 'fact_caching_prefix' }),
    factCachingTimeout: integer('CACHE_PLUGIN_TIMEOUT', '86400', 'Seconds for which cached facts hold; 0 is for ever.', { ini: 'fact_caching_timeout' }),
  },
  Running: {
    forks: integer('DEFAULT_FORKS', undefined, 'How many hosts work at once.'),
    strategy: text('DEFAULT_STRATEGY', 'linear', 'The strategy of plays that name none.'),
    forceHandlers: flag('DEFAULT_FORCE_HANDLERS', 'false', 'Run notified handlers on hosts that failed.'),
    anyErrorsFatal: flag('ANY_ERRORS_FATAL', 'false', 'Stop every host when one fails.'),
    errorOnMissingHandler: flag('ERROR_ON_MISSING_HANDLER', 'true', 'Stop when a task notifies a handler that does not exist.'),
    invalidTaskAttributeFailed: flag('INVALID_TASK_ATTRIBUTE_FAILED', 'true', 'Stop at an unknown task keyword, rather than warn.'),
    tagsRun: list('TAGS_RUN', '', 'Tags to run.', { ini: 'tags.run', env: 'ANSIBLE_RUN_TAGS' }),
    tagsSkip: list('TAGS_SKIP', '', 'Tags to skip.', { ini: 'tags.skip', env: 'ANSIBLE_SKIP_TAGS' }),
    taskTimeout: integer('TASK_TIMEOUT', '0', 'Seconds after which a task fails; 0 is no limit.'),
    pollInterval: integer('DEFAULT_POLL_INTERVAL', '15', 'Seconds between looks at an `async` task.'),
    moduleName: text('DEFAULT_MODULE_NAME', 'command', 'The module of `play adhoc` when there is no `-m`.', { env: '' }),
    moduleArgs: text('DEFAULT_MODULE_ARGS', undefined, 'The arguments of `play adhoc` when there is no `-a`.'),
    retryFilesEnabled: flag('RETRY_FILES_ENABLED', 'false', 'Write the failed hosts to a `.retry` file.'),
    retryFilesSavePath: path('RETRY_FILES_SAVE_PATH', undefined, "The folder for `.retry` files, if not the playbook's."),
  },
  Connections: {
    transport: text('DEFAULT_TRANSPORT', 'ssh', 'The connection of hosts that name none.'),
    remoteUser: text('DEFAULT_REMOTE_USER', undefined, 'The user to log in as.'),
    remotePort: integer('DEFAULT_REMOTE_PORT', undefined, 'The SSH port.'),
    privateKeyFile: path('DEFAULT_PRIVATE_KEY_FILE', undefined, 'The SSH key to log in with.'),
    askPass: flag('DEFAULT_ASK_PASS', 'false', 'Ask for the login password.'),
    connectionPasswordFile: path('CONNECTION_PASSWORD_FILE', undefined, 'A file or script that gives the login password.'),
    timeout: integer('DEFAULT_TIMEOUT', '10', 'Seconds to wait for a connection.', { ini: 'timeout ssh_connection.timeout', env: 'ANSIBLE_TIMEOUT ANSIBLE_SSH_TIMEOUT' }),
    hostKeyChecking: flag('HOST_KEY_CHECKING', 'true', 'Check host keys against `known_hosts`.', { ini: 'host_key_checking ssh_connection.host_key_checking', env: 'ANSIBLE_HOST_KEY_CHECKING ANSIBLE_SSH_HOST_KEY_CHECKING' }),
    sshArgs: text('ssh_args', undefined, 'Options for SSH.', SSH),
    sshCommonArgs: text('ssh_common_args', '', 'More options for SSH.', SSH),
    sshExtraArgs: text('ssh_extra_args', '', 'Still more options for SSH.', SSH),
    sshExecutable: text('ssh_executable', undefined, 'The `ssh` program to connect with.', SSH),
    sshRetries: integer('reconnection_retries', '0', 'How many more times to try a connection.', { ini: 'connection.retries ssh_connection.retries', env: 'ANSIBLE_SSH_RETRIES' }),
    executable: text('DEFAULT_EXECUTABLE', '/bin/sh', 'The shell that runs commands on hosts.'),
    remoteTmp: text('remote_tmp', '~/.ansible/tmp', 'The scratch folder on hosts.', { env: 'ANSIBLE_REMOTE_TEMP ANSIBLE_REMOTE_TMP' }),
    asyncDir: text('async_dir', '~/.ansible_async', 'The folder on hosts for the state of `async` tasks.'),
    interpreterPython: text('INTERPRETER_PYTHON', 'auto', 'The Python that runs modules written in Python.', { env: 'ANSIBLE_PYTHON_INTERPRETER' }),
  },
  Become: {
    become: flag('DEFAULT_BECOME', 'false', 'Run tasks as another user.', BECOME),
    becomeUser: text('DEFAULT_BECOME_USER', 'root', 'The user to become.', BECOME),
    becomeMethod: text('DEFAULT_BECOME_METHOD', 'sudo', 'How to become that user.', BECOME),
    becomeExe: text('DEFAULT_BECOME_EXE', undefined, "The method's program.", BECOME),
    becomeFlags: text('DEFAULT_BECOME_FLAGS', undefined, "Options for the method's program.", BECOME),
    becomeAskPass: flag('DEFAULT_BECOME_ASK_PASS', 'false', 'Ask for the become password.', BECOME),
    becomePasswordFile: path('BECOME_PASSWORD_FILE', undefined, 'A file or script that gives the become password.'),
    becomePassword: text('become_pass', undefined, 'The become password.', { ini: 'sudo_become_plugin.password', env: 'ANSIBLE_BECOME_PASS ANSIBLE_SUDO_PASS' }),
    becomeAllowSameUser: flag('BECOME_ALLOW_SAME_USER', 'false', 'Use the method even to become the login user.', BECOME),
  },
  Vault: {
    askVaultPass: flag('DEFAULT_ASK_VAULT_PASS', 'false', 'Ask for the vault password.'),
    vaultPasswordFile: path('DEFAULT_VAULT_PASSWORD_FILE', undefined, 'A file or script that gives the vault password.'),
    vaultIdentityList: list('DEFAULT_VAULT_IDENTITY_LIST', '', 'Vault ids to use, as for `--vault-id`.'),
    vaultIdentity: text('DEFAULT_VAULT_IDENTITY', 'default', 'The label of passwords that are given none.'),
    vaultEncryptIdentity: text('DEFAULT_VAULT_ENCRYPT_IDENTITY', undefined, 'The vault id to encrypt with.'),
    vaultIdMatch: flag('DEFAULT_VAULT_ID_MATCH', 'false', "Try only the password whose label is the vault's."),
    vaultEncryptSalt: text('VAULT_ENCRYPT_SALT', undefined, 'A fixed salt, so that equal text encrypts alike.'),
    editor: text('EDITOR', 'vi', 'The editor of `play vault create` and `edit`.', { env: 'ANSIBLE_EDITOR EDITOR' }),
    pager: text('PAGER', 'less', 'The pager of `play vault view` on a terminal.', { env: 'ANSIBLE_PAGER PAGER' }),
  },
  Output: {
    verbosity: integer('DEFAULT_VERBOSITY', '0', 'The number of `-v` flags to assume.'),
    noLog: flag('DEFAULT_NO_LOG', 'false', 'Hide the results of every task.'),
    diffAlways: flag('DIFF_ALWAYS', 'false', 'Assume `--diff`.', { ini: 'diff.always' }),
    diffContext: integer('DIFF_CONTEXT', '3', 'Lines of context in a diff.', { ini: 'diff.context' }),
    maxDiffSize: integer('MAX_FILE_SIZE_FOR_DIFF', '104448', 'The largest file, in bytes, whose diff is shown.', { ini: 'max_diff_size', env: 'ANSIBLE_MAX_DIFF_SIZE' }),
    displaySkippedHosts: flag('DISPLAY_SKIPPED_HOSTS', 'true', 'Print `skipping` lines.'),
    displayOkHosts: flag('display_ok_hosts', 'true', 'Print `ok` lines.'),
    displayFailedStderr: flag('display_failed_stderr', 'false', 'Print failures on stderr.'),
    displayArgsToStdout: flag('DISPLAY_ARGS_TO_STDOUT', 'false', "Print each task's arguments in its heading."),
    showCustomStats: flag('SHOW_CUSTOM_STATS', 'false', 'Print what `set_stats` gathered.'),
    showTaskPathOnFailure: flag('show_task_path_on_failure', 'false', 'Print the file and line of a task that fails.'),
    checkModeMarkers: flag('check_mode_markers', 'false', 'Mark the headings of a check-mode run.'),
    deprecationWarnings: flag('DEPRECATION_WARNINGS', 'true', 'Print deprecation warnings.'),
    stdoutCallback: text('DEFAULT_STDOUT_CALLBACK', 'default', 'The format of the output.'),
    callbacksEnabled: list('CALLBACKS_ENABLED', '', 'Callback plugins, which play does not run.'),
    resultFormat: choice('json', 'yaml')('result_format', 'json', 'How results are printed: `json` or `yaml`.', { ini: 'callback_result_format', env: 'ANSIBLE_CALLBACK_RESULT_FORMAT' }),
    logPath: path('DEFAULT_LOG_PATH', undefined, 'A file to which the output is also appended.'),
    noColor: flag('ANSIBLE_NOCOLOR', 'false', 'Never use colour.', { env: 'ANSIBLE_NOCOLOR NO_COLOR' }),
    forceColor: flag('ANSIBLE_FORCE_COLOR', 'false', 'Use colour even when the output is piped.'),
    colorOk: colour('ok', 'green'),
    colorChanged: colour('changed', 'yellow'),
    colorSkip: colour('skip', 'cyan'),
    colorIncluded: colour('included', 'cyan'),
    colorError: colour('error', 'red'),
    colorUnreachable: colour('unreachable', 'bright red'),
    colorWarn: colour('warn', 'bright purple'),
    colorDeprecate: colour('deprecate', 'purple'),
    colorVerbose: colour('verbose', 'blue'),
    colorDebug: colour('debug', 'dark gray'),
    colorDiffAdd: colour('diff_add', 'green'),
    colorDiffRemove: colour('diff_remove', 'red'),
    colorDiffLines: colour('diff_lines', 'cyan'),
  },
  Galaxy: {
    galaxyServer: text('GALAXY_SERVER', 'https://galaxy.ansible.com', 'Where roles and collections are installed from.', { ini: 'galaxy.server' }),
    galaxyServerList: list('GALAXY_SERVER_LIST', '', 'Servers to use instead, each described under `[galaxy_server.NAME]`.', { ini: 'galaxy.server_list' }),
    galaxyIgnoreCerts: flag('GALAXY_IGNORE_CERTS', 'false', "Do not check servers' certificates when installing.", { ini: 'galaxy.ignore_certs', env: 'ANSIBLE_GALAXY_IGNORE' }),
  },
};
