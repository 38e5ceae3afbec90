// Looks at the beginning of a file and of the workspace, to offer the key that they most likely share.
import { basename } from 'node:path';
import type { AttachChoices } from '#shared/attachments.ts';
import type { JsonObject } from '#shared/json/value.ts';
import { asKeyValue, foldedKey, valueNamed } from '../../records/values.ts';
import type { Caller, Workspace } from '../../workspace.ts';
import { someKeysOf } from '../browse.ts';
import { ownNamesIn } from '../key-columns.ts';
import { type AttachedFile, FaultInFile, rowsIn } from './file-rows.ts';

const FIRST_ROWS = 50;
const NAMES_AN_ID = /(^|[\s_-])(id|idx|index|key|uu?id)$/i;

const keysIn = (rows: JsonObject[]): string[] => [...new Set(rows.flatMap(Object.keys))];

async function firstRowsOf(file: AttachedFile): Promise<JsonObject[]> {
  const rows: JsonObject[] = [];
  for await (const { values } of rowsIn(file)) if (rows.push(values) === FIRST_ROWS) break;
  return rows;
}

function likelyKeyAmong(
  columns: string[],
  rows: JsonObject[],
  recordKeys: string[],
): string | undefined {
  const isDistinct = (column: string): boolean =>
    new Set(rows.map((row) => asKeyValue(valueNamed(row, column)))).size === rows.length;
  const folded = new Set(recordKeys.map(foldedKey));
  // A column without a header cannot be named as the key.
  const shared = columns.filter((column) => column !== '' && folded.has(foldedKey(column)));
  const namesId = (column: string): boolean => NAMES_AN_ID.test(column);
  return shared.find(namesId) ?? shared.find(isDistinct) ?? columns.find(namesId);
}

export async function readAttachChoices(
  workspace: Workspace,
  file: AttachedFile,
  { job }: Pick<Caller, 'job'>,
): Promise<AttachChoices> {
  const name = basename(file.path);
  try {
    const rows = await firstRowsOf(file);
    const columns = keysIn(rows);
    const keys = workspace.catalogue.kinds.flatMap((kind) =>
      someKeysOf(workspace, { kind: kind.name, query: '' }),
    );
    const recordKeys = await ownNamesIn(workspace.store, keys, job);
    return { name, columns, likelyKey: likelyKeyAmong(columns, rows, recordKeys), recordKeys };
  } catch (error) {
    if (!(error instanceof FaultInFile) || !error.question) throw error;
    return { name, columns: [], recordKeys: [], question: error.question };
  }
}
