import { arg, type ArgumentsOf } from '../../../engine/module/index.js';
import { retryArgs } from './cache.js';

const off = { default: false } as const;

export const aptArgs = {
  name: arg.list(arg.str(''), 'Packages, as `name`, `name=1.2*`, `name>=1.2` or a wildcard.', {
    aliases: ['package', 'pkg'],
  }),
  state: arg.choice(['present', 'absent', 'latest', 'build-dep', 'fixed'], 'What the packages should be.', {
    default: 'present',
  }),
  deb: arg.path('Path or URL of a `.deb` file to install; several are joined by commas.'),
  upgrade: arg.choice(
    ['no', 'yes', 'safe', 'full', 'dist'],
    'Upgrade every package. `full` and `dist` may remove some.',
    { default: 'no' },
  ),
  update_cache: arg.bool('Update the package lists first.', { aliases: ['update-cache'] }),
  cache_valid_time: arg.int('Update the lists only if they are older than this many seconds.', { default: 0 }),
  ...retryArgs,
  default_release: arg.str('The release to prefer, as with `-t`.', { aliases: ['default-release'] }),
  install_recommends: arg.bool("Install recommended packages. The default is the host's.", {
    aliases: ['install-recommends'],
  }),
  only_upgrade: arg.bool('Leave out packages that are not installed.', off),
  purge: arg.bool('Remove configuration files too.', off),
  autoremove: arg.bool('Remove dependencies that nothing needs.', off),
  autoclean: arg.bool('Delete downloaded packages that are out of date.', off),
  clean: arg.bool('Delete all downloaded packages.', off),
  fail_on_autoremove: arg.bool('Fail if a package would be removed.', off),
  force: arg.bool('Pass `--force-yes`, which turns off safety checks.', off),
  allow_unauthenticated: arg.bool('Accept packages with no valid signature.', {
    ...off,
    aliases: ['allow-unauthenticated'],
  }),
  allow_downgrade: arg.bool('Accept an older version than the installed one.', {
    ...off,
    aliases: ['allow-downgrade', 'allow_downgrades', 'allow-downgrades'],
  }),
  allow_change_held_packages: arg.bool('Change packages that are on hold.', off),
  dpkg_options: arg.str('Options for dpkg, without dashes, joined by commas.', {
    default: 'force-confdef,force-confold',
  }),
  policy_rc_d: arg.int('Exit status for `policy-rc.d` meanwhile; 101 keeps services from starting.'),
  lock_timeout: arg.int('Seconds to wait for another package manager.', { default: 60 }),
  force_apt_get: arg.bool('play always uses apt-get.', off),
  auto_install_module_deps: arg.bool('play needs nothing installed.', { default: true }),
};

export type AptArgs = ArgumentsOf<typeof aptArgs>;
