// The rows of all batch files that have one `custom_id`. Only such rows can belong together.
import { dirname } from 'node:path';
import { memoised } from '#shared/memoised.ts';
import { batchNameOf, stemOf } from './file-names.ts';
import type { BatchFacts } from './rows.ts';

export interface BatchRow extends BatchFacts {
  /** This is the whole path of its file. */
  file: string;
  /** It sorts the rows of one file. */
  position: number;
}

export interface FileNames {
  folder: string;
  stem: string;
  batch: string;
}

/** Says which requests count for a result: those in its folder or of its file's name, or else all. */
export type Scope = 'near' | 'anywhere';

export const isRequest = ({ prompt }: BatchRow): boolean => prompt !== undefined;

export const namesOfFile = (file: string): FileNames => ({
  folder: dirname(file),
  stem: stemOf(file),
  batch: batchNameOf(file),
});

function inOrderOfFiles(one: BatchRow, other: BatchRow): number {
  if (one.file === other.file) return one.position - other.position;
  return one.file < other.file ? -1 : 1;
}

const fitting = <Row extends BatchRow>(requests: Row[], result: Row): Row[] =>
  requests.filter(({ apis }) => apis.some((api) => result.apis.includes(api)));

export class Namesakes<Row extends BatchRow> {
  readonly requests: Row[];
  readonly resultsByFile: Map<string, Row[]>;
  readonly #namesOf: (file: string) => FileNames;
  /** Hundreds of batches may use the same ids, so a result does not look through all the requests. */
  readonly #byName = new Map<keyof FileNames, Map<string, Row[]>>();
  readonly #lists = new Map<ReadonlySet<string> | undefined, Map<string, Row[]>>();

  constructor(rows: Row[], namesOf: (file: string) => FileNames) {
    const inOrder = rows.toSorted(inOrderOfFiles);
    const results = inOrder.filter((row) => !isRequest(row));
    this.requests = inOrder.filter(isRequest);
    this.resultsByFile = Map.groupBy(results, ({ file }) => file);
    this.#namesOf = namesOf;
  }

  /** Gives the requests that it may answer, in the files that are named like its own. */
  requestsNamedLike(result: Row): Row[] {
    return fitting(this.#sharing('batch', result), result);
  }

  /**
   * Gives the requests that it may answer, and with `among` only those in these files. All the results
   * that have the same requests get the very same list, so that the caller can go through it once.
   */
  requestsFor(result: Row, scope: Scope, among?: ReadonlySet<string>): Row[] {
    const { folder, stem } = this.#namesOf(result.file);
    const ofSameStem = stem === '' ? [] : this.#sharing('stem', result);
    const inScope = (): Row[] => {
      if (scope === 'anywhere') return this.requests;
      const near = new Set([...this.#sharing('folder', result), ...ofSameStem]);
      return [...near].sort(inOrderOfFiles);
    };
    // A stem that no request has makes no difference to the list.
    const names = scope === 'near' ? [folder, ofSameStem.length > 0 ? stem : ''] : [];
    const lists = memoised(this.#lists, among, () => new Map<string, Row[]>());
    return memoised(lists, JSON.stringify([names, result.apis]), () =>
      fitting(inScope(), result).filter(({ file }) => !among || among.has(file)),
    );
  }

  #sharing(name: keyof FileNames, result: Row): Row[] {
    const nameOf = ({ file }: Row): string => this.#namesOf(file)[name];
    const byName = memoised(this.#byName, name, () => Map.groupBy(this.requests, nameOf));
    return byName.get(nameOf(result)) ?? [];
  }
}
