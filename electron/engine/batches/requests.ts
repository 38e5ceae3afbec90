// Finds the request that a result answers. A `custom_id` is unique only within one batch, and a result
// names neither its batch nor its prompt, so the files' names, folders and ids must tell.
import { dirname, relative, sep } from 'node:path';
import { memoised } from '#shared/memoised.ts';
import { quote } from '#shared/wording.ts';
import { batchNameOf, type RequestFile, requestFilesIn, stemOf } from './file-names.ts';
import type { BatchFacts } from './rows.ts';

export interface BatchRow extends BatchFacts {
  /** This is the whole path of its file. */
  file: string;
}

/** A match has a `request`, or else a `fault` that says why not. */
export interface Match<Row> {
  request?: Row;
  /** The names of the two files say that they belong together. */
  isByName?: boolean;
  fault?: string;
  /** Any of these may be the one that the result answers. */
  candidates?: Row[];
}

type Matcher<Row> = (result: Row) => Match<Row>;

const NAMED_FILES = 3;
export const HOW_TO_SETTLE =
  'Name the files of each batch alike, such as "a-input.jsonl" and "a-output.jsonl", and import their folder again.';

export const nameFrom = (result: BatchRow, file: string): string =>
  `"${relative(dirname(result.file), file).replaceAll(sep, '/')}"`;

export const notImported = (customId: string): string =>
  `The request ${quote(customId)} is not imported, so this result has no prompt. Import the batch's input file.`;

/** A service answers under a dated name, such as `gpt-4o-2024-08-06`, for the one that was asked for. */
const undated = (model: string): string => model.replace(/-(latest|0|[\d-]{4,})$/, '');
export const isSameModel = (one: BatchRow, other: BatchRow): boolean =>
  undated(one.model) === undated(other.model);

const byId = <Row extends BatchRow>(rows: Row[]): Map<string, Row[]> =>
  Map.groupBy(rows, ({ customId }) => customId);

const fitting = <Row extends BatchRow>(requests: Map<string, Row[]>, result: Row): Row[] =>
  (requests.get(result.customId) ?? []).filter(({ apis }) =>
    apis.some((api) => result.apis.includes(api)),
  );

function namesOfFiles(result: BatchRow, requests: BatchRow[]): string {
  const files = [...new Set(requests.map(({ file }) => file))];
  const names = files.slice(0, NAMED_FILES).map((file) => nameFrom(result, file));
  return names.join(' and ') + (files.length > NAMED_FILES ? ' and more' : '');
}

/** It does not matter which of several requests it was, if they all have the same prompt. */
function matchAmong<Row extends BatchRow>(result: Row, candidates: Row[]): Match<Row> {
  const [first] = candidates;
  if (!first) return { fault: notImported(result.customId) };
  if (candidates.every(({ prompt }) => prompt === first.prompt))
    return { request: candidates.find((each) => isSameModel(each, result)) ?? first };
  const advice = candidates.every(({ file }) => file === first.file)
    ? 'Give each batch an input file and an output file of its own.'
    : HOW_TO_SETTLE;
  const fault = `Different requests have the id ${quote(result.customId)}, in ${namesOfFiles(result, candidates)}, so Winnow cannot tell which this answers. ${advice}`;
  return { fault, candidates };
}

function misfit<Row extends BatchRow>(result: Row, candidates: Row[]): Match<Row> {
  if (candidates.length === 0) return { fault: notImported(result.customId) };
  const fault = `There is a request ${quote(result.customId)} in ${namesOfFiles(result, candidates)}, but other results of this file have none, so it may be of another batch. Import this batch's input file. ${HOW_TO_SETTLE}`;
  return { fault };
}

/** Gives the files that have a request for each of the results. */
function filesWithAll<Row extends BatchRow>(candidates: Row[][]): Set<string> {
  return candidates
    .map((rows) => new Set(rows.map(({ file }) => file)))
    .reduce((common, files) => common.intersection(files));
}

