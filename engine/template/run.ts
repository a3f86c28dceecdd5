import { PlayError } from '../values/errors.js';
import { TemplateText, type Value, type Vaulted } from '../values/model.js';
import { Callable, type Keywords, NO_KEYWORDS } from '../values/python-objects.js';
import { isTruthy } from '../values/python.js';
import type { Source } from '../values/source.js';
import { didYouMean } from '../values/suggest.js';
import { attributeOf, itemOf } from './access.js';
import { callValue, markerOf } from './calls.js';
import { checkExtensions, type Compiled, compileTemplate, countTrailingNewlines, withUnixNewlines } from './compile.js';
import type { TemplateContext } from './context.js';
import { copyOf, isCopy, passed, rearranged } from './copies.js';
import { withFileVariables } from './file-variables.js';
import type { Loaded, Runtime } from './frame.js';
import { GLOBALS } from './globals.js';
import { open, openMarked, settle } from './lazy.js';
import type { PluginKind, RenderOptions } from './library.js';
import { unmarked } from './markup.js';
import { Output } from './output.js';
import { renderPage } from './pages.js';
import { currentPlace, explain, markPlace, Missing, type Origin } from './places.js';
import { applyPlugin } from './plugin-calls.js';
import { hasPlugin } from './plugins.js';
import { currentAttempt, deeper, isWritingYaml, once, refuseIfConfined, suspendUntil, waitFor } from './replay.js';
import { resealed } from './sealed.js';
import { findIncluded } from './search.js';
import { DEFAULT_SYNTAX, hasMarkup, type Mode, type Syntax } from './syntax/options.js';
import type { Opener } from './views.js';

/** The evaluation of one template, with the files that it loads. Its changes to variables end with it. */
export class Run implements Runtime, Opener {
  readonly copies: boolean;
  readonly once = once;
  readonly wait = waitFor;
  readonly settle = settle;
  private opened: Map<string, Value> | undefined;
  private loaded: Map<string, Loaded | undefined> | undefined;

  constructor(
    readonly context: TemplateContext,
    private readonly template?: Compiled,
    private readonly file?: string,
  ) {
    if (template?.writesYaml) currentAttempt().prepareForYaml();
    this.copies = isWritingYaml() || template?.mayChangeValues === true;
  }

  findVariable(name: string): Value | undefined {
    // In Ansible a lookup's copy of a variable is not the template's, so `to_yaml` writes no anchor for the two.
    return unmarked((isWritingYaml() ? new Run(this.context) : this).findMarkedVariable(name));
  }

  findMarkedVariable(name: string): Value | undefined {
    const known = this.opened?.get(name);
    if (known !== undefined) return known;
    const written = this.context.scope.get(name);
    const value = typeof written === 'object' ? openMarked(written, this) : written;
    if (typeof written === 'object') (this.opened ??= new Map()).set(name, value!);
    this.context.services.secrets.notice(name, unmarked(value));
    return value;
  }

  variable(name: string): Value {
    const value = this.findVariable(name);
    if (value !== undefined) return value;
    return new Missing(`'${name}' is undefined`, () => didYouMean(name, this.context.scope.names()));
  }

  global(name: string): Value | undefined {
    return Object.hasOwn(GLOBALS, name) ? GLOBALS[name]!(this) : undefined;
  }

  attribute(value: Value, name: string): Value {
    if (name !== 'copy' || !isCopy(value)) return attributeOf(value, name, this);
    return new Callable(name, (...call) =>
      rearranged([value], ([entries]) => callValue(attributeOf(entries!, name, this), ...call)),
    );
  }

  item(value: Value, key: Value): Value {
    return itemOf(value, key, this);
  }

  /** Only a template that names such a method starts on copies, so one that computes the name starts again. */
  beforeChange(): void {
    if (this.copies) return;
    if (!this.template) throw new PlayError('A list or dict can be changed only by a template');
    this.template.mayChangeValues = true;
    suspendUntil(Promise.resolve());
  }

  apply(kind: 'filter' | 'test', name: string, input: Value, args: readonly Value[], keywords: Keywords): Value {
    // Counting needs no copy, and a loop may count a list that it is building.
    if (kind === 'test' || name === 'length' || name === 'count' || !this.copies)
      return applyPlugin(this, kind, name, input, args, keywords);
    return this.call([input, ...args], keywords, ([first, ...rest], named) =>
      applyPlugin(this, kind, name, first!, rest, named),
    );
  }

  call(args: readonly Value[], keywords: Keywords, run: Callable['call']): Value {
    if (!this.copies || !isWritingYaml()) return run(args, keywords);
    const own = (value: Value): Value => passed(value, { opener: this });
    const owned = args.map(own);
    const result = run(owned, new Map(Array.from(keywords, ([name, value]) => [name, own(value)])));
    return copyOf(resealed(result, owned), { opener: this, isResult: true });
  }

