import type { KubeObject } from '../../../engine/kube/objects.js';
import { secretValues } from '../../../engine/kube/secrets.js';
import type { TemplateContext } from '../../../engine/template/context.js';

/** Masks the values of the Secrets among the objects in all that the run prints from now on. */
export function registerSecrets({ services }: TemplateContext, objects: readonly (KubeObject | undefined)[]): void {
  for (const value of objects.flatMap(secretValues)) services.secrets.add(value);
}
