/** The source of a JavaScript regular expression that matches just this text. */
export function regexSource(text: string): string {
  return text.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&');
}