  callFilter(name: string, input: Value, args: readonly Value[] = [], keywords = NO_KEYWORDS): Value {
    return this.apply('filter', name, input, args, keywords);
  }

  callTest(name: string, input: Value, args: readonly Value[] = [], keywords = NO_KEYWORDS): boolean {
    return isTruthy(this.apply('test', name, input, args, keywords));
  }

  has(kind: PluginKind, name: string): boolean {
    return hasPlugin(kind, name, this.context.services.plugins);
  }

  own(value: Value): Value {
    return this.copies ? open(value, this) : value;
  }

  /** A fault is kept as a value, since it matters only if the template goes on to use it. */
  reveal(written: TemplateText | Vaulted): Value {
    try {
      return written instanceof TemplateText
        ? this.evaluateOnce(written)
        : this.context.services.files.decrypt(written);
    } catch (error) {
      return markerOf(error);
    }
  }

  /** Reuses the result within one evaluation, unless it came from a lookup that waited, the clock or chance. */
  private evaluateOnce(written: TemplateText): Value {
    const attempt = currentAttempt();
    const results = attempt.resultsIn(this.context.scope);
    const known = results.get(written);
    if (known !== undefined) return known;
    if (results.has(written)) {
      throw new PlayError('Recursive loop detected in template: this value is defined by way of itself', {
        position: written.position,
        hint: 'Give one of the variables another name.',
      });
    }
    const { cursor } = attempt;
    results.set(written, undefined);
    try {
      const value = renderMarked(written, 'value', this.context);
      if (attempt.cursor === cursor) results.set(written, value);
      return value;
    } finally {
      if (results.get(written) === undefined) results.delete(written);
    }
  }

  embedded(text: string): Value {
    if (!this.context.services.settings.allowEmbeddedTemplates) return text;
    return open(new TemplateText(text, currentPlace().origin?.position), this);
  }

  load(names: readonly string[]): Loaded | undefined {
    this.loaded ??= new Map();
    for (const name of names) {
      if (!this.loaded.has(name)) this.loaded.set(name, this.read(name));
      const loaded = this.loaded.get(name);
      if (loaded) return loaded;
    }
    return undefined;
  }

  private read(name: string): Loaded | undefined {
    refuseIfConfined('other files');
    const path = findIncluded(name, this.context, this.file);
    if (path === undefined) return undefined;
    const origin = originOf(this.context.services.files.readSource(path));
    const template = compileTemplate(origin, 'file', this.template?.syntax);
    checkExtensions(template, origin, this.context.services.settings);
    if (template.writesYaml) currentAttempt().prepareForYaml();
    return { origin, template };
  }

  renderFile(path: string, options: RenderOptions = {}): Value {
    const source = this.context.services.files.readSource(path);
    const rendered = renderText(source, withFileVariables(this.context, path, options), options);
    if (source.secret && typeof rendered === 'string') this.context.services.secrets.addFile(rendered);
    return rendered;
  }
}

function originOf(source: Source): Origin {
  const text = withUnixNewlines(source.text);
  return { text, position: { source: { ...source, text }, offset: 0 } };
}

/** Renders a whole file's text, to a value whose lists and dicts may still be lazy. */
export function renderText(source: Source, context: TemplateContext, options: RenderOptions): Value {
  const changes = Object.entries(options).filter(([name, value]) => name in DEFAULT_SYNTAX && value !== undefined);
  const syntax = changes.length > 0 ? { ...DEFAULT_SYNTAX, ...Object.fromEntries(changes) } : DEFAULT_SYNTAX;
  // A file with nothing to evaluate keeps its own line ends.
  if (!hasMarkup(source.text, syntax)) return source.text;
  return renderTemplate(originOf(source), 'file', context, syntax);
}

export function renderTemplate(origin: Origin, mode: Mode, context: TemplateContext, syntax?: Syntax): Value {
  return unmarked(renderMarked(origin, mode, context, syntax));
}

function renderMarked(origin: Origin, mode: Mode, context: TemplateContext, syntax?: Syntax): Value {
  const caller = currentPlace();
  try {
    markPlace(origin, 0);
    const template = compileTemplate(origin, mode, syntax);
    checkExtensions(template, origin, context.services.settings);
    const run = new Run(context, template, mode === 'file' ? origin.position?.source.path : undefined);
    const output = new Output();
    deeper(() => renderPage(run, { template, origin }, output));
    return withTrailingNewlines(output.value, template);
  } catch (error) {
    throw explain(error);
  } finally {
    if (currentAttempt().depth > 0) markPlace(caller.origin, caller.offset);
  }
}

/** Jinja2 drops a template's last newline; Ansible then ends text with at least as many as the template had. */
function withTrailingNewlines(value: Value, { trailingNewlines, syntax }: Compiled): Value {
  const text = trailingNewlines === 0 ? undefined : unmarked(value);
  if (typeof text !== 'string') return value;
  return text + syntax.newline_sequence.repeat(Math.max(0, trailingNewlines - countTrailingNewlines(text)));
}
