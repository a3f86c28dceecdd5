import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { inFolder, play } from '../support/play.js';
import { playOf } from '../support/run.js';

function validate(files: Record<string, string>) {
  return inFolder(files, async (cwd) => {
    const { stdout } = await play(['validate', 'site.yml', '--json'], { cwd });
    expect(existsSync(join(cwd, 'touched'))).toBe(false);
    return JSON.parse(stdout).problems.map(
      ({ severity, location, message, hint }) =>
        `${location.file.replace(`${cwd}/`, '')}:${location.line} ${severity} ${message} ${hint ?? ''}`,
    );
  });
}

const CRD = `apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: widgets.example.com}
spec:
  group: example.com
  scope: Namespaced
  names: {kind: Widget, plural: widgets}
  versions:
  - name: v1
    served: true
    storage: true
    schema: {openAPIV3Schema: {type: object, properties: {spec: {type: object, properties: {size: {type: integer}}}}}}`;

test('finds faults in manifests by file and line', async () => {
  const problems = await validate({
    ...playOf(`
      - {command: hostname, register: found}
      - k8s_raw:
          definition:
            apiVersion: v1
            kind: Service
            metadata: {name: "{{ found.stdout }}"}
            spec:
              ports: [{port: "{{ found.rc }}"}]
              selecter: {}
      - k8s_raw: {src: "{{ item }}"}
        loop: [a.yml, b.yml, gone.yml]
      - k8s_raw: {template: fine.j2, values: {count: many}}
      - k8s_raw: {template: broken.j2, values: "{{ found }}"}
      - kubernetes.core.k8s: {kind: Service, name: a, definition: {spec: {prots: []}}}
      - k8s: {template: core.j2}`),
    'a.yml': 'apiVersion: example.com/v1\nkind: Widget\nmetadata: {name: w}\nspec:\n  size: big',
    'b.yml': 'apiVersion: apps/v1\nkind: Deploymnet\nmetadata: {name: w}',
    'crds/widget.yml': CRD,
    'templates/fine.j2':
      'apiVersion: v1\nkind: ReplicationController\nmetadata: {name: w}\nspec:\n  replicas: {{ values.count }}',
    'templates/core.j2': 'apiVersion: apps/v1\nkind: Deployment\nmetadata: {name: w}\nspec:\n  paused: {{ 1 + 1 }}',
    'templates/broken.j2': 'a: 1\n{% if %}',
  });
  expect(problems).toEqual(
    [
      /^a.yml:5 error Widget w: spec.size must be a whole number/,
      /^b.yml:2 error .* has no Deploymnet in apps\/v1.*Deployment/,
      /^site.yml:12 error .*spec.selecter is not a known field.*selector/,
      /^site.yml:13 warning Could not find 'gone.yml'/,
      /^site.yml:17 error Service a: spec.prots is not a known field/,
      /^templates\/broken.j2:2 error Syntax error/,
      /^templates\/core.j2:5 error .*spec.paused must be true or false/,
      /^templates\/fine.j2:5 error .*spec.replicas must be a whole number/,
    ].map((pattern) => expect.stringMatching(pattern)),
  );
});

test('runs no program, and raises nothing about what only a run can give', async () => {
  const service = (port: string) =>
    `{apiVersion: v1, kind: Service, metadata: {name: a, labels: }, spec: {ports: [{port: "${port}"}]}}`;
  const problems = await validate({
    ...playOf(
      `
      - set_fact: {port: 80}
      - k8s_raw: {definition: ${service('{{ port }}')}}
      - k8s_raw: {definition: ${service("{{ ansible_local.port | default('') }}")}}
      - k8s_raw: {definition: ${service("{{ lookup('pipe', 'touch touched') }}")}}
      - k8s_raw: {template: t.j2}
      - k8s_raw: {exec: touch touched}
      - k8s_raw: {script: s.mjs}
      - k8s_raw: {definition: {apiVersion: apps/v1, kind: Deployment, metadata: {name: a}, spec: {replicas: 1}}, field_manager: scaler}
      - k8s_raw: {definition: {apiVersion: other.io/v1, kind: Other, metadata: {name: a}, anything: 1}}
      - k8s_raw: {src: crd.yml}`,
      'vars: {port: none}',
    ),
    'crd.yml': CRD,
    't.j2': "{{ lookup('pipe', 'touch touched') }}",
    's.mjs': "(await import('node:fs')).writeFileSync('touched', '');",
  });
  expect(problems).toEqual([]);
});
