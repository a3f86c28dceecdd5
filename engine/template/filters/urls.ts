import { toDict } from '../../values/convert.js';
import { PlayError } from '../../values/errors.js';
import type { Dict } from '../../values/model.js';
import { requireText } from '../../values/python-strings.js';
import { defineFilter } from '../library.js';
import { isOn, oneOf } from './support.js';

/** A URL's parts as written, which `new URL` would normalize or refuse. */
export function splitUrl(url: string): Dict {
  const [, scheme = '', netloc = '', path, query = '', fragment = ''] =
    /^(?:([a-z][a-z\d+.-]*):)?(?:\/\/([^/?#]*))?([^?#]*)(?:\?([^#]*))?(?:#(.*))?$/is.exec(
      url.replace(/^[\0- ]+|[\t\r\n]/g, ''),
    )!;
  const [, username = null, password = null, bracketed, host, port] =
    /^(?:([^:]*)(?::(.*))?@)?(?:\[([^\]]*)\][^:]*|([^:]*))(?::(.*))?$/.exec(netloc)!;
  const hostname = (bracketed ?? host)?.toLowerCase() || null;
  return toDict({
    fragment,
    hostname,
    netloc,
    password,
    path,
    port: /^\d{1,5}$/.test(port ?? '') ? Number(port) : port || null,
    query,
    scheme: scheme.toLowerCase(),
    username,
  });
}

export const URL_FILTERS = {
  urlsplit: defineFilter({
    summary: 'The parts of a URL, or the one that is named, such as `hostname` or `path`.',
    parameters: ['query?'],
    run(value, [part]) {
      const parts = splitUrl(requireText(value));
      const port = parts.get('port');
      if (typeof port === 'string' || Number(port) > 65535)
        throw new PlayError("the URL's port is not a number up to 65535");
      return isOn(part) ? parts.get(oneOf('the part', part!, [...parts.keys()]))! : parts;
    },
  }),
};
