import { WinnowError } from '#shared/errors.ts';
import { listOf, quote } from '#shared/wording.ts';
import type { ExportFormat } from './format.ts';
import { promptCompletion } from './prompt-completion.ts';

const FORMATS: ExportFormat[] = [promptCompletion];

export function formatNamed(name: string): ExportFormat {
  const format = FORMATS.find((candidate) => candidate.name === name);
  if (format) return format;
  throw new WinnowError(
    'usage',
    `There is no export format ${quote(name)}. Use ${listOf(
      FORMATS.map((each) => each.name),
      'or',
    )}.`,
  );
}
