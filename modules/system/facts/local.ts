import { type Dict, PlayError, type Value } from '../../../engine/module/index.js';
import { type IniSection, parseIni } from '../../../engine/values/ini.js';
import { parseJson } from '../../../engine/values/json.js';
import type { Source } from '../../../engine/values/source.js';
import type { Collector, Gathering } from './collector.js';
import type { Survey } from './survey.js';

const SCRIPT = `
[ "$fact_path" ] && for file in "$fact_path"/*.fact; do
  [ -f "$file" ] || continue
  section "local/\${file##*/}"
  if [ -x "$file" ]; then "$file" </dev/null; else cat <"$file"; fi || { rc=$?; section "failed/\${file##*/}"; echo $rc; }
done
`;

function parseSections(source: Source): Dict {
  const sections = parseIni(source);
  const defaults = sections.get('DEFAULT') ?? [];
  sections.delete('DEFAULT');
  const lowerCased = (section: IniSection): Dict =>
    new Map([...defaults, ...section].map(([name, value]) => [name.toLowerCase(), value]));
  return new Map([...sections].map(([title, section]) => [title, lowerCased(section)]));
}

function readFact(found: Survey, file: string, gathering: Gathering): Value {
  const path = `${gathering.factPath}/${file}`;
  const problem = (message: string): string => {
    gathering.warn(message);
    return message;
  };
  const rc = found.value(`failed/${file}`);
  if (rc !== undefined) return problem(`Failure executing fact script (${path}), rc: ${rc}, err: `);
  for (const parse of [parseJson, parseSections]) {
    try {
      return parse({ path, text: found.text(`local/${file}`) });
    } catch (error) {
      if (!(error instanceof PlayError)) throw error;
    }
  }
  return problem(`error loading facts as JSON or ini - please check content: ${path}`);
}

export const local: Collector = {
  names: ['local'],
  minimal: true,
  script: SCRIPT,
  facts: (found, gathering) => ({
    local: new Map(
      found.list('local').map((file) => [file.slice(0, -'.fact'.length), readFact(found, file, gathering)]),
    ),
  }),
};
