import { arg, defineModule, TaskFailure } from '../../engine/module/index.js';
import { rehearsed } from '../../engine/module/programs.js';
import { type Call, type Helm, helmArgs, withHelm } from './helm/program.js';
import { listIn } from './helm/status.js';

async function urlOf(helm: Helm, name: string): Promise<string | undefined> {
  const call = { verb: 'repo list', flags: { output: 'json' } };
  const { rc, stdout, stderr } = await helm.attempt(call);
  if (stderr.includes('no repositories')) return undefined;
  const entries = listIn(rc === 0 ? stdout : await helm.text(call));
  return entries.find((entry) => entry['name'] === name)?.['url'] as string | undefined;
}

export default defineModule({
  name: 'kubernetes.core.helm_repository',
  summary: "Add or remove a repository of Helm charts on the task's host.",
  args: {
    repo_name: arg.str("The repository's name.", { required: true, aliases: ['name'] }),
    repo_url: arg.str('Its URL.', { aliases: ['url'] }),
    repo_state: arg.choice(['present', 'absent'], 'Whether Helm should know it.', {
      default: 'present',
      aliases: ['state'],
    }),
    repo_username: arg.str('A user name for it.', { aliases: ['username'] }),
    repo_password: arg.str("That user's password.", { secret: true, aliases: ['password'] }),
    pass_credentials: arg.bool('Send them to every domain that it links to.', { default: false }),
    force_update: arg.bool('Replace a repository of that name.', { default: false, aliases: ['force'] }),
    insecure_skip_tls_verify: arg.bool('Do not check its certificate.', {
      default: false,
      aliases: ['skip_tls_certs_check'],
    }),
    ...helmArgs,
  },
  groups: ['helm'],
  requiredTogether: [['repo_username', 'repo_password']],
  requiredIf: [['repo_state', 'present', ['repo_url']]],
  examples: [{ name: 'shop', repo_url: 'https://charts.example.com' }],
  lock: () => 'helm repositories',
  plan: (args, host, task) =>
    rehearsed(task, () =>
      withHelm(args, host, task, async (helm) => {
        const { repo_name: name, repo_url: url } = args;
        const current = await urlOf(helm, name);
        const isRemoval = args.repo_state === 'absent';
        if (isRemoval ? !current : current && !args.force_update) {
          const isSame = isRemoval || current!.replace(/\/+$/, '') === url!.replace(/\/+$/, '');
          if (isSame) return { changed: false, repo_name: name, repo_url: url ?? null };
          throw new TaskFailure(
            `Repository already have a repository named ${name}`,
            {},
            { hint: "Add 'force_update: true' to replace it." },
          );
        }
        const flags = {
          username: args.repo_username,
          'password-stdin': args.repo_password !== undefined,
          'pass-credentials': args.pass_credentials,
          'force-update': args.force_update,
          'insecure-skip-tls-verify': args.insecure_skip_tls_verify,
        };
        const call: Call = isRemoval
          ? { verb: 'repo remove', operands: [name] }
          : { verb: 'repo add', flags, operands: [name, url!], stdin: args.repo_password };
        return { changed: true, ...(!task.check && (await helm.run(call))) };
      }),
    ),
});
