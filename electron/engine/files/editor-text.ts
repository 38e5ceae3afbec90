// The editor shows a record with uniform line endings, and a one-line record on several lines.
// These functions translate, so that saving changes only what the user changed.

import { diffArrays } from 'diff';
import { layoutOf, relayout } from '#shared/json/layout.ts';
import { withNonFiniteAsNull } from '#shared/json/non-finite.ts';
import { parseIfValid } from '#shared/json/value.ts';
import { withLineFeeds } from '#shared/markdown.ts';
import type { Container } from './formats/format.ts';

const DIFF_TIMEOUT_MS = 1000;

const isValidJson = (text: string): boolean =>
  parseIfValid(withNonFiniteAsNull(text)) !== undefined;

export function isShownExpanded(stored: string): boolean {
  return !stored.trim().includes('\n') && isValidJson(stored);
}

export function toEditorText(stored: string): string {
  return isShownExpanded(stored) ? relayout(stored) : withLineFeeds(stored);
}

export function fromEditorText(edited: string, stored: string, container: Container): string {
  if (edited === toEditorText(stored)) return stored;
  if (isShownExpanded(stored) || (container === 'lines' && edited.includes('\n'))) {
    return collapse(edited, stored);
  }
  // Blanks around an array's element belong to the array, and would not be read back.
  return restoreLineEndings(container === 'array' ? edited.trim() : edited, stored);
}

/** A revision from before a record moved to another kind of file may not suit the present one. */
export function fitToContainer(text: string, container: Container): string {
  if (container === 'document') return text;
  if (container === 'array') return text.trim();
  return text.includes('\n') ? collapse(text.trim(), text.trim()) : text;
}

function collapse(edited: string, stored: string): string {
  if (!isValidJson(edited)) return edited.replace(/\r?\n/g, ' ');
  const before = stored.slice(0, stored.length - stored.trimStart().length);
  const after = stored.slice(stored.trimEnd().length);
  return before + relayout(edited, { ...layoutOf(stored), newline: '' }) + after;
}

/** Unchanged lines keep their own ending, and new ones take the ending of the line before. */
export function restoreLineEndings(edited: string, stored: string): string {
  if (!stored.includes('\r')) return edited;
  const endings = stored.match(/\r\n?|\n/g) ?? [];
  const lines = edited.split('\n');
  const changes = diffArrays(stored.split(/\r\n?|\n/), lines, { timeout: DIFF_TIMEOUT_MS });
  if (!changes) return lines.join(endings[0]);

  let storedLine = 0;
  const endingAt = (line: number): string => endings[Math.min(line, endings.length - 1)] ?? '\n';
  const restored = changes.flatMap(({ added, removed, value }) => {
    const first = storedLine;
    if (!added) storedLine += value.length;
    if (removed) return [];
    return value.flatMap((line, index) => [
      line,
      endingAt(added ? Math.max(0, first - 1) : first + index),
    ]);
  });
  return restored.slice(0, -1).join('');
}
