import { BECOME_METHODS } from '../host/become.js';
import { shortName } from '../module/catalog.js';
import type { Enclosure } from '../playbook/tree.js';
import type { Inventory } from '../inventory/inventory.js';
import { splitPattern } from '../inventory/patterns.js';
import { problemAt } from '../report/problem.js';
import { batchesOf, oneOf, ORDERS, playKeyword } from '../runner/casting.js';
import { toStrategy } from '../runner/play.js';
import { PlayError } from '../values/errors.js';
import { TemplateText, type Value } from '../values/model.js';
import { didYouMean } from '../values/suggest.js';
import type { Findings, Severity } from './findings.js';
import type { Survey } from './survey.js';

/** Keywords that name a plugin, with those that play has. */
const PLUGINS = [
  ['become_method', 'become method', BECOME_METHODS],
  ['connection', 'connection type', ['ssh', 'local', 'kubectl', 'smart', 'paramiko', 'paramiko_ssh']],
] as const;

/** Checks the keywords that a play reads as it starts, where they are not templates. */
export async function checkPlayKeywords({ play }: Survey, findings: Findings): Promise<void> {
  const ifPlain = (value: Value): Promise<Value> =>
    Promise.resolve([value].flat().some((part) => part instanceof TemplateText) ? null : value);
  const checks: [Severity, () => Promise<unknown>][] = [
    ['unsupported', () => playKeyword(play, 'strategy', toStrategy, ifPlain)],
    ['error', () => batchesOf(play, [], ifPlain)],
    ['error', () => playKeyword(play, 'order', oneOf(ORDERS), ifPlain)],
  ];
  for (const [severity, check] of checks) {
    await check().catch((error: unknown) => {
      if (!(error instanceof PlayError)) throw error;
      findings.addError(error, severity);
    });
  }
}

/** A play that matches no host is skipped, so a typo in its pattern does nothing, silently. */
export function checkPattern({ play }: Survey, { graph }: Inventory, findings: Findings): void {
  const { value, position } = play.hosts;
  const terms = splitPattern([value].flat().filter((part) => typeof part === 'string'));
  const known = [...graph.groups.keys(), ...graph.hosts.keys(), 'localhost'];
  for (const name of terms.map((term) => term.replace(/^[!&]/, ''))) {
    if (!/^[\w.-]+$/.test(name) || graph.groups.has(name) || graph.find(name)) continue;
    const hint = didYouMean(name, known) ?? "'play inventory --graph' lists those that it has.";
    findings.add('warning', problemAt(`The inventory has no host or group named '${name}'.`, position, hint));
  }
}

/** A variable outranks these keywords, and `become_method` counts only with `become`, so each is only a warning. */
export function checkPluginKeywords({ keywords }: Enclosure, findings: Findings): void {
  for (const [keyword, title, known] of PLUGINS) {
    const [{ value, position } = { value: null, position: undefined }] = keywords[keyword] ?? [];
    if (typeof value !== 'string' || (known as readonly string[]).includes(shortName(value))) continue;
    const hint = didYouMean(value, known) ?? `Use one of: ${known.slice(0, 3).join(', ')}.`;
    findings.add('warning', problemAt(`play does not have the ${title} '${value}'.`, position, hint));
  }
}
