import type { ModuleTable } from '../../engine/module/index.js';

export const packages: ModuleTable = {};
