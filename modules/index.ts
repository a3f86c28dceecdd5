import type { ModuleSource } from '../engine/module/catalog.js';
import type { ModuleTable } from '../engine/module/index.js';
import { commands } from './commands/index.js';
import { control } from './control/index.js';
import { files } from './files/index.js';
import { kubernetes } from './kubernetes/index.js';
import { network } from './network/index.js';
import { packages } from './packages/index.js';
import { system } from './system/index.js';

export const moduleFamilies = { control, commands, files, packages, system, network, kubernetes };

export const builtinModules: ModuleTable = Object.fromEntries(
  Object.values(moduleFamilies).flatMap((table) => Object.entries(table)),
);

export const moduleSource: ModuleSource = {
  table: builtinModules,
  fromFile: async (file, extensions) => (await import('./external/index.js')).externalModule(file, extensions),
};
