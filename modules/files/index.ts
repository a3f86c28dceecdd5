import type { ModuleTable } from '../../engine/module/index.js';

export const files: ModuleTable = {};
