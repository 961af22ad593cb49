/** A notification or an input box turns `[text](command:…)` into a link, and names and titles come from files. */
export function asPlainText(message: string): string {
  return message.replaceAll('](', ']\u200B(');
}

/** A Quick Pick or a list of completions turns `$(name)` into an icon. */
export function asLabel(text: string): string {
  return text.replaceAll('$(', '$\u200B(');
}
