// Works out, for all the rows of some batch files, which belong together and what is to be said of
// each. It depends on the files alone, so the order of imports plays no part, and `validate` agrees.
import { memoised } from '#shared/memoised.ts';
import { quote } from '#shared/wording.ts';
import { ScratchLists, ScratchSequence } from '../files/scratch.ts';
import type { Job } from '../job.ts';
import { type BatchRow, type FileNames, isRequest, Namesakes, namesOfFile } from './namesakes.ts';
import {
  type BatchFiles,
  HOW_TO_SETTLE,
  isSameModel,
  type Match,
  nameFrom,
  RequestFinder,
} from './requests.ts';
import type { Standing } from './rows.ts';

export interface Outcome<Row> {
  row: Row;
  /** A result answers this. */
  request?: Row;
  standing: Standing;
}

function matchAll<Row extends BatchRow>(
  namesakes: Namesakes<Row>,
  finder: RequestFinder,
): Map<Row, Match<Row>> {
  const matches = new Map<Row, Match<Row>>();
  for (const results of namesakes.resultsByFile.values()) {
    // A file may repeat one id in every row.
    const known = new Map<string, Match<Row>>();
    for (const result of results) {
      const key = JSON.stringify([result.apis, result.model]);
      const match = memoised(known, key, () => finder.match(result, namesakes));
      matches.set(result, match);
    }
  }
  return matches;
}

/**
 * Sums up what the results with one id say about its requests. A request that is sent again, in a
 * second batch, is still the same request, so they go by their prompts.
 */
class Coverage<Row extends BatchRow> {
  readonly answered = new Set<Row['prompt']>();
  /** These requests may have a result, though perhaps only a failure. */
  readonly withResult = new Set<Row['prompt']>();
  readonly filesWithResults = new Set<string>();
  /** Counts each request's answers in each file. */
  readonly #answers = new Map<Row, Map<string, number>>();

  constructor(matches: Map<Row, Match<Row>>) {
    const lists = matches
      .values()
      .map(({ request, candidates = [] }) => (request ? [request] : candidates));
    for (const requests of new Set(lists))
      for (const each of requests) {
        this.withResult.add(each.prompt);
        this.filesWithResults.add(each.file);
      }
    for (const [result, { request }] of matches) {
      if (!request || result.hasFailed) continue;
      this.answered.add(request.prompt);
      const counts = memoised(this.#answers, request, () => new Map<string, number>());
      counts.set(result.file, (counts.get(result.file) ?? 0) + 1);
    }
  }

  /** A second answer, or one by another model, may be another run, or a batch whose input is absent. */
  doubtAbout(result: Row, request: Row, isByName = false): string | undefined {
    const answers = this.#answers.get(request) ?? new Map<string, number>();
    const id = quote(result.customId);
    if (answers.get(result.file) !== 1)
      return `This file has several answers to the request ${id}. If it holds several batches, give each an output file of its own.`;
    if (isByName) return undefined;
    const other = answers.keys().find((file) => file !== result.file);
    const isOtherModel = result.model && request.model && !isSameModel(result, request);
    if (!other && !isOtherModel) return undefined;
    const sign = other
      ? `which ${nameFrom(result, other)} answers too`
      : `which is for the model ${quote(request.model)}`;
    return `Only its id joins this to the request ${id} in ${nameFrom(result, request.file)}, ${sign}. If it is of another batch, import that batch's input file. ${HOW_TO_SETTLE}`;
  }
}

function standingOfResult<Row extends BatchRow>(
  result: Row,
  { request, fault = '', isByName }: Match<Row>,
  coverage: Coverage<Row>,
): Standing {
  if (!request) return { finding: { severity: 'error', message: fault } };
  if (result.hasFailed) return coverage.answered.has(request.prompt) ? { isRetried: true } : {};
  const message = coverage.doubtAbout(result, request, isByName);
  return message ? { finding: { severity: 'warning', message } } : {};
}

/** A batch that has no results at all may just not have been run yet. */
function standingOfUnanswered({ customId }: BatchRow, hasOtherResults: boolean): Standing {
  const start = `The request ${quote(customId)} is unanswered`;
  const finding: Standing['finding'] = hasOtherResults
    ? {
        severity: 'error',
        message: `${start}: its batch has no result for it. Import the batch's error file, or send it again.`,
      }
    : { severity: 'warning', message: `${start}. Import the batch's output file.` };
  return { finding, isUnanswered: true };
}

/** There may be millions of rows, so they are kept as JSON, and only those with one id are in memory. */
export class BatchJoin<Row extends BatchRow> implements Disposable {
  readonly #rowsById = new ScratchLists<string, Row>();
  readonly #files: BatchFiles = { ofRequests: new Set(), ofResults: new Set() };
  readonly #names = new Map<string, FileNames>();
  #finder?: RequestFinder;

  add(row: Row): void {
    // As JSON, an id that is no valid Unicode still differs from every other.
    this.#rowsById.add(JSON.stringify(row.customId), row);
    this.#files[isRequest(row) ? 'ofRequests' : 'ofResults'].add(row.file);
  }

  /** Call this once, when all rows are added. Their outcomes come in no set order. */
  async outcomes(job: Job): Promise<Generator<Outcome<Row>>> {
    const finder = new RequestFinder(this.#files);
    this.#finder = finder;
    if (finder.needsIds) {
      await job.each(this.#allNamesakes(), (namesakes) => finder.noteScopes(namesakes));
      await job.each(this.#allNamesakes(), (namesakes) => finder.noteFiles(namesakes));
    }
    return this.#outcomesBy(finder);
  }

  [Symbol.dispose](): void {
    this.#finder?.[Symbol.dispose]();
    this.#rowsById[Symbol.dispose]();
  }

  *#allNamesakes(): Generator<Namesakes<Row>> {
    const namesOf = (file: string): FileNames =>
      memoised(this.#names, file, () => namesOfFile(file));
    for (const [, rows] of this.#rowsById.all()) yield new Namesakes(rows, namesOf);
  }

  /** The unanswered requests come last, when it is known which of their batches have any result. */
  *#outcomesBy(finder: RequestFinder): Generator<Outcome<Row>> {
    using unanswered = new ScratchSequence<Row>();
    const filesWithResults = new Set<string>();
    for (const namesakes of this.#allNamesakes()) {
      const matches = matchAll(namesakes, finder);
      const coverage = new Coverage(matches);
      for (const file of coverage.filesWithResults) filesWithResults.add(file);
      for (const [row, match] of matches)
        yield { row, request: match.request, standing: standingOfResult(row, match, coverage) };
      for (const row of namesakes.requests) {
        if (coverage.withResult.has(row.prompt)) yield { row, standing: {} };
        else unanswered.add(row);
      }
    }
    for (const row of unanswered)
      yield { row, standing: standingOfUnanswered(row, filesWithResults.has(row.file)) };
  }
}
