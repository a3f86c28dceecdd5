import manifest from '../package.json' with { type: 'json' };

export const VERSION: string = manifest.version;

/** The ansible-core release whose behaviour play follows. */
export const ANSIBLE_VERSION = { string: '2.20.3', full: '2.20.3', major: 2, minor: 20, revision: 3 } as const;
