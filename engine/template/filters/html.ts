import { decodeHTML } from 'entities/decode';
import { PlayError } from '../../values/errors.js';
import { Undefined } from '../../values/python-objects.js';
import { toIndex } from '../../values/python-operators.js';
import { callStringMethod, requireText } from '../../values/python-strings.js';
import { iterate, toStr, toText } from '../../values/python.js';
import { defineFilter } from '../library.js';
import { escapeHtml } from '../markup.js';
import { withLinks } from './links.js';
import { isOn, requireDict } from './support.js';

const TAG = /<!--[^]*?-->|<(?!!--)[^>]*>/y;
/** Python drops these where a number names them. */
const CONTROLS = /[\x01-\x08\x0b\x0e-\x1f\x7f\p{Noncharacter_Code_Point}]/gu;

/** A tag or comment that is never closed ends the stripping. */
function withoutTags(text: string): string {
  let [kept, from] = ['', 0];
  for (let at = text.indexOf('<'); at >= 0; at = text.indexOf('<', from)) {
    TAG.lastIndex = at;
    if (!TAG.test(text)) break;
    [kept, from] = [kept + text.slice(from, at), TAG.lastIndex];
  }
  return kept + text.slice(from);
}

function unescapeHtml(text: string): string {
  return text.replace(/&#?\w+;?/g, (entity) => decodeHTML(entity).replace(CONTROLS, ''));
}

const escape = defineFilter({ summary: 'Escapes text for HTML or XML.', run: escapeHtml });

export const HTML_FILTERS = {
  escape,
  e: escape,
  forceescape: escape,
  safe: defineFilter({
    summary: 'The value as text that `escape` leaves alone.',
    run: toStr,
  }),
  nl2br: defineFilter({
    summary: 'Puts `<br />` at the end of each line.',
    run: (value) => toText(value ?? '').replace(/\r?\n/g, '<br />\n'),
  }),
  striptags: defineFilter({
    summary: 'Text without its tags, and with single spaces.',
    run: (value) =>
      unescapeHtml(
        iterate(callStringMethod(withoutTags(toStr(value)), 'split'))
          .map(toText)
          .join(' '),
      ),
  }),
  xmlattr: defineFilter({
    summary: 'A dictionary as the attributes of a tag.',
    parameters: ['autospace?'],
    run(value, [leadingSpace = true]) {
      const attributes = [...requireDict(value)]
        .filter(([, item]) => item !== null && !(item instanceof Undefined))
        .map(([name, item]) => {
          if (/[\s/>=]/.test(requireText(name))) throw new PlayError(`'${toText(name)}' cannot be an attribute's name`);
          return ` ${escapeHtml(name)}="${escapeHtml(item)}"`;
        });
      return attributes.join('').slice(isOn(leadingSpace) ? 0 : 1);
    },
  }),
  urlize: defineFilter({
    summary: 'Turns the web and mail addresses in text into links.',
    parameters: ['trim_url_limit?', 'nofollow?', 'target?', 'rel?', 'extra_schemes?'],
    run(value, [limit = null, noFollow, target = null, rel, schemes]) {
      const relations = new Set([
        'noopener',
        ...(isOn(noFollow) ? ['nofollow'] : []),
        ...(toText(rel ?? '').match(/\S+/g) ?? []),
      ]);
      return withLinks(escapeHtml(value), {
        attributes: ` rel="${escapeHtml([...relations].sort().join(' '))}"${isOn(target) ? ` target="${escapeHtml(target)}"` : ''}`,
        longest: limit === null ? Infinity : toIndex(limit),
        schemes: iterate(schemes ?? []).map(requireText),
      });
    },
  }),
};
