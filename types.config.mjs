// Adds the library's declaration files to dist/, for a package that is packed or installed.
import { execFileSync } from 'node:child_process';
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';

const TYPES = 'dist/types';
const CLIENT = '@kubernetes/client-node';

const emit = [
  '--noEmit',
  'false',
  '--noCheck',
  '--declaration',
  '--emitDeclarationOnly',
  '--rootDir',
  '.',
  '--outDir',
  TYPES,
];
execFileSync(process.execPath, ['node_modules/typescript/bin/tsc', ...emit], { stdio: 'inherit' });
writeFileSync(`${TYPES}/package.json`, '{ "type": "module" }\n');

function rewrite(path, change) {
  writeFileSync(path, change(readFileSync(path, 'utf8')));
}

rewrite(`${TYPES}/engine/index.d.ts`, (text) => `/// <reference types="node" />\n${text}`);

// The client is bundled and not installed with play, so the models that scripts are typed by go into the package.
const models = new Set();
const mention = (text) => text.match(/(?<=Api\.|models\/)\w+/g)?.forEach((name) => models.add(name));
rewrite(`${TYPES}/engine/kube/sources/script-types.d.ts`, (text) => {
  mention(text);
  return text.replace(CLIENT, '../../../kubernetes/index.js');
});
const folder = `${TYPES}/kubernetes`;
mkdirSync(`${folder}/gen/models`, { recursive: true });
writeFileSync(
  `${folder}/index.d.ts`,
  Array.from(models, (name) => `export * from './gen/models/${name}.js';\n`).join(''),
);
writeFileSync(`${folder}/types.d.ts`, 'export type IntOrString = number | string;\nexport type V1MicroTime = Date;\n');
for (const name of models) {
  const text = readFileSync(`node_modules/${CLIENT}/dist/gen/models/${name}.d.ts`, 'utf8');
  mention(text.match(/^import .*/gm)?.join('\n') ?? '');
  writeFileSync(`${folder}/gen/models/${name}.d.ts`, text);
}
