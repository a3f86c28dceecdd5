import { PlayError } from '../../../values/errors.js';
import { isInteger, type Value } from '../../../values/model.js';
import { integer, toRepr, toText } from '../../../values/python.js';
import { defineFilter } from '../../library.js';
import { oneOf } from '../support.js';
import { networkOf } from './ipaddr.js';

const MAC =
  /^(?:[\da-f]{1,2}(?:[:-][\da-f]{1,2}){5}|[\da-f]{1,4}(?:[:.-][\da-f]{1,4}){2}|[\da-f]{5,6}[:-][\da-f]{5,6}|[\da-f]{11,12})$/i;

const LONG_MAC = /^(?:[\da-f]{1,2}(?:[:-][\da-f]{1,2}){7}|[\da-f]{1,4}(?:[:.-][\da-f]{1,4}){3}|[\da-f]{16})$/;

const grouped = (digits: string, width: number): string[] => digits.match(new RegExp(`.{${width}}`, 'g'))!;
const postgres = (digits: string): string => grouped(digits, 6).join(':');
const windows = (digits: string): string => grouped(digits, 2).join('-').toUpperCase();

const FORMS = new Map<Value, (digits: string) => Value>([
  ['bare', (digits) => digits.toUpperCase()],
  ['cisco', (digits) => grouped(digits, 4).join('.')],
  ['eui48', windows],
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

/** The hexadecimal digits of an address in any usual form: twelve, or sixteen for a 64-bit one. */
function macDigits(value: Value): string | undefined {
  const text = typeof value === 'string' || isInteger(value) ? String(value).toLowerCase() : '';
  const groups = text.split(/[:.-]/);
  const padded = (length: number): string =>
    groups.map((group) => group.padStart(length / groups.length, '0')).join('');
  if (typeof value === 'string' && MAC.test(text)) return padded(12);
  if (!/^\d+$/.test(text)) return LONG_MAC.test(text) ? padded(16) : undefined;
  const digits = BigInt(text).toString(16);
  return digits.length > 16 ? undefined : digits.padStart(digits.length > 12 ? 16 : 12, '0');
}

const hwaddr = defineFilter({
  summary: 'Keeps a valid MAC address, or writes it in a form such as `linux`, `cisco`, `win` or `bare`.',
  parameters: ['query?'],
  run(value, [form = '']) {
    const digits = macDigits(value);
    if (form === '' || form === 'bool') return digits === undefined ? null : form === 'bool' || toText(value);
    if (digits === undefined) throw new PlayError(`${toRepr(value)} is not a MAC address`);
    if (form === 'int') return integer(BigInt(`0x${digits}`));
    if (!/^0*$/.test(digits.slice(0, -12))) throw new PlayError(`${toRepr(value)} has more than 48 bits`);
    return FORMS.get(oneOf('the form', form, [...FORMS.keys()]))!(digits.slice(-12));
  },
});

export const HARDWARE_FILTERS = {
  hwaddr,
  macaddr: hwaddr,
  slaac: defineFilter({
    summary: 'The address that a MAC address gives itself in an IPv6 network.',
    parameters: ['query'],
    run(value, [mac]) {
      const [network, digits] = [networkOf(value), macDigits(mac)];
      if (network?.version !== 6 || digits === undefined) return false;
      const long = digits.length === 16 ? digits : `${digits.slice(0, 6)}fffe${digits.slice(6)}`;
      return network.text(network.first + (BigInt(`0x${long}`) ^ (1n << 57n)));
    },
  }),
};
