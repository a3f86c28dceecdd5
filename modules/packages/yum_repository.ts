import { fileArgs, planEdit, planRemoval } from '../../engine/module/files/index.js';
import { arg, type ArgumentsOf, defineModule, TaskFailure } from '../../engine/module/index.js';
import { packageLock } from './parts/lock.js';

const words = arg.str('');

/** Each is written under its own name. */
const settings = {
  async: arg.bool('Download in parallel.'),
  bandwidth: arg.str('Bytes a second that a percentage in `throttle` is taken of.'),
  baseurl: arg.list(words, 'Its addresses.'),
  cost: arg.str('Its cost beside other repositories.'),
  countme: arg.bool('Let the mirrors count this host.'),
  deltarpm_metadata_percentage: arg.str('Largest size of delta metadata worth fetching.'),
  deltarpm_percentage: arg.str('Largest size of a delta worth using.'),
  enabled: arg.bool('Whether it is used.'),
  enablegroups: arg.bool('Use its package groups.'),
  exclude: arg.list(words, 'Packages to leave out.', { aliases: ['excludepkgs'] }),
  failovermethod: arg.choice(['roundrobin', 'priority'], 'The order in which addresses are tried.'),
  gpgcakey: arg.str('URL of the key that vouches for its keys.'),
  gpgcheck: arg.bool('Check the signatures of packages.'),
  gpgkey: arg.list(words, 'URLs of its keys.'),
  http_caching: arg.choice(['all', 'packages', 'none'], 'What HTTP caches may keep.'),
  include: arg.str('URL of more settings.'),
  includepkgs: arg.list(words, 'The only packages to use.'),
  ip_resolve: arg.choice(['4', '6', 'IPv4', 'IPv6', 'whatever'], 'The IP version to use.'),
  keepalive: arg.bool('Keep HTTP connections open.'),
  metadata_expire: arg.str('How long its metadata stays fresh.'),
  metadata_expire_filter: arg.choice(
    ['never', 'read-only:past', 'read-only:present', 'read-only:future'],
    'Which commands may use stale metadata.',
  ),
  metalink: arg.str('URL of its metalink file.'),
  mirrorlist: arg.str('URL of its list of mirrors.'),
  mirrorlist_expire: arg.str('How long that list stays fresh.'),
  module_hotfixes: arg.bool('Offer its packages even where a module hides them.'),
  password: arg.str('Password for the repository.', { secret: true }),
  priority: arg.str('Its priority; lower wins.'),
  protect: arg.bool('Keep other repositories from updating its packages.'),
  proxy: arg.str('URL of a proxy.'),
  proxy_password: arg.str('Password for the proxy.', { secret: true }),
  proxy_username: arg.str('User for the proxy.'),
  repo_gpgcheck: arg.bool('Check the signature of its metadata.'),
  retries: arg.str('How often to try a download.'),
  s3_enabled: arg.bool('It is an S3 bucket.'),
  skip_if_unavailable: arg.bool('Carry on if it cannot be reached.'),
  ssl_check_cert_permissions: arg.bool('Skip it if its certificates cannot be read.'),
  sslcacert: arg.str('Path of the authorities to trust.', { aliases: ['ca_cert'] }),
  sslclientcert: arg.str('Path of the client certificate.', { aliases: ['client_cert'] }),
  sslclientkey: arg.str('Path of the client key.', { aliases: ['client_key'] }),
  sslverify: arg.bool("Check the server's certificate.", { aliases: ['validate_certs'] }),
  throttle: arg.str('Most bytes a second to download.'),
  timeout: arg.str('Seconds to wait for a connection.'),
  ui_repoid_vars: arg.str('Variables to show beside its id.'),
  username: arg.str('User for the repository.'),
};
type Settings = ArgumentsOf<typeof settings>;

function sectionText(id: string, description: string | undefined, given: Settings): string {
  const entries = (Object.keys(settings) as (keyof Settings)[]).map((key) => [key, given[key]] as const);
  const rows = [...entries, ['name', description] as const].flatMap(([key, value]) => {
    if (value === undefined) return [];
    const text =
      typeof value === 'boolean'
        ? `${Number(value)}`
        : [value].flat().join(/^(baseurl|gpgkey)$/.test(key) ? '\n' : ' ');
    return [`${key} = ${text.replaceAll('\n', '\n\t')}\n`];
  });
  return `[${id}]\n${rows.sort().join('')}\n`;
}

/** A section's settings, whatever their order, spacing and comments. */
function meaning(section: string): string {
  const rows = section.replace(/^[ \t]*[#;].*/gm, '').split(/\n(?=\S)/);
  return rows
    .map((row) =>
      row
        .trim()
        .replace(/\s*=\s*/, '=')
        .replace(/\s*\n\s*/g, '\n'),
    )
    .sort()
    .join('\0');
}

/** Replaces, adds or, given no text, removes a section. The others keep their bytes. */
function withSection(file: string, id: string, section: string): string {
  const parts = file.split(/^(?=\[.*\])/m);
  const at = parts.findIndex((part) => part.startsWith(`[${id}]`));
  if (at < 0) return section ? file.replace(/[^\n]$/, '$&\n') + section : file;
  if (meaning(parts[at] ?? '') !== meaning(section)) parts[at] = section;
  return parts.join('');
}

export default defineModule({
  name: 'ansible.builtin.yum_repository',
  summary: 'Keep a repository in a `.repo` file of dnf or yum.',
  notes: ['Other sections and comments in the file are kept as they are.'],
  args: {
    name: arg.str("The repository's id.", { required: true }),
    description: arg.str('Its name for people.'),
    file: arg.str('Name of the file, without `.repo`. The default is the id.'),
    reposdir: arg.path('The folder of the file.', { default: '/etc/yum.repos.d' }),
    state: arg.choice(['present', 'absent'], 'Whether it should be there.', { default: 'present' }),
    ...settings,
    ...fileArgs,
  },
  requiredIf: [
    ['state', 'present', ['baseurl', 'mirrorlist', 'metalink'], true],
    ['state', 'present', ['description']],
  ],
  examples: [{ name: 'example', description: 'Example', baseurl: ['https://example.org/el9'], gpgcheck: true }],
  lock: packageLock,
  async plan(args, host, task) {
    const { name, state, reposdir } = args;
    if (/[\]\n]/.test(name)) throw new TaskFailure(`${JSON.stringify(name)} cannot be the id of a repository.`);
    const path = `${reposdir}/${args.file ?? name}.repo`;
    const [id = '', section = ''] = [name, state === 'present' ? sectionText(name, args.description, args) : ''].map(
      (text) => {
        return Buffer.from(text).toString('latin1');
      },
    );
    let isEmptied = false;
    const edit = (old: Buffer | undefined): Buffer | undefined => {
      const before = old?.toString('latin1') ?? '';
      const after = withSection(before, id, section);
      isEmptied = after !== before && !/^\[/m.test(after);
      return after === before ? undefined : Buffer.from(after, 'latin1');
    };
    const [folder, plan] = await Promise.all([
      host.stat(reposdir, { follow: true }),
      planEdit(host, task, { ...args, path, edit }),
    ]);
    if (folder?.type !== 'directory') throw new TaskFailure(`Repo directory '${reposdir}' does not exist.`);
    const { steps, diff } = isEmptied ? await planRemoval(host, task, { path }) : plan;
    return { steps, diff, result: { repo: name, state } };
  },
});
