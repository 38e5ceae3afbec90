// The only way by which a candidate reaches its note.
import { accessSync, constants, rmSync } from 'node:fs';
import { join } from 'node:path';
import { refuse, WinnowError } from '#shared/errors.ts';
import type { Publication, Published } from '#shared/families/commonplace/runs.ts';
import { asText, isObject } from '#shared/json/value.ts';
import { withLineFeeds } from '#shared/markdown.ts';
import { replaceFile, soleTemporarySibling } from '../../../files/atomic.ts';
import { sha256Of } from '../../../files/digests.ts';
import { restoreLineEndings } from '../../../files/editor-text.ts';
import { byteOrderMark, detectEncoding, encode } from '../../../files/encoding.ts';
import { decodeText } from '../../../files/plain-text.ts';
import { unavailable } from '../../../files/system-errors.ts';
import { readMarkdown } from '../../../markdown/document.ts';
import { packetOf, packetPath } from '../full-pass/packet.ts';
import { STATE, TYPES } from '../layout.ts';
import { bytesAt } from '../project-files.ts';
import { collectionOf } from '../review/criteria.ts';
import { passCatalog } from '../revision/catalog.ts';
import { plannedPasses } from '../revision/workflow.ts';
import { resolveType } from '../types/resolve.ts';
import { fingerprints } from './begin.ts';
import { CONFLICT, obstaclesTo } from './obstacles.ts';
import { progressOf } from './progress.ts';
import { type Run, storeFile } from './run.ts';
import type { Actor } from './run-file.ts';

/** The contracts and instructions that bear on this run, as they are now. */
function governingHashes(run: Run, candidate: string): [ref: string, sha256: string][] {
  const { files, record } = run;
  const types = [
    readMarkdown(candidate).frontmatter?.type,
    ...(record.kind === 'revision' ? [TYPES.plan] : [TYPES.decision, TYPES.closing, TYPES.packet]),
  ];
  const refs = [
    ...types
      .map((type) => resolveType(files, type, record.note))
      .flatMap((found) => ('type' in found ? [...found.type.files.keys()] : [])),
    ...plannedPasses(run).map(({ pass }) => passCatalog(files).get(asText(pass))?.ref ?? ''),
    collectionOf(files, record.note) ?? '',
  ];
  return refs.map((ref) => [ref, sha256Of(bytesAt(files, ref) ?? '')]);
}

function keyOf(run: Run, candidate: string): string {
  const { note, brief, direction, profile, answers } = run.record;
  const given = Object.entries(answers).map(([step, { accepted, instead }]) => [
    step,
    instead,
    accepted?.sha256,
    accepted?.profile,
    accepted?.model,
  ]);
  const governing = governingHashes(run, candidate);
  const parts = [
    note,
    run.startText,
    candidate,
    given,
    brief?.sha256,
    direction,
    profile,
    governing,
  ];
  return sha256Of(JSON.stringify(parts));
}

function changedFiles(run: Run): string[] {
  const now = fingerprints(run.files);
  let recorded: unknown;
  try {
    recorded = JSON.parse(run.files.text(run.pathOf('fingerprints.json')) ?? '');
  } catch {
    // Then nothing is known to be unchanged, and every file is listed.
  }
  const then = isObject(recorded) ? recorded : {};
  const changed = Object.keys({ ...then, ...now }).filter((path) => then[path] !== now[path]);
  return changed.filter((path) => path !== run.record.note && !path.startsWith(STATE)).sort();
}

export function publicationOf(run: Run): Publication {
  const { candidate, summary } = progressOf(run);
  if (candidate === undefined) refuse(`This run has nothing to publish. ${summary}`);
  const start = run.startText;
  return {
    note: run.record.note,
    start,
    candidate,
    key: keyOf(run, candidate),
    needsApproval: candidate !== start,
    isPublished: run.record.ended !== undefined,
    obstacles: run.record.ended ? [] : obstaclesTo(run, candidate),
    changedFiles: changedFiles(run),
  };
}

/** Keeps the note's encoding and line endings. `before` is what it must still hold. */
async function replaceNote(
  { files, record: { note } }: Run,
  before: Buffer,
  candidate: string,
): Promise<void> {
  const path = join(files.root, note);
  const encoding = detectEncoding(before);
  const text = restoreLineEndings(candidate, decodeText(before));
  try {
    // Renaming over a file needs no permission on the file itself, but read-only means hands off.
    accessSync(path, constants.W_OK);
    await replaceFile({
      path,
      temporary: soleTemporarySibling(path),
      content: [byteOrderMark(encoding), encode(text, encoding.charset)],
      confirm() {
        if (!files.bytes(note)?.equals(before)) refuse(CONFLICT);
      },
    });
  } catch (error) {
    throw unavailable(`"${note}" cannot be written`, error);
  }
}

/** A packet that says "published" must not outlive a write that failed. */
async function withPacket(run: Run, candidate: string, write: () => Promise<void>): Promise<void> {
  if (run.record.kind !== 'full-pass') return await write();
  const { path, text } = packetOf(run, candidate);
  const earlier = run.files.bytes(path);
  await run.deliver(path, text);
  try {
    await write();
  } catch (error) {
    if (earlier) await storeFile(run.files, path, earlier);
    else rmSync(join(run.files.root, path), { force: true });
    throw error;
  }
}

/** An approval is never stored to be acted on later: it is given with the write. The caller holds the lock. */
export async function publish(
  run: Run,
  approved: string | undefined,
  { at, author }: Actor,
): Promise<Published> {
  const before = run.files.bytes(run.record.note);
  const publication = publicationOf(run);
  const { note, start, candidate, key, needsApproval, obstacles } = publication;
  const packet = run.record.kind === 'full-pass' ? packetPath(note) : null;
  const done = { note, written: false, packet, changedFiles: publication.changedFiles };
  const live = before && withLineFeeds(decodeText(before));
  if (run.record.ended && live === candidate) return done;
  if (run.record.ended)
    refuse(
      'This run was published before, and is never written again. The note has changed since.',
    );
  if (obstacles.length > 0 || !before || (live !== start && live !== candidate))
    refuse('Nothing was published.', obstacles.length > 0 ? obstacles : [CONFLICT]);
  if (needsApproval && approved === undefined)
    refuse('Publication needs your approval. Read the diff, and give its key.');
  if (needsApproval && approved !== key)
    throw new WinnowError(
      'stale',
      'That approval is for another candidate, or its plan, instructions, profile or contracts have changed. Read the diff again.',
    );

  const written = live !== candidate;
  await withPacket(run, candidate, async () =>
    written ? replaceNote(run, before, candidate) : undefined,
  );
  run.record.ended = { as: 'published', at, by: author, approved: needsApproval ? key : null };
  await run.save();
  return { ...done, written };
}
