// The number formats of every page. Sizes are decimal: 1 KB is 1,000 bytes.
// Pages format numbers before the engine has loaded, so core/engine/phrase has its own copy of count, bytes, percent and ratio.
// Both are tested on core/engine/phrase/testdata/formats.json.

const grouped = (options: Intl.NumberFormatOptions) => new Intl.NumberFormat("en-US", options).format;
const threeFigures = grouped({ maximumSignificantDigits: 3 });
const twoFigures = grouped({ maximumSignificantDigits: 2 });

/** 216,000 */
export const count: (n: number) => string = grouped({ maximumFractionDigits: 0 });

/** 0.452, 12.3, 4,216,843 */
export const number = (n: number) => (Math.abs(n) >= 100 ? count(n) : threeFigures(n));

/** 216K, for axes. */
export const compact: (n: number) => string = grouped({ notation: "compact", maximumSignificantDigits: 3 });

/** 425 B, 22.3 KB, 1.34 MB */
export function bytes(n: number): string {
  const units = ["B", "KB", "MB", "GB", "TB", "PB", "EB"];
  let size = n;
  while (Math.abs(size) >= 999.5 && units.length > 1) {
    size /= 1000;
    units.shift();
  }
  return `${threeFigures(size)} ${units[0]}`;
}

/** 0.42 ms, 120 ms, 1.2 s */
export function millis(ms: number): string {
  if (ms >= 995) return `${twoFigures(ms / 1000)} s`;
  return `${twoFigures(ms)} ms`;
}

/** 4.2 ms (3.9–5.1): a median with its range. */
export function timing({ median, fastest, slowest }: { median: number; fastest: number; slowest: number }): string {
  const unit = median >= 995 ? 1000 : 1;
  return `${millis(median)} (${twoFigures(fastest / unit)}–${twoFigures(slowest / unit)})`;
}

/** A fraction as 52%, 0.031% or 99.97%: a share that is only near 0% or 100% is never rounded to them. */
export function percent(fraction: number): string {
  const share = fraction * 100;
  if (share > 99 && share < 100) return `${100 - Number((100 - share).toPrecision(1))}%`;
  return `${share < 10 ? twoFigures(share) : count(share)}%`;
}

/** 3.2× */
export const ratio = (n: number) => `${n < 10 ? twoFigures(n) : count(n)}×`;

/** $0.000052, $12.40 */
export function dollars(n: number): string {
  const size = Math.abs(n);
  const cents = size === 0 || size >= 0.1;
  const text = cents ? grouped({ minimumFractionDigits: 2, maximumFractionDigits: 2 })(size) : twoFigures(size);
  return `${n < 0 ? "-" : ""}$${text}`;
}

export const units = { count, number, bytes, millis, percent, ratio, dollars };
export type Unit = keyof typeof units;

export { parseNumber as parse } from "./numbers.ts";

/** Turns a message of the core into a sentence. One that starts with a name, such as order_id, keeps its case. */
export function sentence(text: string): string {
  const opened = text.replace(/^[a-z](?=[a-z']*[ ,])/, (letter) => letter.toUpperCase());
  if (/[.?!。？！]$/.test(opened)) return opened;
  return opened + (/\p{Script=Han}/u.test(opened) && !/^[A-Z]/.test(opened) ? "。" : ".");
}
