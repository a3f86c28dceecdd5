import { PlayError } from '../../../values/errors.js';
import type { Value } from '../../../values/model.js';
import { toRepr, toText } from '../../../values/python.js';
import { defineFilter } from '../../library.js';
import { oneOf } from '../support.js';
import { networkOf } from './ipaddr.js';

const MAC =
  /^(?:[\da-f]{1,2}(?:[:-][\da-f]{1,2}){5}|[\da-f]{1,4}(?:[:.-][\da-f]{1,4}){2}|[\da-f]{5,6}[:-][\da-f]{5,6}|[\da-f]{11,12})$/i;

const grouped = (digits: string, width: number): string[] => digits.match(new RegExp(`.{${width}}`, 'g'))!;
const postgres = (digits: string): string => grouped(digits, 6).join(':');
const windows = (digits: string): string => grouped(digits, 2).join('-').toUpperCase();

const FORMS = new Map<Value, (digits: string) => Value>([
  ['bare', (digits) => digits.toUpperCase()],
  ['bool', () => true],
  ['cisco', (digits) => grouped(digits, 4).join('.')],
  ['eui48', windows],
  ['int', (digits) => parseInt(digits, 16)],
  ['linux', (digits) => grouped(digits, 2).join(':')],
  ['pgsql', postgres],
  ['postgresql', postgres],
  ['psql', postgres],
  [
    'unix',
    (digits) =>
      grouped(digits, 2)
        .map((pair) => pair.replace(/^0/, ''))
        .join(':'),
  ],
  ['win', windows],
]);

/** The twelve hexadecimal digits of a MAC address in any usual form. */
function macDigits(value: Value): string | undefined {
  if (typeof value === 'number' && value >= 0 && value < 2 ** 48) return value.toString(16).padStart(12, '0');
  if (typeof value !== 'string' || !MAC.test(value)) return undefined;
  const groups = value.toLowerCase().split(/[:.-]/);
  return groups.map((group) => group.padStart(12 / groups.length, '0')).join('');
}

const hwaddr = defineFilter({
  summary: 'Keeps a valid MAC address, or writes it in a form such as `linux`, `cisco`, `win` or `bare`.',
  parameters: ['query?'],
  run(value, [form = '']) {
    const digits = macDigits(value);
    if (digits === undefined) {
      if (form === '' || form === 'bool') return null;
      throw new PlayError(`${toRepr(value)} is not a MAC address`);
    }
    return form === '' ? toText(value) : FORMS.get(oneOf('the form', form, [...FORMS.keys()]))!(digits);
  },
});

export const HARDWARE_FILTERS = {
  hwaddr,
  macaddr: hwaddr,
  slaac: defineFilter({
    summary: 'The address that a MAC address gives itself in an IPv6 network.',
    parameters: ['query'],
    run(value, [mac]) {
      const [network, digits] = [networkOf(value, 6), macDigits(mac)];
      if (!network || digits === undefined) return false;
      return network.text(network.first + (BigInt(`0x${digits.slice(0, 6)}fffe${digits.slice(6)}`) ^ (1n << 57n)));
    },
  }),
};
