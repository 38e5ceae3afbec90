// Writes a kind file from a sample of the data.
import { basename, join } from 'node:path';
import type { RequestOf } from '#shared/contract.ts';
import { WinnowError } from '#shared/errors.ts';
import {
  columnNameOf,
  KIND_FILE_SUFFIX,
  type KindDefinition,
  type KindDraft,
  type KindTrial,
} from '#shared/families/custom/kind-file.ts';
import { marksOf } from '#shared/families/custom/marks.ts';
import { isError } from '#shared/findings.ts';
import { parseAsWritten } from '#shared/json/exact.ts';
import { asText, type JsonObject } from '#shared/json/value.ts';
import { listOf, quote } from '#shared/wording.ts';
import { createFile } from '../../../files/atomic.ts';
import { realFolder, statIfPresent } from '../../../files/paths.ts';
import { unavailable } from '../../../files/system-errors.ts';
import type { Job } from '../../../job.ts';
import { importFiles } from '../../../operations/import/import.ts';
import { loadRecord, problemsOf } from '../../../records/load.ts';
import { DiskLinks } from '../../../sources/disk-links.ts';
import type { Caller, Workspace } from '../../../workspace.ts';
import { BUILT_IN, Kinds } from '../../index.ts';
import { columnsIn, draftKind as guess, SHOWN_ROWS } from '../own/draft.ts';
import { isDefinition } from '../own/kind-file.ts';
import { ownConversation } from '../own/own-conversation.ts';
import { at, textAt } from '../own/places.ts';
import { type FileSample, kindsIn, sampleFor } from './sample.ts';

const SHOWN_ERRORS = 3;
const ROWS_FOR_ID = 20_000;

const kindFileText = (definition: JsonObject): string => `${JSON.stringify(definition, null, 2)}\n`;

function sharesIds({ values, ofNextShard }: FileSample, pointer: string): boolean {
  const ids = [...values, ...ofNextShard].map((value) => textAt(value, pointer)).filter(Boolean);
  return new Set(ids).size < ids.length;
}

export async function draftKind(
  workspace: Workspace | undefined,
  request: RequestOf<'draftKind'>,
  { job }: Caller,
): Promise<KindDraft> {
  const sample = await sampleFor(workspace, request, job);
  const draft = guess(sample, (name) => kindsIn(workspace).has(name));
  const [id] = draft.marks.id;
  if (id === undefined) return draft;
  // A file often goes through its questions once for each model, so their ids recur only late.
  const longer = await sampleFor(workspace, { ...request, only: sample.path }, job, ROWS_FOR_ID);
  return sharesIds(longer, id) ? { ...draft, marks: { ...draft.marks, id: [] } } : draft;
}

function faultsOfPlaces(definition: KindDefinition, sample: FileSample): string[] {
  const { values, path } = sample;
  const { id } = definition;
  const named = (pointer: string): string => quote(columnNameOf(pointer));
  const lacking = Object.values(marksOf(definition))
    .flat()
    .filter((pointer) => values.every((value) => at(value, pointer) === undefined));
  if (lacking.length > 0) {
    const present = listOf([...columnsIn(values).keys()].map(named));
    const absent = listOf(lacking.map(named), 'or');
    return [`${basename(path)} has no column ${absent}. It has ${present}.`];
  }
  return id && sharesIds(sample, id)
    ? [`Some records share a value in ${named(id)}, so it cannot be their id.`]
    : [];
}

async function trialOn(sample: FileSample, definition: JsonObject, job: Job): Promise<KindTrial> {
  const links = new DiskLinks(sample.folder, job);
  const errorsIn = async (text: string, kinds: Kinds): Promise<string[]> => {
    const loaded = loadRecord(text, false, '', kinds);
    const withoutLinks = { ...loaded, kind: { ...loaded.kind, links: undefined } };
    const context = await links.checkContextOf(withoutLinks, basename(sample.path));
    return problemsOf(loaded, context)
      .filter(isError)
      .map(({ message }) => message);
  };
  const faults = await errorsIn(kindFileText(definition), BUILT_IN);
  if (faults.length > 0 || !isDefinition(definition))
    return { faults, recognised: 0, withErrors: 0, errors: [], previews: [] };

  const kinds = new Kinds([definition]);
  const own = sample.texts.filter(
    (text) => loadRecord(text, false, '', kinds).kind.identity?.isOwn,
  );
  const errors: string[][] = [];
  for (const text of own) {
    errors.push(await errorsIn(text, kinds));
    await job.yieldAndReport();
  }
  faults.push(...faultsOfPlaces(definition, sample));
  if (own.length === 0) faults.push('No record of the sample would be recognised as this kind.');
  return {
    faults,
    recognised: own.length,
    withErrors: errors.filter(({ length }) => length > 0).length,
    errors: [...new Set(errors.flat())].slice(0, SHOWN_ERRORS),
    previews: sample.texts
      .slice(0, SHOWN_ROWS)
      .map((text) => ownConversation(definition, parseAsWritten(text) as JsonObject, text)),
  };
}

export async function tryKind(
  workspace: Workspace | undefined,
  request: RequestOf<'tryKind'>,
  { job }: Caller,
): Promise<KindTrial> {
  return await trialOn(await sampleFor(workspace, request, job), request.definition, job);
}

export async function createKind(
  workspace: Workspace | undefined,
  request: RequestOf<'createKind'>,
  caller: Caller,
): Promise<string> {
  const { definition, folder } = request;
  const name = asText(definition.name);
  if (workspace && kindsIn(workspace).has(name))
    throw new WinnowError(
      'refused',
      `This workspace has a kind "${name}" already. Choose another name.`,
    );
  const sample = await sampleFor(workspace, request, caller.job);
  const { faults } = await trialOn(sample, definition, caller.job);
  if (faults.length > 0)
    throw new WinnowError('refused', 'This kind cannot be used.', { details: faults });
  const file = join(folder ? realFolder(folder) : sample.folder, `${name}${KIND_FILE_SUFFIX}`);
  if (statIfPresent(file))
    throw new WinnowError('refused', `${file} exists already. Edit it, or choose another name.`);
  await createFile(file, kindFileText(definition)).catch((error) => {
    throw unavailable(`"${file}" cannot be written`, error);
  });
  if (folder)
    await workspace?.inSourceTurn(() => importFiles(workspace, { paths: [file] }, caller));
  return file;
}
