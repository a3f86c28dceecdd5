import { type Event, parseEvents, type ScalarEvent, YAMLException } from 'js-yaml';
import { ParseError } from './errors.js';
import { locate, type Position, type Source } from './source.js';
import { standardize } from './yaml-leniency.js';

const DEEPEST_NESTING = 400;
const LONGEST_TEXT = 64 * 1024 * 1024;

export const QUOTE_TEMPLATE = 'Put a value that starts with {{ in quotes, whole: name: "{{ value }}".';

/** Likely causes of a syntax error, by what its line looks like. */
const HINTS: readonly (readonly [line: RegExp, hint: string])[] = [
  [/^```/, 'Remove the ``` lines around the YAML.'],
  [/^ *\t/, 'Indent with spaces: YAML does not allow tabs there.'],
  [/(?:^\s*-|:)\s+\{[{%]/, QUOTE_TEMPLATE],
  [/^[\s-]*[\w.]+:\s+[^\s"'[{#][^#]*:(?:\s|$)/, "Put a value that holds ': ' in quotes, whole."],
  [
    /(?:^\s*-|:)\s+(?:"(?:[^"\\]|\\.)*"|'[^']*')\s*[^\s#:]/,
    'A value that starts with a quote must end with it. Put the whole value in the other kind of quotes.',
  ],
  [/(?:^\s*-|:)\s+[@`%*]/, 'Put a value that starts with @, `, % or * in quotes.'],
  [/"[^"]*\\[^"\\nt]/, 'In double quotes a backslash starts an escape. Use single quotes, or write it twice.'],
  [/^[\s-]*[\w.]+:[^\s:]/, 'Put a space after the colon that ends a key.'],
];

export interface ParsedText {
  readonly events: readonly Event[];
  /** The text that the events' offsets point into. */
  readonly text: string;
  readonly originalOffset: (offset: number) => number;
}

function hintFor(reason: string, position: Position): string | undefined {
  const near = position.source.text.slice(Math.max(0, position.offset - 200), position.offset + 80);
  if (/(?:^ *|[:-])\u00a0/m.test(near))
    return 'There is a no-break space here or just above. Type a plain space in its place.';
  const line = locate({ ...position, source: { ...position.source, secret: false } }).text!.slice(0, 1000);
  const hint = HINTS.find(([pattern]) => pattern.test(line))?.[1];
  if (hint !== undefined || !/indentation|mapping|document separator/.test(reason)) return hint;
  return 'Line this entry up with its neighbours, and check that the line above has its colon.';
}

function tryParse(text: string): Event[] | YAMLException {
  try {
    return parseEvents(text, { maxDepth: DEEPEST_NESTING });
  } catch (error) {
    if (error instanceof YAMLException) return error;
    throw error;
  }
}

/** For text that is a whole document, Ansible counts the indentation in `|2` from column 0, and the standard from -1. */
export function withRootIndentation(text: string, event: ScalarEvent): ScalarEvent {
  const indent = event.indent + 1;
  const header = text.slice(text.lastIndexOf('\n', event.valueStart - 2) + 1, event.valueStart);
  if (Number(/[|>][-+]?(\d)/.exec(header)?.[1]) !== indent) return event;
  const isShallower = new RegExp(`^ {${event.indent}}[^ \r\n]`, 'm').test(text.slice(event.valueStart, event.valueEnd));
  return isShallower ? event : { ...event, indent };
}

export function readEvents(source: Source): ParsedText {
  if (source.text.length > LONGEST_TEXT) throw new ParseError(`${source.path} is larger than the limit of 64 MB.`);
  if (!source.text.isWellFormed()) {
    const position = { source, offset: source.text.search(/\p{Surrogate}/u) };
    throw new ParseError('YAML parsing failed: this is not UTF-8 text.', { position, hint: 'Save the file as UTF-8.' });
  }
  const strict = tryParse(source.text);
  if (Array.isArray(strict)) return { events: strict, text: source.text, originalOffset: (offset) => offset };

  const { text, originalOffset, unclosed } = standardize(source.text);
  const events = text === source.text ? strict : tryParse(text);
  if (Array.isArray(events)) return { events, text, originalOffset };

  const offset = originalOffset(events.mark?.position ?? 0);
  if (unclosed !== undefined && unclosed <= offset && !events.reason.startsWith('nesting')) {
    throw new ParseError('YAML parsing failed: this quote or bracket is never closed.', {
      position: { source, offset: unclosed },
      hint: source.text.startsWith('{{', unclosed) ? QUOTE_TEMPLATE : 'Close it, or put the whole value in quotes.',
    });
  }
  const position = { source, offset: Math.min(offset, source.text.trimEnd().length) };
  const reason = events.reason.startsWith('nesting') ? `it nests more than ${DEEPEST_NESTING} deep` : events.reason;
  throw new ParseError(source.secret ? 'YAML parsing failed.' : `YAML parsing failed: ${reason}.`, {
    position,
    hint: hintFor(reason, position),
  });
}
