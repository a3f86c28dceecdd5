import { arg, type ArgumentsOf } from '../../../engine/module/index.js';
import { flags } from '../../../engine/module/programs.js';

const off = { default: false } as const;
const on = { default: true } as const;
const none = { default: [] } as const;
const words = arg.str('');

export const dnfArgs = {
  name: arg.list(words, 'Packages, `@groups`, or paths or URLs of `.rpm` files; `*` with `latest` is all.', {
    ...none,
    aliases: ['pkg'],
  }),
  state: arg.choice(
    ['present', 'installed', 'latest', 'absent', 'removed'],
    'What the packages should be; `present` unless `autoremove` is set.',
  ),
  list: arg.str('List `installed`, `updates`, `available`, `repos` or one package, and change nothing.'),
  update_cache: arg.bool('Refresh the metadata first.', { ...off, aliases: ['expire-cache'] }),
  update_only: arg.bool('With `latest`, leave out packages that are not installed.', off),
  enablerepo: arg.list(words, 'Repositories to turn on for this task.', none),
  disablerepo: arg.list(words, 'Repositories to turn off for this task.', none),
  enable_plugin: arg.list(words, 'Plugins to turn on for this task.', none),
  disable_plugin: arg.list(words, 'Plugins to turn off for this task.', none),
  exclude: arg.list(words, 'Packages to leave out.', none),
  disable_excludes: arg.str('Ignore the configured excludes of `all`, `main` or one repository.'),
  allow_downgrade: arg.bool('Accept an older version than the installed one.', off),
  allowerasing: arg.bool('Remove packages that are in the way.', off),
  autoremove: arg.bool('Remove dependencies that nothing needs.', off),
  best: arg.bool('Fail if the newest version cannot be installed.'),
  nobest: arg.bool('The opposite of `best`.'),
  bugfix: arg.bool('Only updates that fix bugs.', off),
  security: arg.bool('Only security updates.', off),
  skip_broken: arg.bool('Leave out packages that cannot be installed.', off),
  install_weak_deps: arg.bool('Install recommended packages.', on),
  cacheonly: arg.bool('Use only what is already downloaded.', off),
  conf_file: arg.str("dnf's configuration file."),
  installroot: arg.str('The root to install into.', { default: '/' }),
  releasever: arg.str('The release to install from.'),
  download_only: arg.bool('Download without installing.', off),
  download_dir: arg.str('Where `download_only` puts packages.'),
  disable_gpg_check: arg.bool('Accept packages with no valid signature.', off),
  sslverify: arg.bool("Check the repositories' certificates.", on),
  validate_certs: arg.bool('Check the certificate of a URL in `name`.', on),
  lock_timeout: arg.int('Has no effect, as in Ansible: dnf waits for its lock for as long as it takes.', {
    default: 30,
  }),
  use_backend: arg.choice(['auto', 'dnf', 'dnf4', 'dnf5', 'yum', 'yum4'], 'The program to prefer.', {
    default: 'auto',
  }),
  auto_install_module_deps: arg.bool('play needs nothing installed.', on),
};

export type DnfArgs = ArgumentsOf<typeof dnfArgs>;

/** The options that every command takes. Repositories are turned off first, so that `disablerepo: '*'` spares the rest. */
export function commonOptions(args: DnfArgs): string[] {
  const valued = Object.entries({
    '--disablerepo': args.disablerepo.join(),
    '--enablerepo': args.enablerepo.join(),
    '--disableplugin': args.disable_plugin.join(),
    '--enableplugin': args.enable_plugin.join(),
    '--exclude': args.exclude.join(),
    '--setopt=disable_excludes': args.disable_excludes,
    '--config': args.conf_file,
    '--installroot': args.installroot === '/' ? '' : args.installroot,
    '--releasever': args.releasever,
    '--setopt=best': (args.best ?? (args.nobest === undefined ? undefined : !args.nobest))?.toString(),
    '--setopt=clean_requirements_on_remove': `${args.autoremove}`,
    '--setopt=install_weak_deps': `${args.install_weak_deps}`,
    '--setopt=localpkg_gpgcheck': `${!args.disable_gpg_check}`,
  });
  return [
    ...valued.flatMap(([option, value]) => (value ? [`${option}=${value}`] : [])),
    ...flags({
      '--nogpgcheck': args.disable_gpg_check,
      '--cacheonly': args.cacheonly,
      '--setopt=sslverify=false': !args.sslverify,
    }),
  ];
}

export function installOptions(args: DnfArgs, command: 'install' | 'upgrade'): string[] {
  return flags({
    '--allowerasing': args.allowerasing,
    '--skip-broken': args.skip_broken && command === 'install',
    '--security': args.security && command === 'upgrade',
    '--bugfix': args.bugfix && command === 'upgrade',
    '--downloadonly': args.download_only,
    [`--destdir=${args.download_dir}`]: args.download_only && args.download_dir,
  });
}