export class Requests<Row extends BatchRow> {
  readonly #byId: Map<string, Row[]>;
  readonly #byName = new Map<string, Map<string, Row[]>>();
  readonly #knownFiles: Set<string>;
  readonly #onDisk = new Map<string, RequestFile[]>();

  constructor(requests: Row[], knownFiles: Set<string>) {
    this.#byId = byId(requests);
    this.#knownFiles = knownFiles;
    const names = new Map<string, string>();
    const nameOf = ({ file }: Row): string => memoised(names, file, () => batchNameOf(file));
    for (const [name, rows] of Map.groupBy(requests, nameOf)) this.#byName.set(name, byId(rows));
  }

  /** Gives the way to match each of the `results`, which are all those of `file`. */
  matcherFor(file: string, results: Row[]): Matcher<Row> {
    const name = batchNameOf(file);
    const namedAlike = this.#byName.get(name);
    if (namedAlike)
      return (result) => ({ ...matchAmong(result, fitting(namedAlike, result)), isByName: true });

    const beside = this.#notImportedIn(dirname(file)).find(
      (each) => batchNameOf(each.file) === name,
    );
    if (beside)
      return (result) => ({
        fault: `The request ${quote(result.customId)} is not imported, so this result has no prompt. Import ${nameFrom(result, beside.file)}.`,
      });
    return this.#unlessInDoubt(this.#matcherByIds(file, results), results);
  }

  #notImportedIn(folder: string): RequestFile[] {
    return memoised(this.#onDisk, folder, () => requestFilesIn(folder, this.#knownFiles));
  }

  /** A file with the same ids may lie beside the results, or beside their requests, and not be imported. */
  #unlessInDoubt(match: Matcher<Row>, results: Row[]): Matcher<Row> {
    const ids = new Set(results.map(({ customId }) => customId));
    const rivals = new Map<string, RequestFile | undefined>();
    const rivalBeside = ({ file }: Row): RequestFile | undefined =>
      memoised(rivals, file, () =>
        this.#notImportedIn(dirname(file)).find(({ firstIds }) =>
          firstIds.some((id) => ids.has(id)),
        ),
      );
    return (result) => {
      const found = match(result);
      const { request } = found;
      const rival = request && (rivalBeside(result) ?? rivalBeside(request));
      if (!rival) return found;
      const fault = `Both ${nameFrom(result, request.file)} and ${nameFrom(result, rival.file)}, which is not imported, have requests with this file's ids, so Winnow cannot tell which it answers. ${HOW_TO_SETTLE}`;
      return { fault, candidates: [request] };
    };
  }

  /** The files in its folder or of its name are asked first, and must have a request for every result. */
  #matcherByIds(file: string, results: Row[]): Matcher<Row> {
    const stem = stemOf(file);
    const isOfSameName = (other: string): boolean => stem !== '' && stemOf(other) === stem;
    const nearness = new Map<string, boolean>();
    const isNear = ({ file: other }: Row): boolean =>
      memoised(nearness, other, () => dirname(other) === dirname(file) || isOfSameName(other));
    const anywhere = (result: Row): Row[] => fitting(this.#byId, result);
    const near = (result: Row): Row[] => anywhere(result).filter(isNear);
    const distinct = [...new Map(results.map((result) => [result.customId, result])).values()];
    const find = [near, anywhere].find((each) => distinct.every((row) => each(row).length > 0));
    if (!find) return (result) => misfit(result, anywhere(result));

    // Where an id comes twice, the file holds several batches, and no one file need have them all.
    const isOneBatch = distinct.length === results.length;
    const whole = isOneBatch ? filesWithAll(results.map(find)) : new Set();
    return (result) =>
      matchAmong(
        result,
        find(result).filter((request) => whole.size === 0 || whole.has(request.file)),
      );
  }
}
