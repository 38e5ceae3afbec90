// Results go to standard output. Messages and progress go to standard error.

import { once } from 'node:events';
import type { FileFinding } from '#shared/findings.ts';
import type { Progress } from '#shared/reports.ts';
import { unicodeEscape } from '#shared/text.ts';
import { formatNumber } from '#shared/wording.ts';

export const EXIT = { done: 0, refused: 1, couldNotRun: 2 } as const;

/** Control characters and direction overrides, by which record text could steer a terminal. */
const UNSAFE = /(?![\n\t])[\p{Cc}\u202A-\u202E\u2066-\u2069]/gu;

let showsProgress = false;

/** The escapes are JSON's, so JSON stays valid and means the same. */
function inert(text: string): string {
  return text.replace(UNSAFE, unicodeEscape);
}

function clearProgress(): void {
  if (showsProgress) process.stderr.write('\r\x1b[K');
  showsProgress = false;
}

export function showProgress({ label, done, total }: Progress): void {
  if (!process.stderr.isTTY) return;
  const amount = total
    ? ` (${Math.floor((100 * done) / total)}%)`
    : done > 0 && !/\d/.test(label)
      ? ` (${formatNumber(done)})`
      : '';
  process.stderr.write(`\r\x1b[K${label}${amount}`);
  showsProgress = true;
}

export async function printBytes(bytes: Uint8Array | string): Promise<void> {
  clearProgress();
  if (!process.stdout.write(bytes)) await once(process.stdout, 'drain');
}

export function print(...lines: string[]): Promise<void> {
  return printLines(lines);
}

export function printLines(lines: string[]): Promise<void> {
  return printBytes(lines.map((line) => `${inert(line)}\n`).join(''));
}

export function printJson(value: unknown): Promise<void> {
  return print(JSON.stringify(value));
}

export function tell(message: string): void {
  clearProgress();
  process.stderr.write(`${inert(message)}\n`);
}

export function findingLine({ path, line, column, severity, message, rule }: FileFinding): string {
  return `${path}:${line}:${column}: ${severity}: ${message} [${rule}]`;
}
