import type { Position, Source } from '../../values/source.js';
import { linesOf } from '../../values/text.js';
import type { Locate } from '../manifest.js';

type Located<T> = { readonly object: T; readonly locate: Locate };

const TAG = /\{\{.*?\}\}|\{%.*?%\}|\{#.*?#\}/;

function couldRender(written: string, rendered: string): boolean {
  const [first = '', ...rest] = written.trim().split(TAG);
  if (rest.length === 0) return first === rendered;
  return /\w/.test(first) && rendered.startsWith(first) && rendered.endsWith(rest.at(-1)!);
}

/** The template's line, if only one can have given the rendered line. */
export function inTemplate(position: Position, template: Source): Position {
  const { text, secret } = position.source;
  const start = text.lastIndexOf('\n', position.offset) + 1;
  const line = /.*/.exec(text.slice(start))![0];
  const [only, another] = [...linesOf(template.text)].filter((written) => couldRender(written.text, line.trim()));
  if (!only || another) return position;
  const shift = only.text.search(/\S/) - line.search(/\S/);
  const tag = only.text.search(TAG);
  const column = Math.min(position.offset - start + shift, tag < 0 ? Infinity : tag);
  return { source: { ...template, secret: secret || template.secret }, offset: only.offset + column };
}

/** Points errors at the template where that is certain, and at the rendered text otherwise. */
export function traceToTemplate<T>(manifests: readonly Located<T>[], template: Source): Located<T>[] {
  return manifests.map(({ object, locate }) => ({
    object,
    locate: (path, part) => {
      const position = locate(path, part);
      return position && inTemplate(position, template);
    },
  }));
}

/** A script's objects have no lines. A field whose name is written only once in it is taken to be from there. */
export function locateInScript(source: Source): Locate {
  return (path = []) => {
    for (const step of path.toReversed()) {
      if (typeof step !== 'string' || !/^\w+$/.test(step)) continue;
      const [only, another] = source.text.matchAll(new RegExp(`\\b${step}["']?\\s*:`, 'g'));
      if (only && !another) return { source, offset: only.index };
    }
    return { source: { ...source, secret: true }, offset: 0 };
  };
}
