import { PlayError } from '../../values/errors.js';

export interface LinkStyle {
  readonly attributes: string;
  /** A longer address is shown cut. */
  readonly longest: number;
  /** More beginnings that make a word a link, such as `ftp://`. */
  readonly schemes: readonly string[];
}

const WORD = String.raw`\p{L}\p{N}_`;
const HOSTS = [
  String.raw`(?:https?://|www\.)(?:[${WORD}%-]+\.)*(?:[a-z]{2,63}|xn--[${WORD}%]{2,59})`,
  String.raw`(?:[${WORD}%-]{2,63}\.)+(?:com|net|int|edu|gov|org|info|mil)`,
  String.raw`https?://(?:\d{1,3}(?:\.\d{1,3}){3}|\[(?:[\da-f]{0,4}:){2}(?:[\da-f]{0,4}:?){1,6}\])`,
];
const WEB_ADDRESS = new RegExp(String.raw`^(?:${HOSTS.join('|')})(?::\d{1,5})?(?:[/?#]\S*)?$`, 'iu');
const MAIL_ADDRESS = new RegExp(
  String.raw`^(?:mailto:(?=\S+@)|(?!www\.|@)(?=[^:]*$))(\S+@[${WORD}][${WORD}.-]*\.[${WORD}]+)$`,
  'u',
);
const BRACKETS = [
  ['(', ')'],
  ['&lt;', '&gt;'],
] as const;

/** Parts a word from the punctuation around it, but keeps the brackets that close ones inside it. */
function parted(word: string): [before: string, address: string, after: string] {
  const [, before = '', middle = '', rest = ''] = /^((?:\(|&lt;)*)(.*?)((?:[).,]|&gt;)*)$/.exec(word)!;
  let [address, after] = [middle, rest];
  for (const [opener, closer] of BRACKETS) {
    const count = (bracket: string): number => address.split(bracket).length - 1;
    for (let open = count(opener) > count(closer) ? count(opener) : 0; open > 0 && after.includes(closer); open--) {
      const end = after.indexOf(closer) + closer.length;
      [address, after] = [address + after.slice(0, end), after.slice(end)];
    }
  }
  return [before, address, after];
}

function linked(address: string, { attributes, longest, schemes }: LinkStyle): string {
  if (WEB_ADDRESS.test(address)) {
    const label = address.length > longest ? `${address.slice(0, longest)}...` : address;
    return `<a href="${/^https?:/.test(address) ? '' : 'https://'}${address}"${attributes}>${label}</a>`;
  }
  const mailbox = MAIL_ADDRESS.exec(address)?.[1];
  if (mailbox) return `<a href="mailto:${mailbox}">${mailbox}</a>`;
  const isLink = schemes.some((scheme) => address !== scheme && address.startsWith(scheme));
  return isLink ? `<a href="${address}"${attributes}>${address}</a>` : address;
}

/** Turns the addresses in escaped text into links. */
export function withLinks(html: string, style: LinkStyle): string {
  const wrong = style.schemes.find((scheme) => !/^[\w.+-]{2,}:\/{0,2}$/.test(scheme));
  if (wrong !== undefined) throw new PlayError(`'${wrong}' is not a URI scheme such as ftp:// or tel:`);
  return html.replace(/\S+/g, (word) => {
    const [before, address, after] = parted(word);
    return before + linked(address, style) + after;
  });
}
