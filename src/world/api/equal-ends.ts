/** How many entries at the start of two lists of plain data are equal, and how many more at their end. */
export function equalEnds(before: readonly unknown[], after: readonly unknown[]): { head: number; tail: number } {
  const same = (a: number, b: number): boolean => JSON.stringify(before[a]) === JSON.stringify(after[b]);
  const most = Math.min(before.length, after.length);
  let [head, tail] = [0, 0];
  while (head < most && same(head, head)) head++;
  while (head + tail < most && same(before.length - 1 - tail, after.length - 1 - tail)) tail++;
  return { head, tail };
}
