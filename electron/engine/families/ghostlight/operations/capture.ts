// Turns a packet and a responder's text into a new file in the corpus, and imports it.
import { join } from 'node:path';
import { WinnowError } from '#shared/errors.ts';
import type { Captured, CapturePlan, CaptureRequest } from '#shared/families/ghostlight/capture.ts';
import { isError } from '#shared/findings.ts';
import { createFile } from '../../../files/atomic.ts';
import { isWritablePlace, normaliseRef, statIfPresent } from '../../../files/paths.ts';
import { isTooLarge, TOO_LARGE } from '../../../files/record-text.ts';
import { errorCode, unavailable } from '../../../files/system-errors.ts';
import { findingsOf } from '../../../operations/edit-source.ts';
import { ImportRun } from '../../../operations/import/import-run.ts';
import { listersOf } from '../../../records/listers.ts';
import { loadLatest } from '../../../records/stored-links.ts';
import type { StoredRecord } from '../../../store/records.ts';
import type { Root } from '../../../store/sources.ts';
import type { Store } from '../../../store/store.ts';
import type { Caller, Workspace } from '../../../workspace.ts';
import { captureNames, draftCapture } from '../capture/draft.ts';
import { PACKET_KIND } from '../format.ts';
import { PACKET_ROLE } from '../turn.ts';

type Names = Pick<CapturePlan, 'id' | 'path'>;

function checkAnswerable(store: Store, record: StoredRecord): void {
  const { kind } = loadLatest(store, record);
  const refuse = (why: string, details: string[] = []): never => {
    const message = `"${record.id}" cannot be answered, because ${why}.`;
    throw new WinnowError('refused', message, { details });
  };
  if (kind.name !== PACKET_KIND) refuse(`it is of the kind ${kind.name}, and holds no prompt`);
  if (record.missing) refuse('it is no longer in its source file');
  const { path } = store.sources.file(record.fileId);
  if (path === '-' || store.records.firstTwoIn(record.fileId).length > 1)
    refuse('a ref can only lead to a record that has a file to itself');
  const violations = findingsOf(store, record).filter(({ rule }) => rule === 'schema');
  const details = violations.filter(isError).map(({ message }) => message);
  if (details.length > 0) refuse('it does not fit its schema', details);
}

function obstacleTo(store: Store, root: Root, { id, path }: Partial<Names>): string | undefined {
  const isIdTaken =
    id !== undefined &&
    (store.records.withSourceId(root.id, id) || store.records.withIdInRoot(id, root.id).length > 0);
  if (isIdTaken) return `Another record already has the id "${id}".`;
  // A file that has gone still has its record, which a new file in its place would be taken for.
  const isTaken =
    path !== undefined &&
    (statIfPresent(join(root.path, path)) || store.sources.findFile(root.id, path));
  return isTaken ? `"${path}" is taken, and a capture never replaces a file.` : undefined;
}

function chooseNames(
  store: Store,
  root: Root,
  chosen: Partial<Names>,
  namesAt: (attempt: number) => Names,
): Names {
  const obstacle = obstacleTo(store, root, chosen);
  if (obstacle) throw new WinnowError('refused', obstacle);
  for (let attempt = 1; ; attempt += 1) {
    const suggested = namesAt(attempt);
    const id = chosen.id ?? suggested.id;
    const path = normaliseRef(chosen.path ?? suggested.path);
    if (path === undefined || !isWritablePlace(root.path, path)) {
      throw new WinnowError(
        'refused',
        `"${chosen.path ?? suggested.path}" is outside ${root.path}, where the capture's refs count from.`,
      );
    }
    if (!obstacleTo(store, root, { id, path })) return { id, path };
  }
}

function plan(
  { store }: Workspace,
  request: CaptureRequest,
  author: string,
): CapturePlan & { root: Root; text: string } {
  const record = store.records.get(request.key);
  checkAnswerable(store, record);
  if (request.raw.trim() === '') throw new WinnowError('refused', "The responder's text is empty.");
  const { root, path } = store.sources.file(record.fileId);
  if (!statIfPresent(root.path))
    throw new WinnowError('unavailable', `The folder ${root.path} is gone. Relocate it first.`);
  const prompt = { value: loadLatest(store, record).value, path };
  const listers = listersOf(store, root, path, PACKET_ROLE).map(
    (lister) => loadLatest(store, lister).value,
  );
  const names = chooseNames(store, root, request, (attempt) =>
    captureNames(prompt, listers, attempt),
  );
  const { raw, model } = request;
  const drafted = draftCapture({ ...prompt, id: names.id, raw, model, author });
  if (isTooLarge(drafted.text)) throw new WinnowError('refused', TOO_LARGE);
  return { ...names, ...drafted, root };
}

export function previewCapture(
  workspace: Workspace,
  request: CaptureRequest,
  { author }: Pick<Caller, 'author'>,
): CapturePlan {
  const { root: _, text: __, ...shown } = plan(workspace, request, author);
  return shown;
}

export async function capture(
  workspace: Workspace,
  request: CaptureRequest,
  caller: Caller,
): Promise<Captured> {
  const { root, text, ...planned } = plan(workspace, request, caller.author);
  await createFile(join(root.path, planned.path), text).catch((error) => {
    throw errorCode(error) ? unavailable(`"${planned.path}" cannot be written`, error) : error;
  });
  using run = new ImportRun(workspace, caller);
  const file = { root: root.path, path: planned.path, reached: 'named' } as const;
  await run.reader.read(root, file, { follows: () => false });
  await run.finish();
  const { sources, records } = workspace.store;
  const [stored] = records.firstTwoIn(sources.findFile(root.id, planned.path)?.id ?? 0);
  if (!stored)
    throw new WinnowError(
      'unavailable',
      `"${planned.path}" was written, but could not be read back. Import it.`,
    );
  return { ...planned, key: stored.key };
}
