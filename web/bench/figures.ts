export function percentile(values: number[], share: number): number {
  return values.toSorted((a, b) => a - b)[Math.ceil(share * values.length) - 1] ?? Number.NaN;
}

export function report(work: string, figure: string): void {
  console.log(`| ${work} | ${figure} |`);
}
