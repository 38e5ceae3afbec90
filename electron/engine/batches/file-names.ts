// What the names of batch files say about which belong together.
import { readdirSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { parseIfValid } from '#shared/json/value.ts';
import { asWritten } from '../conversation/values.ts';
import { isJsonName, JSON_EXTENSION } from '../files/formats/index.ts';
import { statIfPresent } from '../files/paths.ts';
import { readHead } from '../files/plain-text.ts';

/** These say which of a batch's files it is, and nothing about which batch. */
const ROLE = /^(in|out|(input|output|request|result|response|error)s?)$/;

function tellingWords(text: string): string {
  const words = text.toLowerCase().match(/\p{L}+|\p{N}+/gu) ?? [];
  return words.filter((word) => !ROLE.test(word)).join(' ');
}

export const stemOf = (file: string): string =>
  tellingWords(basename(file).replace(JSON_EXTENSION, ''));

/** It is the same for `a-input.jsonl` and `a-output.jsonl`, and for `in/a.jsonl` and `out/a.jsonl`. */
export const batchNameOf = (file: string): string =>
  `${tellingWords(dirname(file))}/${stemOf(file)}`;

export interface RequestFile {
  file: string;
  /** These are the ids of its first requests. */
  firstIds: string[];
}

const CUSTOM_ID = /"custom_id"\s*:\s*("(?:[^"\\]|\\.)*"|\d+)/g;

function firstRequestIdsIn(file: string): string[] {
  const head = statIfPresent(file)?.isFile() ? readHead(file) : '';
  if (!/"(params|method)"\s*:/.test(head)) return [];
  return [...head.matchAll(CUSTOM_ID)].map(([, id = '']) => asWritten(parseIfValid(id)));
}

/** Gives the files of requests that lie in a folder, other than the `known`. */
export function requestFilesIn(folder: string, known: Set<string>): RequestFile[] {
  const names = statIfPresent(folder)?.isDirectory() ? readdirSync(folder) : [];
  const files = names.filter(isJsonName).map((name) => join(folder, name));
  return files
    .filter((file) => !known.has(file))
    .map((file) => ({ file, firstIds: firstRequestIdsIn(file) }))
    .filter(({ firstIds }) => firstIds.length > 0);
}
