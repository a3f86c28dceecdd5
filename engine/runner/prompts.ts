import { arg, type ArgumentsOf } from '../module/arguments.js';
import { checkArguments } from '../module/check.js';
import { writtenList } from '../playbook/keywords.js';
import type { Play } from '../playbook/tree.js';
import { toDict } from '../values/convert.js';
import { ParseError } from '../values/errors.js';
import type { Layer } from '../values/layer.js';
import { type Dict, isDict, TemplateText, trust, type Value } from '../values/model.js';
import { toText } from '../values/python.js';
import type { Run } from './state.js';
import type { Evaluate } from './tags.js';

const args = {
  name: arg.str('The variable.', { required: true }),
  prompt: arg.str('The question.'),
  default: arg.raw('The value for an empty answer, or when there is no terminal.'),
  private: arg.bool('Hide what is typed.', { default: true }),
  confirm: arg.bool('Ask twice.', { default: false }),
  encrypt: arg.str('Store a hash of the answer, by this scheme.'),
  salt: arg.str("The hash's salt."),
  salt_size: arg.int('The length of a random salt.'),
  unsafe: arg.bool('Never take the answer for a template.', { default: false }),
};
type Question = ArgumentsOf<typeof args>;

async function ask({ prompt, emit, project }: Run, question: Question): Promise<string> {
  const { name, default: fallback, confirm } = question;
  const text = `${question.prompt ?? name}${fallback === undefined ? '' : ` [${toText(fallback)}]`}: `;
  for (;;) {
    const answer = await prompt(text, { echo: !question.private });
    if (answer === undefined) project.services.warn('Not prompting as we are not in interactive mode');
    if (answer !== undefined && confirm && answer !== (await prompt(`confirm ${text}`, { echo: !question.private }))) {
      emit({ type: 'notice', text: '***** VALUES ENTERED DO NOT MATCH ****' });
      continue;
    }
    if (answer && question.private) project.secrets.add(answer);
    return answer || toText(fallback ?? answer ?? 'None');
  }
}

function hashed(
  { encrypt, salt, salt_size: size }: Question,
  password: Value,
  evaluate: Evaluate,
  play: Play,
): Promise<Value> {
  const variables = toDict({ password, scheme: encrypt, salt: salt ?? null, size: size ?? null });
  const enclosure = {
    ...play.enclosure,
    params: [{ label: 'vars_prompt', variables: new Map([['_prompt', variables]]) }],
  };
  return evaluate(
    new TemplateText('{{ _prompt.password | password_hash(_prompt.scheme, _prompt.salt, _prompt.size) }}'),
    enclosure,
  );
}

/** Asks a play's `vars_prompt` questions, apart from those that extra vars answer. */
export async function promptForVariables(run: Run, play: Play, evaluate: Evaluate): Promise<Layer> {
  const variables: Dict = new Map();
  for (const { value, position } of writtenList(play.source, 'vars_prompt')) {
    const given = await evaluate(value);
    const { values, problems } = checkArguments({ args }, isDict(given) ? given : new Map());
    if (problems[0])
      throw new ParseError(`Invalid vars_prompt data structure: ${problems[0].message}`, {
        position,
        hint: problems[0].hint,
      });
    const question = values as Question;
    if (run.project.extraVars.has(question.name)) continue;
    const answer = await ask(run, question);
    if (question.encrypt) variables.set(question.name, await hashed(question, answer, evaluate, play));
    else variables.set(question.name, question.unsafe ? answer : trust(answer));
  }
  return { label: 'vars_prompt', variables };
}
