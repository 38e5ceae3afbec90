// Why an import passed over a file that it found in a folder.

export const SKIP_REASONS = {
  'unknown-kind': 'its columns or keys are of no kind that Winnow knows',
  empty: 'it has no rows',
  'own-export': 'it is part of an export by Winnow, and is read only when it is named',
  'other-type': 'Winnow does not read this type of file',
  'plain-markdown': 'it is Markdown, and no typed document',
  outside: 'it is a link that leads outside the root',
  seen: 'it was reached by another path',
  'no-file': 'it is a broken link, a pipe or a device',
  hidden: 'it is hidden, or belongs to a tool',
} as const;

export type SkipReason = keyof typeof SKIP_REASONS;

export interface SkippedFile {
  path: string;
  reason: SkipReason;
}
