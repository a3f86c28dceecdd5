import { inCollection } from '../support.js';
import { HARDWARE_FILTERS } from './hardware.js';
import { IPADDR_FILTERS } from './ipaddr.js';
import { SUBNET_FILTERS } from './subnets.js';

const filters = { ...IPADDR_FILTERS, ...SUBNET_FILTERS, ...HARDWARE_FILTERS };

export const ADDRESS_FILTERS = {
  ...inCollection('ansible.utils', filters),
  ...inCollection('ansible.netcommon', filters),
};
