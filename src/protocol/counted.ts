/** Such as `1,200 notes`, for the front ends, which do not import core. */
export function counted(value: number, noun: string): string {
  return `${String(value).replace(/\B(?=(?:\d{3})+$)/g, ',')} ${noun}${value === 1 ? '' : 's'}`;
}
