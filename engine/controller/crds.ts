import type { Resource } from '../kube/client/discovery.js';
import { RELEASE_NAME } from '../kube/release/store.js';
import type { DataObject } from '../values/convert.js';
import { API_VERSION, GROUP, TEMPLATES, VARS } from './resources.js';

const OBJECT_NAME = { type: 'string', maxLength: 253, pattern: '^[a-z0-9]([-.a-z0-9]*[a-z0-9])?$' };
const AGE = { name: 'Age', type: 'date', jsonPath: '.metadata.creationTimestamp' };
const TEXT = { type: 'string' };

function freeMapping(description: string): DataObject {
  return { type: 'object', description, 'x-kubernetes-preserve-unknown-fields': true };
}

function crd({ kind, plural }: Resource, schema: DataObject, version: DataObject): DataObject {
  const openAPIV3Schema = { type: 'object', ...schema };
  return {
    apiVersion: 'apiextensions.k8s.io/v1',
    kind: 'CustomResourceDefinition',
    metadata: { name: `${plural}.${GROUP}` },
    spec: {
      group: GROUP,
      scope: 'Namespaced',
      names: { kind, plural, singular: kind.toLowerCase(), categories: ['play'] },
      versions: [{ name: API_VERSION, served: true, storage: true, ...version, schema: { openAPIV3Schema } }],
    },
  };
}

function varsCrd(): DataObject {
  const secretRef = {
    type: 'object',
    description: "A Secret of this namespace, read as the Template's service account. Each key becomes a text value.",
    required: ['name'],
    properties: { name: OBJECT_NAME },
  };
  const spec = { type: 'object', properties: { values: freeMapping('Plain data, never evaluated.'), secretRef } };
  return crd(
    VARS,
    { description: 'Values for the Templates of its namespace.', properties: { spec } },
    { additionalPrinterColumns: [{ name: 'Secret', type: 'string', jsonPath: '.spec.secretRef.name' }, AGE] },
  );
}

function templateSpec(): DataObject {
  return {
    type: 'object',
    'x-kubernetes-validations': [
      { rule: 'has(self.template) != has(self.script)', message: 'give either template or script' },
    ],
    properties: {
      template: { ...TEXT, description: 'Nunjucks text that gives YAML documents.' },
      script: { ...TEXT, description: 'A JavaScript module, run in a sandbox, whose default export gives objects.' },
      vars: {
        type: 'array',
        description: 'Names of Vars in this namespace, merged in order into `values`.',
        maxItems: 32,
        items: OBJECT_NAME,
      },
      schema: freeMapping('A JSON Schema for `values`: required, types, defaults.'),
      serviceAccountName: { ...OBJECT_NAME, default: 'default', description: 'Whose rights it is applied with.' },
      suspend: { type: 'boolean', description: 'Apply and repair nothing for now.' },
    },
  };
}

function templateStatus(): DataObject {
  const lastTransitionTime = { ...TEXT, format: 'date-time' };
  const condition = { type: TEXT, status: TEXT, reason: TEXT, message: TEXT, lastTransitionTime };
  return {
    type: 'object',
    // Whoever waits for a new Template then knows that it has yet to be seen.
    default: { observedGeneration: 0 },
    properties: {
      observedGeneration: { type: 'integer', description: 'The generation that the conditions describe.' },
      revision: { type: 'integer', description: "The release's last revision that was applied in full." },
      conditions: {
        type: 'array',
        'x-kubernetes-list-type': 'map',
        'x-kubernetes-list-map-keys': ['type'],
        items: { type: 'object', required: ['type', 'status'], properties: condition },
      },
    },
  };
}

function templateCrd(): DataObject {
  const ofReady = (name: string, field: string): DataObject => ({
    name,
    type: 'string',
    jsonPath: `.status.conditions[?(@.type=="Ready")].${field}`,
  });
  // The Template's name is its release's.
  const metadata = { type: 'object', properties: { name: { ...TEXT, pattern: RELEASE_NAME.source } } };
  return crd(
    TEMPLATES,
    {
      description: 'Objects to keep applied, as the release of the same name.',
      required: ['spec'],
      properties: { metadata, spec: templateSpec(), status: templateStatus() },
    },
    {
      subresources: { status: {} },
      additionalPrinterColumns: [
        ofReady('Ready', 'status'),
        ofReady('Reason', 'reason'),
        { name: 'Revision', type: 'integer', jsonPath: '.status.revision' },
        AGE,
        ofReady('Message', 'message'),
      ],
    },
  );
}

export function customResourceDefinitions(): DataObject[] {
  return [templateCrd(), varsCrd()];
}
