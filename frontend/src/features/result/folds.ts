/** For indented JSON: the number of the closing line of each object or list, by that of its opening line. */
export function foldsOf(lines: string[]): Map<number, number> {
  const folds = new Map<number, number>();
  const open: number[] = [];
  for (const [number, line] of lines.entries()) {
    // A string ends in a quote and holds no line break, so a bracket at either end of a line is structure.
    if (/[{[]$/.test(line)) open.push(number);
    else if (/^\s*[}\]]/.test(line)) folds.set(open.pop() ?? number, number);
  }
  return folds;
}
