/** 1234 as 1,234. The first call of `toLocaleString` would hold up the first move, while it loads its tables. */
export function commas(count: string | number | bigint): string {
  return String(count).replace(/\B(?=(\d{3})+$)/g, ",");
}
