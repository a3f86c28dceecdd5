import { readdirSync, readFileSync, readlinkSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { inFolder, play } from '../../support/play.js';

const PIECES = [...`-'"\`\\ \n\t*?[]!#&;|<>(){}%=:é日`, '$(touch hit)', '`touch hit`', '--help', '%s', 'a'];
const name = fc.string({ unit: fc.constantFrom(...PIECES), minLength: 1, maxLength: 5 });

const PLAYBOOK = `
- hosts: localhost
  gather_facts: false
  vars: {names: "{{ lookup('file', 'names.json') | from_json }}"}
  tasks:
    - {copy: {content: "<{{ item }}>\\n", dest: "{{ item }}", mode: "0600", validate: "test -s %s"}, loop: "{{ names }}"}
    - {lineinfile: {path: "{{ item }}", line: added}, loop: "{{ names }}"}
    - {file: {path: "folders/{{ item }}/{{ item }}", state: directory}, loop: "{{ names }}"}
    - {file: {path: "{{ item }}.link", src: "{{ item }}", state: link, mode: "0640"}, loop: "{{ names }}"}
    - {copy: {src: "{{ item }}", dest: one/, remote_src: true}, loop: "{{ names }}"}
    - copy: {src: one/, dest: uploaded}
    - copy: {src: one/, dest: copied, remote_src: true}
    - archive: {path: one/, dest: all.tgz}
    - file: {path: unpacked, state: directory}
    - unarchive: {src: all.tgz, dest: unpacked, remote_src: true, mode: "0600"}
    - {find: {paths: unpacked, mode: "0600"}, register: found}
    - {fetch: {src: "{{ item }}", dest: fetched/, flat: true}, loop: "{{ found.files | map(attribute='path') }}"}
    - {file: {path: "{{ item }}", state: absent}, loop: "{{ names }}"}
`;

test('odd names stay text in every file module', () =>
  fc.assert(
    fc.asyncProperty(fc.uniqueArray(name, { minLength: 15, maxLength: 15 }), (names) =>
      inFolder({ 'site.yml': PLAYBOOK, 'names.json': JSON.stringify(names) }, async (cwd) => {
        const { code, output } = await play(['run', 'site.yml'], { cwd });
        expect(code, output.slice(-2000)).toBe(0);
        const copies = ['one', 'uploaded', 'copied', 'unpacked', 'fetched'];
        const made = [
          'site.yml',
          'names.json',
          'folders',
          'all.tgz',
          ...copies,
          ...names.map((each) => `${each}.link`),
        ];
        expect(readdirSync(cwd).sort()).toEqual(made.sort());
        for (const each of names) {
          expect(readlinkSync(join(cwd, `${each}.link`))).toBe(each);
          expect(readdirSync(join(cwd, 'folders', each))).toEqual([each]);
          for (const folder of copies) expect(readFileSync(join(cwd, folder, each), 'utf8')).toBe(`<${each}>\nadded\n`);
        }
      }),
    ),
    { numRuns: Number(process.env.PLAY_RUNS ?? 2), endOnFailure: true },
  ));
