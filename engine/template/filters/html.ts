import { PlayError } from '../../values/errors.js';
import type { Value } from '../../values/model.js';
import { Undefined } from '../../values/python-objects.js';
import { toIndex } from '../../values/python-operators.js';
import { requireText } from '../../values/python-strings.js';
import { toText } from '../../values/python.js';
import { defineFilter } from '../library.js';
import { isOn, requireDict } from './support.js';

const ESCAPES: Readonly<Record<string, string>> = {
  '&': '&amp;',
  '<': '&lt;',
  '>': '&gt;',
  '"': '&#34;',
  "'": '&#39;',
};
const ENTITIES = new Map(Object.entries({ amp: '&', lt: '<', gt: '>', quot: '"', apos: "'", nbsp: '\xa0', copy: '©' }));
const WEB_ADDRESS =
  /^(?:(?:https?:\/\/|www\.)(?:[\w%-]+\.)*[a-z]{2,63}|(?:[\w%-]{2,63}\.)+(?:com|net|int|edu|gov|org|info|mil)|https?:\/\/(?:\d{1,3}(?:\.\d{1,3}){3}|\[[\da-f:]+\]))(?::\d{1,5})?(?:[/?#]\S*)?$/i;
const MAIL_ADDRESS = /^(?:mailto:)?([^\s:@]+@\w[\w.-]*\.\w+)$/;

function escapeHtml(value: Value): string {
  return toText(value).replace(/[&<>"']/g, (character) => ESCAPES[character]!);
}

function unescapeHtml(text: string): string {
  return text.replace(/&(?:#(\d{1,6}|x[\da-f]{1,5})|(\w+));/gi, (whole, code?: string, name = '') =>
    code ? String.fromCodePoint(Number(`0${code}`)) : (ENTITIES.get(name) ?? whole),
  );
}

function linked(address: string, attributes: string, longest: number): string {
  const mailbox = MAIL_ADDRESS.exec(address)?.[1];
  if (!WEB_ADDRESS.test(address)) return mailbox ? `<a href="mailto:${mailbox}">${mailbox}</a>` : address;
  const label = address.length > longest ? `${address.slice(0, longest)}...` : address;
  return `<a href="${/^https?:/.test(address) ? '' : 'https://'}${address}"${attributes}>${label}</a>`;
}

const escape = defineFilter({ summary: 'Escapes text for HTML or XML.', run: escapeHtml });

export const HTML_FILTERS = {
  escape,
  e: escape,
  forceescape: escape,
  safe: defineFilter({
    summary: 'The value as text, which an `escape` straight after it leaves alone.',
    run: toText,
  }),
  nl2br: defineFilter({
    summary: 'Puts `<br />` at the end of each line.',
    run: (value) => toText(value ?? '').replace(/\r?\n/g, '<br />\n'),
  }),
  striptags: defineFilter({
    summary: 'Text without its tags, and with single spaces.',
    run: (value) =>
      unescapeHtml(
        toText(value)
          .replace(/<!--[^]*?-->|<[^<>]*>/g, '')
          .trim()
          .replace(/\s+/g, ' '),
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
    parameters: ['trim_url_limit?', 'nofollow?', 'target?', 'rel?'],
    run(value, [limit = null, noFollow, target = null, rel]) {
      const relations = new Set([
        'noopener',
        ...(isOn(noFollow) ? ['nofollow'] : []),
        ...(toText(rel ?? '').match(/\S+/g) ?? []),
      ]);
      const attributes = ` rel="${escapeHtml([...relations].sort().join(' '))}"${isOn(target) ? ` target="${escapeHtml(target)}"` : ''}`;
      return escapeHtml(value).replace(/\S+/g, (word) => {
        const [, before, address = '', after] = /^((?:\(|&lt;)*)(.*?)((?:[).,]|&gt;)*)$/.exec(word)!;
        return before + linked(address, attributes, limit === null ? Infinity : toIndex(limit)) + after;
      });
    },
  }),
};
