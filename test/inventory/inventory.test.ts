import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { loadSettings } from '../../engine/config/settings.js';
import { openProject, type Project } from '../../engine/project.js';
import { toDict, toJs } from '../../engine/values/convert.js';
import { mergeDicts } from '../../engine/values/merge.js';
import { positionOf } from '../../engine/values/positions.js';
import { locate } from '../../engine/values/source.js';
import { inFolder } from '../support/play.js';

/** Opens the first of the files as the inventory. */
function withProject<T>(files: Record<string, string>, use: (project: Project, cwd: string, warnings: string[]) => T) {
  return inFolder(files, async (cwd) => {
    const warnings: string[] = [];
    const project = await openProject({
      inventory: [join(cwd, Object.keys(files)[0]!)],
      settings: loadSettings({ cwd, env: { HOME: cwd } }),
      warn: (message, position) => warnings.push(`${position ? locate(position).line : '-'}: ${message}`),
    });
    return use(project, cwd, warnings);
  });
}

const variablesOf = ({ inventory }: Project, host: string) =>
  toJs(mergeDicts(inventory.layers(host, undefined).map(({ variables }) => variables)));

describe('an inventory', () => {
  it.each([
    ['hosts', '\uFEFF[web]\r\nköln\tv="é x"  \r\n\r\n[web:vars]\r\ng=1'],
    ['hosts', '\uFEFF---\r\nweb:\r\n  hosts:\r\n    köln: {v: é x}\r\n  vars: {g: 1}'],
    ['hosts.yml', '%YAML 1.1\n---\n"web" : {hosts: {köln: {v: é x}}, vars: {g: 1}}'],
    ['hosts.toml', '\uFEFF[web.hosts."köln"]\r\nv = "é x"\r\n[web.vars]\r\ng = 1'],
  ])('is read from %s saved as %j', (name, text) =>
    withProject({ [name]: text }, (project, _, warnings) => {
      expect(warnings).toEqual([]);
      expect(variablesOf(project, 'köln')).toMatchObject({ v: 'é x', g: 1 });
    }),
  );

  it('knows the line of every variable, and shares group layers between hosts', () => {
    const hosts = '[web]\nw[1:2] a=1 b=2\n[web:vars]\nansible_group_priority=2\nc=3\n';
    return withProject({ hosts, 'group_vars/web.yml': '\nd: 4' }, ({ inventory }) => {
      const placeOf = (name: string) => {
        const { label, variables } = inventory.layers('w1', undefined).find((layer) => layer.variables.has(name))!;
        const { line, column } = locate(positionOf(variables, name)!);
        return `${label} ${line}:${column}`;
      };
      expect(['b', 'c', 'd'].map(placeOf)).toEqual([
        'inventory host vars 2:12',
        'inventory group vars of web 5:1',
        'inventory group_vars/web 2:4',
      ]);
      expect(inventory.layers('w2', undefined)[0]).toBe(inventory.layers('w1', undefined)[0]);
    });
  });

  it('says whether an addition changed it, and keeps additions over a refresh', () =>
    withProject({ hosts: 'h1\n' }, async (project, cwd) => {
      const { inventory } = project;
      const add = (v: number) => inventory.addHost('new', ['g'], toDict({ v }));
      expect([add(1), add(1), add(2)]).toEqual([true, false, true]);
      expect([0, 1].map(() => inventory.addToGroup('h1', 'child', ['parent']))).toEqual([true, false]);
      writeFileSync(join(cwd, 'hosts'), 'h1\nh2\n');
      await inventory.refresh();
      expect(toJs(inventory.groups())).toMatchObject({ ungrouped: ['h2'], g: ['new'], parent: ['h1'] });
      expect(variablesOf(project, 'new')).toEqual({ v: 2, inventory_file: null, inventory_dir: null });
    }));

  it('gives the line of a fault, and keeps values out of the message', () =>
    withProject({ hosts: 'h1\nh2 ansible_password=two words\n' }, (_project, _, warnings) => {
      expect(warnings[0]).toMatch(/^2: .*Expected key=value/);
      expect(warnings.join()).not.toContain('words');
    }));

  it.each(['!', 'all:!', 'all:! h1', 'h1,&'])('refuses the pattern %j, whose operator has no name', (pattern) =>
    withProject({ hosts: 'h1\nh2\n' }, ({ inventory }) => {
      expect(() => inventory.match(pattern)).toThrow('with no host or group after it');
    }),
  );

  it('refuses a range of too many hosts', () =>
    withProject({ hosts: 'h[1:9999][1:9999]\n' }, (_project, _, warnings) => {
      expect(warnings[0]).toMatch(/^1: .*more than 1000000 hosts/);
    }));

  it('stops at a plugin that play does not have', async () => {
    const opening = withProject({ 'aws_ec2.yml': 'plugin: amazon.aws.aws_ec2\n' }, () => {});
    await expect(opening).rejects.toThrow("inventory plugin 'amazon.aws.aws_ec2'");
  });

  it('names a variable file that is not a mapping', () =>
    withProject({ hosts: 'h1', 'host_vars/h1.yml': '- a: 1' }, (project) => {
      expect(() => variablesOf(project, 'h1')).toThrow(/h1.yml must hold a mapping/);
    }));

  it('selects no host when the limit file is empty', () =>
    inFolder({ retry: '\n' }, async (cwd) => {
      const { inventory } = await openProject({ inventory: ['a,b'], limit: `@${cwd}/retry` });
      expect(() => inventory.requireHosts()).toThrow('no hosts to target');
    }));
});
