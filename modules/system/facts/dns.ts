import type { Data, Dict } from '../../../engine/module/index.js';
import { lines } from '../../../engine/module/programs.js';
import { words } from '../parts/text.js';
import type { Collector } from './collector.js';

export const dns: Collector = {
  names: ['dns'],
  minimal: true,
  files: ['/etc/resolv.conf'],
  facts(found) {
    const settings: Record<string, Data> = {};
    const nameservers: string[] = [];
    for (const [keyword, ...values] of lines(found.text('/etc/resolv.conf')).map(words)) {
      if (keyword === 'nameserver') {
        nameservers.push(...values);
        settings.nameservers = nameservers;
      } else if (keyword === 'domain') settings.domain = values[0];
      else if (keyword === 'search' || keyword === 'sortlist') settings[keyword] = values;
      else if (keyword === 'options') settings.options = resolverOptions(values);
    }
    return { dns: settings };
  },
};

function resolverOptions(options: readonly string[]): Dict {
  return new Map(options.map((option) => option.split(':')).map(([name = '', value]) => [name, value ?? true]));
}
