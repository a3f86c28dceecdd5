import type { Command } from 'commander';
import { quoteWord } from '../values/words.js';

type Word = readonly [word: string, description?: string];

/** What may be typed, by `COMMAND:flags`, `COMMAND:words`, or `COMMAND:--flag` for a flag's value. No words means a file. */
function offers(command: Command, path: string): [string, Word[]][] {
  const help = command.createHelp();
  const options = help
    .visibleOptions(command)
    .map((option) => ({ option, flags: [option.short ?? [], option.long ?? []].flat() }));
  const choices = (words: readonly string[] = []): Word[] => words.map((word) => [word]);
  const subcommands = command.commands.map((sub): Word => [sub.name(), sub.summary() || sub.description()]);
  return [
    [`${path}:flags`, options.flatMap(({ option, flags }) => flags.map((flag): Word => [flag, option.description]))],
    [`${path}:words`, [...subcommands, ...choices(command.registeredArguments[0]?.argChoices)]],
    ...options.flatMap(({ option, flags }) =>
      (option.argChoices ? flags : []).map((flag): [string, Word[]] => [`${path}:${flag}`, choices(option.argChoices)]),
    ),
    ...command.commands.flatMap((sub) => offers(sub, `${path} ${sub.name()}`)),
  ];
}

/** Shell that both bash and zsh read: given the words up to the one being typed, it fills the array `offered`. */
function chooser(top: Command, spell: (word: Word) => string): string {
  const all = offers(top, 'play');
  const paths = all.flatMap(([key]) => (key.endsWith(':flags') ? quoteWord(key.replace(/:flags$/, '')) : []));
  const cases = all
    .filter(([, words]) => words.length > 0)
    .map(
      ([key, words]) => `    ${quoteWord(key)}) offered=(${words.map((word) => quoteWord(spell(word))).join(' ')}) ;;`,
    );
  return `_play_offer() {
  local program=$1 at=play previous= wanted
  shift
  while [ $# -gt 1 ]; do
    case "$at $1" in ${paths.join('|')}) at="$at $1" ;; esac
    previous=$1
    shift
  done
  case $1 in -*) wanted=flags ;; *) case $previous in -*) wanted=$previous ;; *) wanted=words ;; esac ;; esac
  case "$at:$wanted" in
    'play doc:words') offered=($("$program" doc --names 2>/dev/null)) ;;
${cases.join('\n')}
  esac
}
`;
}

export const COMPLETION_SCRIPTS = {
  bash: (top: Command): string => `${chooser(top, ([word]) => word)}
_play() {
  local word offered=()
  _play_offer "\${COMP_WORDS[@]:0:COMP_CWORD+1}"
  COMPREPLY=()
  for word in "\${offered[@]}"; do [[ $word != "$2"* ]] || COMPREPLY+=("$word"); done
}
complete -o default -F _play play
`,
  zsh: (top: Command): string => `#compdef play
${chooser(top, (word) => word.join(':'))}
_play() {
  local -a offered
  _play_offer "\${(@)words[1,CURRENT]}"
  if (( $#offered )); then _describe play offered; else _files; fi
}
if [[ $funcstack[1] == _play ]]; then _play; else compdef _play play; fi
`,
};
