/** A host's package manager does one thing at a time. */
export const packageLock = (): string => 'packages';
