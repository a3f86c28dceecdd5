import { PlayError } from '../../values/errors.js';
import { type Address, type KubeClient, METADATA_ONLY } from '../client/client.js';
import type { Resource } from '../client/discovery.js';
import type { KubeObject } from '../objects.js';
import {
  type Content,
  decodeRevision,
  encodeRevision,
  LABEL,
  MOST_CONTENT_BYTES,
  PART_BYTES,
  partName,
  type RevisionStatus,
  type Summary,
  summaryOf,
} from './revision.js';

export const RELEASE_NAME = /^[a-z0-9]([-a-z0-9]{0,51}[a-z0-9])?$/;
export const SECRETS: Resource = { apiVersion: 'v1', kind: 'Secret', plural: 'secrets', namespaced: true };

/** Labels the copies of an adopted release's Helm records. */
export const BACKUP_OF = 'play/helm-backup-of';

/** The revisions of one release or of all, in one namespace or in all, oldest first. */
export async function listRevisions(client: KubeClient, namespace?: string, release?: string): Promise<Summary[]> {
  const labelSelector = `${LABEL.status},${LABEL.release}${release ? `=${release}` : ''}`;
  const { items } = await client.list({ resource: SECRETS, namespace }, { labelSelector }, METADATA_ONLY);
  return items.map(summaryOf).sort((a, b) => a.number - b.number);
}

/** One release's revisions, kept as Secrets in its namespace. */
export class ReleaseStore {
  constructor(
    readonly client: KubeClient,
    readonly namespace: string,
    readonly name: string,
    /** A larger revision counts as damaged. */
    private readonly mostBytes = MOST_CONTENT_BYTES,
  ) {
    if (!RELEASE_NAME.test(name)) {
      throw new PlayError(`'${name}' cannot name a release.`, {
        hint: "Use at most 53 lower-case letters, digits and '-'.",
      });
    }
  }

  /** The field manager of the release's objects. */
  get manager(): string {
    return `play/${this.name}`;
  }

  using(client: KubeClient): ReleaseStore {
    return new ReleaseStore(client, this.namespace, this.name, this.mostBytes);
  }

  secret(name: string): Address & { name: string } {
    return { resource: SECRETS, namespace: this.namespace, name };
  }

  history(): Promise<Summary[]> {
    return listRevisions(this.client, this.namespace, this.name);
  }

  async read(summary: Summary): Promise<Content> {
    const length = Math.min(summary.parts, Math.ceil(this.mostBytes / PART_BYTES));
    const names = Array.from({ length }, (_, part) => partName(this.name, summary.number, part));
    return decodeRevision(
      summary,
      await Promise.all(names.map((name) => this.client.get(this.secret(name)))),
      this.mostBytes,
    );
  }

  /** The first part is written last, so a revision that is listed is whole. */
  async write(number: number, status: RevisionStatus, description: string, content: Content): Promise<void> {
    const [first, ...rest] = encodeRevision(
      { release: this.name, namespace: this.namespace, number, status, description },
      content,
    );
    await Promise.all(rest.map((part) => this.put(part)));
    await this.put(first!);
  }

  /** An apply, unlike a create, can be sent again after a broken connection or a killed run. */
  async put(secret: KubeObject): Promise<void> {
    await this.client.patch(this.secret(secret.metadata.name), 'apply', secret, { fieldManager: 'play', force: true });
  }

  async mark(number: number, status: RevisionStatus): Promise<void> {
    const patch = { metadata: { labels: { [LABEL.status]: status } } };
    await this.client.patch(this.secret(partName(this.name, number)), 'merge', patch, { fieldManager: 'play' });
  }

  async secretsLabelled(labelSelector: string): Promise<KubeObject[]> {
    return (await this.client.list({ resource: SECRETS, namespace: this.namespace }, { labelSelector })).items;
  }

  helmBackups(): Promise<KubeObject[]> {
    return this.secretsLabelled(`${BACKUP_OF}=${this.name}`);
  }

  async eraseAll(history: readonly Summary[]): Promise<void> {
    await this.erase(history);
    for (const { metadata } of await this.helmBackups()) await this.client.delete(this.secret(metadata.name));
  }

  async erase(summaries: readonly Summary[]): Promise<void> {
    for (const { number, parts } of summaries) {
      for (let part = 0; part < parts; part++) await this.client.delete(this.secret(partName(this.name, number, part)));
    }
  }
}
