const written = new Set<string>();

/**
 * Records a string that the project's files or the command line spell out. A condition such as `when: "{{ check }}"`
 * evaluates the text that it yields only if the project wrote that very text, so a host cannot supply code.
 */
export function markProjectText(text: string): void {
  written.add(text);
}

export function isProjectText(text: string): boolean {
  return written.has(text);
}
