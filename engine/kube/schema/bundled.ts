import type { JsonObject } from '../../values/convert.js';
import { at, CRD, groupKind, groupOf, type KubeObject, textAt } from '../objects.js';
import bundled from './bundled.json' with { type: 'json' };
import { type KindSchema, schemaAmong, schemaInCrd, servedVersion } from './openapi.js';

export const BUNDLED_VERSION: string = bundled.version;

/** What is known of kinds without a cluster: those of the bundled release of Kubernetes, and of some CRDs. */
export class KnownKinds {
  private readonly crds: KubeObject[] = [];

  /** Takes the CRDs among `objects`. Those added first come first. */
  add(objects: readonly KubeObject[]): void {
    for (const object of objects) if (groupKind(object) === CRD) this.crds.push(object);
  }

  schemaOf(object: KubeObject): KindSchema | undefined {
    const crd = this.crdOf(object);
    return crd ? schemaInCrd(crd, object) : schemaAmong(bundled.definitions as unknown as JsonObject, object);
  }

  isClusterWide(object: KubeObject): boolean {
    return (
      (textAt(bundled.kinds, object.apiVersion, object.kind) ?? textAt(this.crdOf(object), 'spec', 'scope')) ===
      'Cluster'
    );
  }

  /** The built-in kinds of the object's `apiVersion`, or nothing if its group is not built in. */
  builtInBeside({ apiVersion }: KubeObject): string[] | undefined {
    const isBuiltIn = [...Object.keys(bundled.kinds), 'extensions/v1beta1'].some(
      (known) => groupOf(known) === groupOf(apiVersion),
    );
    return isBuiltIn ? Object.keys(at(bundled.kinds, apiVersion) ?? {}) : undefined;
  }

  builtInVersionOf({ kind }: KubeObject): string | undefined {
    return Object.entries(bundled.kinds).find(([, kinds]) => Object.hasOwn(kinds, kind))?.[0];
  }

  private crdOf(object: KubeObject): KubeObject | undefined {
    return this.crds.find((crd) => servedVersion(crd, object));
  }
}
