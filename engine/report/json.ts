import { type DataObject, toDict } from '../values/convert.js';
import { dumpJson } from '../values/json.js';
import type { Reporter, RunEvent } from './events.js';
import { write } from './print.js';

/** Raised when a field is removed or changes its meaning. */
const FORMAT_VERSION = 1;

function lineOf(event: RunEvent): string {
  const hosts =
    event.type === 'recap'
      ? { hosts: new Map([...event.hosts].map(([host, counts]) => [host, toDict({ ...counts })])) }
      : {};
  const fields = { version: FORMAT_VERSION, time: new Date().toISOString(), ...event, ...hosts } as DataObject;
  return dumpJson(toDict(fields), { separators: [',', ':'] });
}

/** JSON Lines: one event a line, as the library's `onEvent` receives it. */
export const jsonReporter: Reporter = { listen: (event) => write(`${lineOf(event)}\n`) };
