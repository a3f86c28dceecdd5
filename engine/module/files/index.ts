export * from './args.js';
export * from './attributes.js';
export * from './combine.js';
export * from './content.js';
export * from './mode.js';
export * from './plans.js';
export * from './target.js';
export * from './write.js';
