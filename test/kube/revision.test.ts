import { randomBytes } from 'node:crypto';
import { describe, expect, it } from 'vitest';
import { decodeRevision, encodeRevision, summaryOf } from '../../engine/kube/release/revision.js';
// Clusters hold revisions like this one. Never regenerate it: add a new file for a new format.
import stored from './fixtures/revision-format-1.json' with { type: 'json' };

describe('a stored revision', () => {
  it('opens in format 1', () => {
    const summary = summaryOf(stored);
    expect(summary).toEqual({
      release: 'web',
      namespace: 'shop',
      number: 3,
      status: 'deployed',
      created: '2026-01-02T03:04:05Z',
      description: 'upgrade',
      parts: 1,
    });
    expect(decodeRevision(summary, [stored])).toMatchObject({
      source: { template: 'app.yml.njk', files: { 'app.yml.njk': 'greeting: {{ values.greeting }}\n' } },
      values: { greeting: 'héllo' },
      objects: [{ kind: 'ConfigMap', data: { greeting: 'héllo' } }],
      kept: [{ kind: 'PersistentVolumeClaim' }],
    });
  });

  it('is refused in a later format', () => {
    const metadata = { ...stored.metadata, annotations: { 'play/format': '2' } };
    expect(() => summaryOf({ ...stored, metadata })).toThrow('is in format 2, and this play reads format 1');
  });

  it('is cut into parts, and is damaged without one', () => {
    const content = { source: {}, values: { noise: randomBytes(2e6).toString('base64') }, objects: [], kept: [] };
    const parts = encodeRevision(summaryOf(stored), content);
    const summary = summaryOf(parts[0]!);
    expect(summary.parts).toBe(3);
    expect(decodeRevision(summary, parts).values.noise === content.values.noise).toBe(true);
    expect(() => decodeRevision(summary, [parts[0], undefined, parts[2]])).toThrow('is damaged');
  });
});
