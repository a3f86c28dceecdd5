export * from '../host/host.js';
export * from '../values/convert.js';
export * from '../values/errors.js';
export * from '../values/model.js';
export * from './arguments.js';
export * from './define.js';
export * from './plan.js';
export * from './task.js';
