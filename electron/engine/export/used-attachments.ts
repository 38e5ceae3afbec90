// The hashes of the records do not cover attached values, so a manifest names the files that they came from.
import type { Attachment } from '#shared/attachments.ts';
import { PATH, stepsOf } from '#shared/query/path.ts';
import { withoutSecrets } from '#shared/secrets.ts';
import { fileName } from '#shared/training.ts';
import { countOf } from '#shared/wording.ts';
import { foldedKey } from '../records/values.ts';
import type { Store } from '../store/store.ts';
import type { Plan } from './recipe.ts';

export interface UsedAttachment extends Pick<Attachment, 'sha256' | 'on' | 'to'> {
  name: string;
  columns: string[];
}

/** Gives those with a column that the recipe keeps, splits by or names in its query. */
function usedBy({ recipe, kept, kind }: Plan, all: Attachment[]): Attachment[] {
  const inQuery = recipe.query.match(new RegExp(PATH, 'g')) ?? [];
  const named = [...recipe.groupBy, recipe.stratify ?? '', ...inQuery].map((name) =>
    name.startsWith('$') ? stepsOf(name)[0] : name,
  );
  const used = new Set([...kept, ...named].map((name) => foldedKey(String(name))));
  return all
    .filter(({ kinds }) => recipe.allRecords || kinds.includes(kind))
    .map((each) => ({
      ...each,
      columns: each.columns.filter(({ name }) => used.has(foldedKey(name))),
    }))
    .filter(({ columns }) => columns.length > 0);
}

const nameOf = ({ path }: Attachment): string => withoutSecrets(fileName(path));

export function attachmentsUsedBy(plan: Plan, all: Attachment[]): UsedAttachment[] {
  return usedBy(plan, all).map((each) => {
    const { sha256, on, to, columns } = each;
    return { name: nameOf(each), sha256, on, to, columns: columns.map(({ name }) => name) };
  });
}

/** A record without its values drops out of a query by them, and out of its group in a split. */
export function changedSinceAttached(plan: Plan, { attachments }: Store): string[] {
  return usedBy(plan, attachments.all()).flatMap((each) => {
    const changed = attachments.countChanged(each.id);
    if (changed === 0) return [];
    return `The values from ${nameOf(each)} no longer count for ${countOf(changed, 'record')} that changed since it was attached.`;
  });
}
