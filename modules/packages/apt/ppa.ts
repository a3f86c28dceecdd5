import { planFile } from '../../../engine/module/files/index.js';
import { type Host, type Plan, sourceText, type Task, TaskFailure } from '../../../engine/module/index.js';
import { jsonIn } from '../../../engine/module/programs.js';
import { download } from '../../../engine/module/http/client.js';
import { listName } from './sources.js';

export interface Ppa {
  readonly owner: string;
  readonly name: string;
  readonly source: string;
  readonly filename: string;
}

export function parsePpa(repo: string, codename: string): Ppa {
  const [, owner, name = 'ppa'] = /^ppa:([\w.+-]+)(?:\/([\w.+-]+))?$/.exec(repo.trim()) ?? [];
  if (!owner) throw new TaskFailure(`Invalid repository string: ${repo}`);
  const source = `deb https://ppa.launchpadcontent.net/${owner}/${name}/ubuntu ${codename} main`;
  return { owner, name, source, filename: listName(`${repo.trim()}_${codename}`) };
}

/** Trusts the key that Launchpad gives for an archive. */
export async function planPpaKey(ppa: Ppa, validate_certs: boolean, host: Host, task: Task): Promise<Plan> {
  const url = `https://api.launchpad.net/devel/~${ppa.owner}/+archive/ubuntu/${ppa.name}?ws.op=getSigningKeyData`;
  const reply = jsonIn((await download(host, { url }, { validate_certs })).toString());
  const content = sourceText(reply);
  if (!content?.includes('BEGIN PGP PUBLIC KEY')) throw new TaskFailure(`Launchpad gave no signing key at ${url}`);
  return planFile(host, task, { path: `/etc/apt/trusted.gpg.d/${ppa.filename}.asc`, content, mode: '0644' });
}
