import { type Dict, PlayError, type Value } from '../../../engine/module/index.js';
import { parseJson } from '../../../engine/values/json.js';
import type { Collector, Gathering } from './collector.js';
import type { Survey } from './survey.js';

const SCRIPT = `
[ "$fact_path" ] && for file in "$fact_path"/*.fact; do
  [ -f "$file" ] || continue
  section "local/\${file##*/}"
  if [ -x "$file" ]; then "$file" </dev/null; else cat <"$file"; fi || { rc=$?; section "failed/\${file##*/}"; echo $rc; }
done
`;

/** Sections of `name = value` lines, with names in lower case. `undefined` if the text is anything else. */
function parseSections(text: string): Dict | undefined {
  const sections = new Map<string, Map<string, string>>();
  let section: Map<string, string> | undefined;
  let name: string | undefined;
  for (const line of text.split(/\r?\n/)) {
    if (/^\s*([#;]|$)/.test(line)) continue;
    const heading = /^\s*\[(.+)\]/.exec(line)?.[1];
    const separator = line.search(/[=:]/);
    if (section && name !== undefined && /^\s/.test(line)) {
      section.set(name, `${section.get(name)}\n${line.trim()}`);
    } else if (heading !== undefined) {
      sections.set(heading, (section = new Map()));
      name = undefined;
    } else if (section && separator > 0) {
      name = line.slice(0, separator).trim().toLowerCase();
      section.set(name, line.slice(separator + 1).trim());
    } else return undefined;
  }
  const defaults = sections.get('DEFAULT') ?? [];
  sections.delete('DEFAULT');
  return new Map([...sections].map(([title, values]) => [title, new Map([...defaults, ...values])]));
}

function readFact(found: Survey, file: string, gathering: Gathering): Value {
  const path = `${gathering.factPath}/${file}`;
  const problem = (message: string): string => {
    gathering.warn(message);
    return message;
  };
  const rc = found.value(`failed/${file}`);
  if (rc !== undefined) return problem(`Failure executing fact script (${path}), rc: ${rc}, err: `);
  const text = found.text(`local/${file}`);
  try {
    return parseJson({ path, text });
  } catch (error) {
    if (!(error instanceof PlayError)) throw error;
    return parseSections(text) ?? problem(`error loading facts as JSON or ini - please check content: ${path}`);
  }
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
