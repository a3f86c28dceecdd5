import type { Extensions } from '../plugins/extensions.js';
import type { TemplateServices } from '../template/context.js';
import { PlayError } from '../values/errors.js';
import type { Dict } from '../values/model.js';
import type { DiskFiles } from '../values/project-files.js';
import type { Position } from '../values/source.js';
import type { HostGraph } from './host-graph.js';

/** What sources are read with, and into. */
export interface Reading extends Omit<TemplateServices, 'files'> {
  readonly graph: HostGraph;
  readonly plugins?: Extensions;
  readonly files: DiskFiles;
  readonly extraVars: Dict;
  /** The folders of the sources, whose `group_vars` and `host_vars` count. */
  readonly roots: readonly string[];
}

/** Runs `read`, and gives `position` to any error of its that has none. */
export function at<T>(position: () => Position | undefined, read: () => T): T {
  try {
    return read();
  } catch (error) {
    if (error instanceof PlayError) error.position ??= position();
    throw error;
  }
}
