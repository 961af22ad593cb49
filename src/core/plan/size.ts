/** In UTF-8. A UTF-16 unit takes one to three bytes, which settles most texts without encoding them. */
export function isLarger(text: string, bytes: number): boolean {
  return text.length > bytes || (text.length * 3 > bytes && new TextEncoder().encode(text).length > bytes);
}
