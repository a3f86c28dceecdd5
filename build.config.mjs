// Builds dist/: one bundle that the command and the library share, and one for each library that few runs need.
import { spawnSync } from 'node:child_process';
import { copyFileSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import * as esbuild from 'esbuild';

const LOADED_APART =
  /^(ssh2|undici|listr2|ajv|iconv-lite|entities|bcryptjs|socks|tar|unicode-name|@kubernetes\/client-node|@jmespath-community\/jmespath)(\/|$)/;

/** A check run that uses what most runs use, so that V8 compiles it. */
const WARM_UP = `
- hosts: localhost
  gather_facts: false
  vars: {things: [{name: a}]}
  tasks:
  - {file: {path: "{{ item.name }}", state: directory, mode: "0755"}, loop: "{{ things }}", register: made}
  - {copy: {content: "{% for thing in things %}{{ thing | to_json }}{% endfor %}", dest: b}, notify: done}
  - {set_fact: {names: "{{ things | map(attribute='name') | list }}"}, when: made is changed and things | length > 0}
  handlers: [{name: done, command: "true"}]`;

const WARM_UP_LIBRARIES = `
const { load } = require(process.argv[1]);
load('./ssh2.bundle.js');
const { Ajv } = load('./ajv.bundle.js');
const items = { type: ['string', 'integer'], enum: ['a'], pattern: 'a' };
const properties = { list: { type: 'array', items }, map: { type: 'object', additionalProperties: items } };
new Ajv({ strict: false, allErrors: true, verbose: true }).compile({ properties, required: ['list'], additionalProperties: false });`;

const plain = {
  bundle: true,
  format: 'cjs',
  platform: 'node',
  target: 'node20.19',
  outdir: 'dist',
  logLevel: 'warning',
};

/** What engine/cli/launcher.ts loads. */
const launched = {
  ...plain,
  outExtension: { '.js': '.bundle.js' },
  // These find native or WebAssembly files relative to their own package.
  external: ['esbuild', 'quickjs-emscripten', 'cpu-features', '*.node'],
  minifyWhitespace: true,
  lineLimit: 200,
  legalComments: 'external',
  supported: { 'dynamic-import': false },
  define: { 'import.meta.dirname': '__dirname' },
  banner: { js: '(function (module, require, __dirname, exports) {' },
  footer: { js: '})' },
};

const apart = {};
const loadApart = {
  name: 'load-apart',
  setup(plugin) {
    plugin.onResolve({ filter: /\/import-module\.js$/ }, () => ({ path: './import-module.js', external: true }));
    plugin.onResolve({ filter: LOADED_APART }, ({ path }) => {
      const name = path.replaceAll(/\W+/g, '-').replace(/^-/, '');
      apart[name] = path;
      return { path: `./${name}.bundle.js`, external: true };
    });
  },
};

/** The folders of the packages that have gone into dist/. */
const bundled = new Set();

async function build(options) {
  const { metafile } = await esbuild.build({ ...options, metafile: true });
  for (const path of Object.keys(metafile.inputs)) {
    const [folder] = /.*node_modules\/(@[^/]+\/)?[^/]+/.exec(path) ?? [];
    if (folder) bundled.add(folder);
  }
}

function noticeOf(folder) {
  const { name, version, license = '' } = JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8'));
  const files = readdirSync(folder).filter((file) => /^(licen[sc]e|notice|copying)/i.test(file));
  return [`== ${name} ${version} ${license}`, ...files.map((file) => readFileSync(join(folder, file), 'utf8'))].join(
    '\n\n',
  );
}

rmSync('dist', { recursive: true, force: true });
await build({
  ...plain,
  entryPoints: { launcher: 'engine/cli/launcher.ts', 'import-module': 'engine/values/import-module.ts' },
});
await build({ ...launched, entryPoints: { engine: 'engine/bundle.ts' }, plugins: [loadApart] });
await build({ ...launched, entryPoints: apart });

// The launcher reads a byte as a character, which is quickest, and esbuild leaves regular expressions as they were written.
for (const name of readdirSync('dist').filter((file) => file.endsWith('.bundle.js'))) {
  const escaped = (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`;
  writeFileSync(`dist/${name}`, readFileSync(`dist/${name}`, 'utf8').replaceAll(/[\x80-\uffff]/g, escaped));
}

for (const name of ['controller.py', 'conversation.py', 'host.py'])
  copyFileSync(`engine/python/${name}`, `dist/${name}`);
writeFileSync(
  'dist/THIRD-PARTY-NOTICES.txt',
  [...bundled]
    .sort((a, b) => a.localeCompare(b))
    .map(noticeOf)
    .join('\n\n'),
);
writeFileSync('dist/package.json', '{ "type": "commonjs" }\n');
const engine = "require('./launcher.js').load('./engine.bundle.js')";
writeFileSync('dist/play.js', `#!/usr/bin/env node\n${engine}.main();\n`, { mode: 0o755 });
const library = await createRequire(import.meta.url)('./dist/launcher.js')
  .load('./engine.bundle.js')
  .library();
writeFileSync(
  'dist/index.mjs',
  `import launcher from './launcher.js';\nexport const { ${Object.keys(library).join(', ')} } = await launcher.load('./engine.bundle.js').library();\n`,
);

const scratch = mkdtempSync(join(tmpdir(), 'play-build-'));
writeFileSync(join(scratch, 'site.yml'), WARM_UP);
const env = { PATH: process.env.PATH, HOME: scratch, PLAY_BUILDING: '1' };
for (const args of [
  [resolve('dist/play.js'), 'adhoc', 'localhost', '-m', 'ping'],
  [resolve('dist/play.js'), 'run', 'site.yml', '--check'],
  ['-e', WARM_UP_LIBRARIES, resolve('dist/launcher.js')],
]) {
  spawnSync(process.execPath, args, { cwd: scratch, env, stdio: 'ignore' });
}
rmSync(scratch, { recursive: true });
