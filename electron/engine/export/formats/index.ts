import { WinnowError } from '#shared/errors.ts';
import { listOf, quote } from '#shared/wording.ts';
import type { ExportFormat } from './format.ts';
import { messages } from './messages.ts';
import { openai } from './openai.ts';
import { openaiPreference } from './openai-preference.ts';
import { original } from './original.ts';
import { preference } from './preference.ts';
import { promptCompletion } from './prompt-completion.ts';
import { records } from './records.ts';
import { unpaired } from './unpaired.ts';

export const FORMATS: ExportFormat[] = [
  promptCompletion,
  messages,
  preference,
  unpaired,
  openai,
  openaiPreference,
  original,
  records,
];

export function formatNamed(name: string): ExportFormat {
  const format = FORMATS.find(({ id }) => id === name);
  if (format) return format;
  throw new WinnowError(
    'usage',
    `There is no export format ${quote(name)}. Use ${listOf(
      FORMATS.map(({ id }) => id),
      'or',
    )}.`,
  );
}
