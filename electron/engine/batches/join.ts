// Works out, for all the rows of some batch files, which belong together and what is to be said of
// each. It depends on the files alone, so the order of imports plays no part, and `validate` agrees.
import { memoised } from '#shared/memoised.ts';
import { quote } from '#shared/wording.ts';
import type { Job } from '../job.ts';
import {
  type BatchRow,
  HOW_TO_SETTLE,
  isSameModel,
  type Match,
  nameFrom,
  Requests,
} from './requests.ts';
import type { Standing } from './rows.ts';

export interface Outcome<Row> {
  /** A result answers this. */
  request?: Row;
  standing: Standing;
}

const isRequest = ({ prompt }: BatchRow): boolean => prompt !== undefined;
const fileOf = ({ file }: BatchRow): string => file;

/** A request that is sent again, in a second batch, is still the same request. */
const identityOf = ({ customId, prompt }: BatchRow): string => `${prompt} ${customId}`;

async function matchAll<Row extends BatchRow>(
  rows: Row[],
  job: Job,
): Promise<Map<Row, Match<Row>>> {
  const requests = new Requests(rows.filter(isRequest), new Set(rows.map(fileOf)));
  const matches = new Map<Row, Match<Row>>();
  const results = rows.filter((row) => !isRequest(row));
  for (const [file, ofFile] of Map.groupBy(results, fileOf)) {
    const match = requests.matcherFor(file, ofFile);
    // A file may repeat one id in every row.
    const known = new Map<string, Match<Row>>();
    for (const result of ofFile) {
      const key = JSON.stringify([result.customId, result.apis, result.model]);
      matches.set(
        result,
        memoised(known, key, () => match(result)),
      );
      if (job.isDue) await job.yieldAndReport();
    }
  }
  return matches;
}

/** Sums up what the results say about the requests. */
class Coverage<Row extends BatchRow> {
  /** These hold the identities of the requests that have an answer, and of those that may have any result. */
  readonly answered = new Set<string>();
  readonly withResult = new Set<string>();
  readonly filesWithResults = new Set<string>();
  /** Counts each request's answers in each file. */
  readonly #answers = new Map<Row, Map<string, number>>();

  constructor(matches: Map<Row, Match<Row>>) {
    for (const { request, candidates = [] } of new Set(matches.values()))
      for (const each of request ? [request] : candidates) {
        this.withResult.add(identityOf(each));
        this.filesWithResults.add(each.file);
      }
    for (const [result, { request }] of matches) {
      if (!request || result.hasFailed) continue;
      this.answered.add(identityOf(request));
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
  if (result.hasFailed)
    return coverage.answered.has(identityOf(request)) ? { isRetried: true } : {};
  const message = coverage.doubtAbout(result, request, isByName);
  return message ? { finding: { severity: 'warning', message } } : {};
}

/** A batch that has no results at all may just not have been run yet. */
function standingOfRequest<Row extends BatchRow>(request: Row, coverage: Coverage<Row>): Standing {
  if (coverage.withResult.has(identityOf(request))) return {};
  const start = `The request ${quote(request.customId)} is unanswered`;
  const finding: Standing['finding'] = coverage.filesWithResults.has(request.file)
    ? {
        severity: 'error',
        message: `${start}: its batch has no result for it. Import the batch's error file, or send it again.`,
      }
    : { severity: 'warning', message: `${start}. Import the batch's output file.` };
  return { finding, isUnanswered: true };
}

/** The `rows` of each file are in the file's order. */
export async function joinRows<Row extends BatchRow>(
  rows: Row[],
  job: Job,
): Promise<(row: Row) => Outcome<Row>> {
  const byFile = Map.groupBy(rows, fileOf);
  const inOrder = [...byFile.keys()].sort().flatMap((file) => byFile.get(file) ?? []);
  const matches = await matchAll(inOrder, job);
  const coverage = new Coverage(matches);
  return (row) => {
    const match = matches.get(row);
    if (!match) return { standing: standingOfRequest(row, coverage) };
    return { request: match.request, standing: standingOfResult(row, match, coverage) };
  };
}
