"""Prints random patterns with Python 3.12's answers, a JSON line each: record-regex.py SEED COUNT > regex.jsonl"""
import json
import random
import re
import signal
import sys
import warnings

warnings.simplefilter("ignore")
random.seed(int(sys.argv[1]))
pick = random.choice

COMMON = [*"aaabbc.", r"\w", "[ab]", "[^a]"]
RARE = r"""A é É ß ſ İ ı k Σ ς µ 😀 𐐀 1 _ \n \d \D \s \S \W \. [a-z] [^\W\d] [\S\n] [^\s\D] [À-ÿ] [k-s] []a] [a-]
    \x41 \u00e9 \141 \0 [\b] { } {1 ] (?#c)""".split() + [r"\N{DIGIT ONE}", " ", "#c\n"]
ANCHORS = ["^", "$", r"\b", r"\B", r"\A", r"\Z"]
REPEATS = [*"***+++???", "{2}", "{0}", "{1,2}", "{,2}", "{2,}", "{,}"]
OPENERS = ["("] * 6 + ["(?:"] * 4 + "(?P<n> (?= (?! (?<= (?<! (?> (?(1) (?(2) (?(n) (?i: (?-i: (?s: (?m: (?x:".split()
SCRAPS = [*"()[]{}|\\?*+-^,:<>=!#P128aiuxLN", "(?", "(?P", "\\g", "\\4", "{3,1}", "\\x", "\\u00", "(?#", "(?a)"]
REPLACEMENTS = ["-", "", r"<\g<0>>", r"[\1]", r"\2\1", r"\g<n>", r"\n\\\.", r"\0\101"]


def alternatives(depth, groups):
    return "|".join(sequence(depth, groups) for _ in range(pick([1, 1, 1, 2, 2, 3])))


def sequence(depth, groups):
    return "".join(item(depth, groups) for _ in range(pick([0, 1, 1, 1, 2, 2, 3])))


def item(depth, groups):
    roll = random.random()
    if roll < 0.08:
        return pick(ANCHORS)
    if roll < 0.16 and groups:
        atom = pick(groups)
    elif roll < 0.5 and depth:
        opener = pick(OPENERS)
        if opener.startswith("(?(") and not groups:
            opener = "("
        atom = f"{opener}{alternatives(depth - 1, groups)})"
        if opener in ("(", "(?P<n>"):
            groups.append(f"\\{len(groups) + 1}" if opener == "(" else "(?P=n)")
    else:
        atom = pick(COMMON if random.random() < 0.75 else RARE)
    return atom + (pick(REPEATS) + pick(["", "", "", "?", "+"]) if random.random() < 0.45 else "")


def damaged(text):
    at = random.randint(0, len(text))
    return text[:at] + pick(SCRAPS) + text[at + pick([0, 1]) :]


def answers(pattern, text, replacement):
    try:
        regex = re.compile(pattern)
    except (re.error, ValueError, OverflowError):
        return "error"
    try:
        replaced = regex.sub(replacement, text)
    except (re.error, IndexError):
        replaced = None
    matches = [find(text) for find in (regex.search, regex.match, regex.fullmatch)]
    return [*(match and [match[0], *match.groups()] for match in matches), regex.findall(text), regex.split(text), replaced]


# A few patterns take exponential time, and are left out.
signal.signal(signal.SIGVTALRM, signal.default_int_handler)
for _ in range(int(sys.argv[2])):
    pattern = pick([""] * 8 + "(?i) (?i) (?m) (?s) (?x) (?a) (?ai)".split()) + alternatives(pick([1, 2, 2, 3]), [])
    replacement = pick(REPLACEMENTS)
    if random.random() < 0.12:
        pattern, replacement = damaged(pattern), damaged(replacement)
    alphabet = pick(["ab", "aabc", "aabAB 1\n", "abéÉßẞſsSİıiIkKKΣσςµΜ😀𐐀𐐨٣_ \xa0\x1c\r\n"])
    text = "".join(random.choices(alphabet, k=random.randint(0, 8)))
    signal.setitimer(signal.ITIMER_VIRTUAL, 0.1)
    try:
        case = [pattern, text, replacement, answers(pattern, text, replacement)]
    except KeyboardInterrupt:
        continue
    finally:
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)
    print(json.dumps(case, ensure_ascii=False, separators=(",", ":")))
