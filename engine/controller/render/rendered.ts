import type { Manifest } from '../../kube/manifest.js';
import { conceal } from './conceal.js';
import type { Expansion, Field, Job } from './job.js';
import type { Renderer } from './renderer.js';

const MOST_PLACES = 40;
/** How a message shows one of the stand-in positions below. */
const STAND_IN = /\0(\d+):1:1/;

/**
 * A Template's objects, for the pipeline. Only the rendering process knows their lines, and finding one is a search of
 * the template. So the pipeline gets stand-ins for positions, and they are looked up if one reaches a message.
 */
export class Rendered {
  readonly manifests: Manifest[];
  private readonly fields: Field[] = [];

  constructor(
    private readonly renderer: Renderer,
    private readonly job: Job,
    readonly expansion: Expansion,
  ) {
    this.manifests = expansion.objects.map((object, index) => ({
      object,
      locate: (path, part) => {
        const number = this.fields.push({ index, path, part }) - 1;
        return { source: { path: `\0${number}`, text: '', secret: true }, offset: 0 };
      },
    }));
  }

  /** A message of the pipeline's, with its places and without secrets. */
  async presentable(message: string, signal: AbortSignal): Promise<string> {
    // Text, a field's number, text, and so on.
    const pieces = message.split(STAND_IN).slice(0, 2 * MOST_PLACES + 1);
    const fields = pieces.flatMap((piece, at) => (at % 2 === 1 ? [this.fields[Number(piece)] ?? { index: 0 }] : []));
    const { places } = fields.length > 0 ? await this.renderer.render({ ...this.job, fields }, signal) : this.expansion;
    return pieces
      .map((piece, at) => (at % 2 === 1 ? places[at >> 1] : conceal(piece, this.job, this.expansion)))
      .join('');
  }
}
