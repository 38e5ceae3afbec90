// Finds the request that a result answers. A `custom_id` is unique only within one batch, and a result
// names neither its batch nor its prompt, so the files' names, folders and ids must tell.
import { dirname, relative, sep } from 'node:path';
import { memoised } from '#shared/memoised.ts';
import { quote } from '#shared/wording.ts';
import { ScratchMap } from '../files/scratch.ts';
import { batchNameOf, type RequestFile, requestFilesIn } from './file-names.ts';
import type { BatchRow, Namesakes, Scope } from './namesakes.ts';

/** A match has a `request`, or else a `fault` that says why not. */
export interface Match<Row> {
  request?: Row;
  /** The names of the two files say that they belong together. */
  isByName?: boolean;
  fault?: string;
  /** Any of these may be the one that the result answers. */
  candidates?: Row[];
}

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

const fileOf = ({ file }: BatchRow): string => file;

function namesOfFiles(result: BatchRow, requests: BatchRow[]): string {
  const files = new Set<string>();
  for (const { file } of requests) if (files.add(file).size > NAMED_FILES) break;
  const names = [...files].slice(0, NAMED_FILES).map((file) => nameFrom(result, file));
  return names.join(' and ') + (files.size > NAMED_FILES ? ' and more' : '');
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
  const request = `${quote(result.customId)} in ${namesOfFiles(result, candidates)}`;
  const fault = `There is a request ${request}, but other results of this file have none, so it may be of another batch. Import this batch's input file. ${HOW_TO_SETTLE}`;
  return { fault };
}

/** What is known of a file of results whose name matches no file of requests. */
interface MatchedByIds {
  /** It stands for the file where its ids are stored, as it is shorter than its path. */
  number: number;
  /** The nearest requests among which each of its results has one. There may be none. */
  scope: Scope | undefined;
  /** Where an id comes twice, the file holds several batches, and no one file need have them all. */
  isOneBatch: boolean;
  /** These files have a request for each of its results. */
  filesWithAll?: ReadonlySet<string>;
  /** For a folder, this has a file of requests with some of its ids that is not imported. */
  rivals: Map<string, RequestFile | undefined>;
}

export type BatchFiles = Record<'ofRequests' | 'ofResults', Set<string>>;

/** If `needsIds`, then `noteScopes` and after it `noteFiles` must meet all the rows before any `match`. */
export class RequestFinder implements Disposable {
  readonly #knownFiles: Set<string>;
  readonly #onDisk = new Map<string, RequestFile[]>();
  /** A file of results has here the file of requests that is named like it, but is not imported. */
  readonly #lacking = new Map<string, RequestFile>();
  readonly #byIds = new Map<string, MatchedByIds>();
  /** It holds the ids in those files, each after the number of its file. */
  readonly #ids = new ScratchMap<string, true>();

  constructor({ ofRequests, ofResults }: BatchFiles) {
    this.#knownFiles = ofRequests.union(ofResults);
    const batches = new Set(ofRequests.values().map(batchNameOf));
    for (const file of ofResults) if (!batches.has(batchNameOf(file))) this.#addUnnamed(file);
  }

  get needsIds(): boolean {
    return this.#byIds.size > 0;
  }

  noteScopes(namesakes: Namesakes<BatchRow>): void {
    for (const [file, last, count] of this.#lastResultsIn(namesakes)) {
      const lacksRequest = (scope: Scope): boolean =>
        file.scope === scope && namesakes.requestsFor(last, scope).length === 0;
      if (lacksRequest('near')) file.scope = 'anywhere';
      if (lacksRequest('anywhere')) file.scope = undefined;
      if (count > 1) file.isOneBatch = false;
      this.#ids.set(`${file.number} ${last.customId}`, true);
    }
  }

  noteFiles(namesakes: Namesakes<BatchRow>): void {
    const known = new Map<BatchRow[], Set<string>>();
    for (const [file, result] of this.#lastResultsIn(namesakes)) {
      if (!file.scope || !file.isOneBatch) continue;
      const requests = namesakes.requestsFor(result, file.scope, file.filesWithAll);
      file.filesWithAll = memoised(known, requests, () => new Set(requests.map(fileOf)));
    }
  }

  match<Row extends BatchRow>(result: Row, namesakes: Namesakes<Row>): Match<Row> {
    const lacking = this.#lacking.get(result.file);
    if (lacking) {
      const fault = `The request ${quote(result.customId)} is not imported, so this result has no prompt. Import ${nameFrom(result, lacking.file)}.`;
      return { fault };
    }
    const file = this.#byIds.get(result.file);
    if (!file)
      return { ...matchAmong(result, namesakes.requestsNamedLike(result)), isByName: true };
    const { scope, filesWithAll } = file;
    if (!scope) return misfit(result, namesakes.requestsFor(result, 'anywhere'));
    const among = filesWithAll?.size ? filesWithAll : undefined;
    const candidates = namesakes.requestsFor(result, scope, among);
    return this.#unlessInDoubt(matchAmong(result, candidates), result, file);
  }

  [Symbol.dispose](): void {
    this.#ids[Symbol.dispose]();
  }

  #addUnnamed(file: string): void {
    const name = batchNameOf(file);
    const lacking = this.#notImportedIn(dirname(file)).find(
      (each) => batchNameOf(each.file) === name,
    );
    const number = this.#byIds.size;
    if (lacking) this.#lacking.set(file, lacking);
    else this.#byIds.set(file, { number, scope: 'near', isOneBatch: true, rivals: new Map() });
  }

  /** Gives each file that is matched by its ids, with the last of its results here and their number. */
  *#lastResultsIn({
    resultsByFile,
  }: Namesakes<BatchRow>): Generator<[file: MatchedByIds, last: BatchRow, count: number]> {
    for (const [path, results] of resultsByFile) {
      const [file, last] = [this.#byIds.get(path), results.at(-1)];
      if (file && last) yield [file, last, results.length];
    }
  }

  #notImportedIn(folder: string): RequestFile[] {
    return memoised(this.#onDisk, folder, () => requestFilesIn(folder, this.#knownFiles));
  }

  /** A file with the same ids may lie beside the results, or beside their requests, and not be imported. */
  #unlessInDoubt<Row extends BatchRow>(
    found: Match<Row>,
    result: Row,
    { number, rivals }: MatchedByIds,
  ): Match<Row> {
    const hasItsIds = ({ firstIds }: RequestFile): boolean =>
      firstIds.some((id) => this.#ids.get(`${number} ${id}`));
    const rivalBeside = ({ file }: Row): RequestFile | undefined =>
      memoised(rivals, dirname(file), () => this.#notImportedIn(dirname(file)).find(hasItsIds));
    const { request } = found;
    const rival = request && (rivalBeside(result) ?? rivalBeside(request));
    if (!rival) return found;
    const files = `${nameFrom(result, request.file)} and ${nameFrom(result, rival.file)}`;
    const fault = `Both ${files}, which is not imported, have requests with this file's ids, so Winnow cannot tell which it answers. ${HOW_TO_SETTLE}`;
    return { fault, candidates: [request] };
  }
}
