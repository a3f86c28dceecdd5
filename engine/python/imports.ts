const FROM_IMPORT = /(?:^|[:;])[ \t]*from[ \t]+([.\w \t]+?)[ \t]import\b[ \t]*(\((?:[^)#]|#.*\n)*\)|.*)/gm;
const PLAIN_IMPORT = /(?:^|[:;])[ \t]*import[ \t]+(.*)/gm;

function namesIn(list: string): string[] {
  return list
    .replace(/#.*/g, '')
    .split(',')
    .flatMap((entry) => /[\w.]+/.exec(entry) ?? []);
}

/**
 * Every dotted name that Python source in the package `inside` may import. It errs on the side of more: names in
 * strings count, and so do those that turn out to be functions.
 */
export function importsOf(source: string, inside: string): string[] {
  const text = source.replace(/\r\n?/g, '\n').replaceAll('\\\n', ' ');
  const names = [...text.matchAll(PLAIN_IMPORT)].flatMap(([, list]) => namesIn(list!));
  for (const [, spaced, list] of text.matchAll(FROM_IMPORT)) {
    const written = spaced!.replace(/\s/g, '');
    const dots = /^\.*/.exec(written)![0].length;
    const above = dots === 0 ? [] : inside.split('.').slice(0, dots === 1 ? undefined : 1 - dots);
    const base = [...above, written.slice(dots)].filter(Boolean).join('.');
    names.push(base, ...namesIn(list!).map((name) => `${base}.${name}`));
  }
  return names;
}
