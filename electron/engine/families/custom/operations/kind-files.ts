// Writes a kind file from a sample of the data.
import { basename, dirname, join } from 'node:path';
import type { RequestOf } from '#shared/contract.ts';
import { textOf } from '#shared/conversation.ts';
import { WinnowError } from '#shared/errors.ts';
import {
  KIND_FILE_SUFFIX,
  type KindDraft,
  type KindTrial,
} from '#shared/families/custom/kind-file.ts';
import { isError } from '#shared/findings.ts';
import { asText, isObject, type JsonObject } from '#shared/json/value.ts';
import { shorten } from '#shared/wording.ts';
import { sidesOf } from '../../../conversation/sides.ts';
import { createFile } from '../../../files/atomic.ts';
import { realPath, statIfPresent } from '../../../files/paths.ts';
import { openRows } from '../../../files/record-file.ts';
import { isFault } from '../../../files/record-text.ts';
import { unavailable } from '../../../files/system-errors.ts';
import { fileBytes } from '../../../files/text-stream.ts';
import type { Job } from '../../../job.ts';
import { kindsOf } from '../../../records/kinds.ts';
import { loadRecord, problemsOf } from '../../../records/load.ts';
import { DiskLinks } from '../../../sources/disk-links.ts';
import { readJson } from '../../../validation/read-json.ts';
import type { Caller, Workspace } from '../../../workspace.ts';
import { BUILT_IN, Kinds } from '../../index.ts';
import { draftKind as guess } from '../own/draft.ts';
import { isDefinition } from '../own/kind-file.ts';
import { ownConversation } from '../own/own-conversation.ts';

const SAMPLE = { records: 200, textLength: 8 * 1024 * 1024 };
const SHOWN_ERRORS = 3;

async function sampleOf(path: string): Promise<{ text: string; value: JsonObject }[]> {
  const sample = [];
  let length = 0;
  try {
    for await (const part of (await openRows(fileBytes(path), path)).parts) {
      const json = isFault(part) ? undefined : readJson(part.text, { allowsNonFinite: true });
      if (!isFault(part) && json?.isJson && isObject(json.value))
        sample.push({ text: part.text, value: json.value });
      length += isFault(part) ? SAMPLE.textLength / SAMPLE.records : part.text.length;
      if (sample.length === SAMPLE.records || length > SAMPLE.textLength) break;
    }
  } catch (error) {
    throw unavailable(`"${path}" cannot be read`, error);
  }
  if (sample.length > 0) return sample;
  throw new WinnowError(
    'refused',
    `${basename(path)} holds no JSON object. Records are one object, a list of objects, or JSON Lines.`,
  );
}

const kindsIn = (workspace?: Workspace): Kinds => (workspace ? kindsOf(workspace.store) : BUILT_IN);

export async function draftKind(
  workspace: Workspace | undefined,
  { sample }: RequestOf<'draftKind'>,
): Promise<KindDraft> {
  const path = realPath(sample);
  const values = (await sampleOf(path)).map(({ value }) => value);
  return guess(basename(path), values, (name) => kindsIn(workspace).has(name));
}

const kindFileText = (definition: JsonObject): string => `${JSON.stringify(definition, null, 2)}\n`;

export async function tryKind(
  { sample, definition }: RequestOf<'tryKind'>,
  job: Job,
): Promise<KindTrial> {
  const path = realPath(sample);
  const links = new DiskLinks(dirname(path), job);
  const errorsIn = async (text: string, kinds: Kinds): Promise<string[]> => {
    const loaded = loadRecord(text, false, '', kinds);
    const withoutLinks = { ...loaded, kind: { ...loaded.kind, links: undefined } };
    const problems = problemsOf(loaded, await links.checkContextOf(withoutLinks, basename(path)));
    return problems.filter(isError).map(({ message }) => message);
  };
  const faults = await errorsIn(kindFileText(definition), BUILT_IN);
  if (faults.length > 0 || !isDefinition(definition))
    return { faults, recognised: 0, withErrors: 0, errors: [] };

  const kinds = new Kinds([definition]);
  const own = (await sampleOf(path))
    .map(({ text }) => loadRecord(text, false, '', kinds))
    .filter(({ kind }) => kind.identity?.isOwn);
  const errors: string[][] = [];
  for (const { text } of own) {
    errors.push(await errorsIn(text, kinds));
    await job.yieldAndReport();
  }
  const ids = own.flatMap(({ ownId }) => ownId ?? []);
  const example = own[0] && sidesOf(ownConversation(definition, own[0].value, own[0].text));
  if (own.length === 0) faults.push('No record of the sample would be recognised as this kind.');
  if (new Set(ids).size < ids.length)
    faults.push(
      `Records of the sample share a value at ${definition.id}, so it cannot be their id.`,
    );
  return {
    faults,
    recognised: own.length,
    withErrors: errors.filter(({ length }) => length > 0).length,
    errors: [...new Set(errors.flat())].slice(0, SHOWN_ERRORS),
    first: example && {
      id: ids[0] ?? '',
      prompt: shorten(example.prompt.slice(-1).map(textOf).join(), 300),
      answer: shorten(example.answer.map(textOf).join(), 300),
    },
  };
}

export async function createKind(
  workspace: Workspace | undefined,
  request: RequestOf<'createKind'>,
  { job }: Caller,
): Promise<string> {
  const name = asText(request.definition.name);
  if (workspace && kindsIn(workspace).has(name))
    throw new WinnowError(
      'refused',
      `This workspace has a kind "${name}" already. Choose another name.`,
    );
  const { faults } = await tryKind(request, job);
  if (faults.length > 0)
    throw new WinnowError('refused', 'This kind cannot be used.', { details: faults });
  const file = join(dirname(realPath(request.sample)), `${name}${KIND_FILE_SUFFIX}`);
  if (statIfPresent(file))
    throw new WinnowError('refused', `${file} exists already. Edit it, or choose another name.`);
  await createFile(file, kindFileText(request.definition)).catch((error) => {
    throw unavailable(`"${file}" cannot be written`, error);
  });
  return file;
}
