// Why an import passed over a file that it found in a folder.

export const SKIP_REASONS = {
  'unknown-kind': 'columns or keys that Winnow does not know',
  empty: 'no rows',
  'own-export': 'an export by Winnow, which is read only when you name it',
  'about-export': "an export's card or lists, which hold no rows",
  'second-copy': 'the same rows as the JSON Lines file beside it',
  outside: 'a link that leads outside the root',
  'other-type': 'a type of file that Winnow does not read',
  'plain-markdown': 'Markdown that is no typed document',
  seen: 'already reached by another path',
  'no-file': 'a broken link, a pipe or a device',
  hidden: 'hidden, or kept by a tool',
} as const;

export type SkipReason = keyof typeof SKIP_REASONS;

export interface SkippedFile {
  path: string;
  reason: SkipReason;
}
