// The hashes of the records do not cover attached values, so a manifest names the files that they came from.
import type { Attachment } from '#shared/attachments.ts';
import { PATH, stepsOf } from '#shared/query/path.ts';
import { withoutSecrets } from '#shared/secrets.ts';
import { fileName } from '#shared/training.ts';
import { foldedKey } from '../records/values.ts';
import type { Plan } from './recipe.ts';

export interface UsedAttachment extends Pick<Attachment, 'sha256' | 'on' | 'to'> {
  name: string;
  columns: string[];
}

/** Gives those with a column that the recipe keeps, splits by or names in its query. */
export function attachmentsUsedBy(
  { recipe, kept, kind }: Plan,
  all: Attachment[],
): UsedAttachment[] {
  const inQuery = recipe.query.match(new RegExp(PATH, 'g')) ?? [];
  const named = [...recipe.groupBy, recipe.stratify ?? '', ...inQuery].map((name) =>
    name.startsWith('$') ? stepsOf(name)[0] : name,
  );
  const used = new Set([...kept, ...named].map((name) => foldedKey(String(name))));
  return all
    .filter(({ kinds }) => recipe.allRecords || kinds.includes(kind))
    .map(({ path, sha256, on, to, columns }) => ({
      name: withoutSecrets(fileName(path)),
      sha256,
      on,
      to,
      columns: columns.map(({ name }) => name).filter((name) => used.has(foldedKey(name))),
    }))
    .filter(({ columns }) => columns.length > 0);
}
