// Streams a selection into an export's files. The manifest lists its rows first, as they come.

import { hash } from 'node:crypto';
import { canonicalJson } from '#shared/json/exact.ts';
import { memoised } from '#shared/memoised.ts';
import { withoutSecrets } from '#shared/secrets.ts';
import { type ExportSummary, fileName } from '#shared/training.ts';
import { hidingSecrets } from '../evidence/secrets.ts';
import { ScratchSequence } from '../files/scratch.ts';
import type { Job } from '../job.ts';
import { digestOf } from '../review/binding.ts';
import type { Signer } from '../signing/signatures.ts';
import type { ExportedRecord } from '../store/exports.ts';
import type { Candidate } from './candidates.ts';
import { datasetCard } from './card.ts';
import { type Columns, valuesIn } from './columns.ts';
import { jsonLine, jsonLines, ParquetShards, type RowWriter } from './containers.ts';
import type { EvaluationFile } from './evaluation.ts';
import { correctedHashOf, MANIFEST, MANIFEST_FORMAT, SIGNATURE } from './manifest.ts';
import type { Exclusion } from './reasons.ts';
import type { Plan } from './recipe.ts';
import type { ExportRow } from './row.ts';
import type { ExportListener } from './selection.ts';
import type { StagedFolder } from './staged-folder.ts';
import type { Tally } from './tally.ts';
import type { UsedAttachment } from './used-attachments.ts';

const EXCLUDED = 'excluded.jsonl';

const sourceOf = ({ record: { id, hash: sha256, audit }, isBulk, example }: Candidate): object => ({
  id,
  sha256,
  audit: isBulk ? 'bulk' : audit,
  correctedSha256: correctedHashOf(example),
});

/** What is known of an export once all its rows have gone by. */
export interface Selected {
  summary: ExportSummary;
  tally: Tally;
  columns: Columns;
  evaluationFiles: EvaluationFile[];
  /** Says whether meaning was checked. */
  meaning: string;
  attachedFiles: UsedAttachment[];
}

export class ExportWriter implements ExportListener, Disposable {
  /** The workspace keeps these in its history of exports. */
  readonly records = new ScratchSequence<ExportedRecord>();
  readonly #folder: StagedFolder;
  readonly #plan: Plan;
  readonly #signer: Signer | undefined;
  readonly #containers = new Map<string, RowWriter>();

  constructor(folder: StagedFolder, plan: Plan, signer?: Signer) {
    this.#folder = folder;
    this.#plan = plan;
    this.#signer = signer;
    const recipe = { ...plan.recipe, evaluationFiles: plan.recipe.evaluationFiles.map(fileName) };
    folder.append(EXCLUDED, '');
    folder.append(
      MANIFEST,
      `{\n  "format": "${MANIFEST_FORMAT}",\n  "recipe": ${JSON.stringify(recipe, hidingSecrets)},\n  "records": [`,
    );
  }

  exclude({ record, excluded, detail = '' }: Exclusion): void {
    const { code: reason, text: because } = excluded;
    const line = { id: withoutSecrets(record.id), reason, because, detail: withoutSecrets(detail) };
    this.#folder.append(EXCLUDED, jsonLine(line));
  }

  include({ record, digest, isGood, attached, rubricAnswers }: Candidate, split: string): void {
    const { key, revision } = record;
    const ofExample = isGood ? digest : `-${digest}`;
    const isWholeRecord = this.#plan.format.holdsSource;
    const ofRecord = isWholeRecord ? record.hash : ofExample;
    // A row changes with its attached values and its answers, though its record does not.
    const kept = Object.entries(attached).filter(([name]) => this.#plan.kept.includes(name));
    kept.push(...Object.entries(rubricAnswers));
    const ofAttached = kept.length > 0 ? digestOf(canonicalJson(Object.fromEntries(kept))) : '';
    this.records.add({ key, revision, split, digest: ofRecord + ofAttached });
  }

  addRow(row: ExportRow): void {
    const {
      split,
      metadata,
      files,
      members: [own, worse],
    } = row;
    const { recipe, format, kept, columns } = this.#plan;
    const lacksMetadata = format.isBare || kept.some((key) => Object.hasOwn(metadata, key));
    const entry = {
      ...sourceOf(own),
      split,
      rejected: worse && sourceOf(worse),
      metadata: lacksMetadata ? metadata : undefined,
    };
    const comma = this.#containers.size > 0 ? ',' : '';
    this.#folder.append(MANIFEST, `${comma}\n    ${JSON.stringify(entry)}`);
    const container = memoised(this.#containers, split, () =>
      recipe.container === 'parquet'
        ? new ParquetShards(this.#folder, split, columns)
        : jsonLines(this.#folder, split),
    );
    container.add({ ...row, sharesPrompt: !own.example.conversation });
    for (const { path, bytes } of files) this.#folder.put(`data/${path}`, bytes);
  }

  /** The card then names the copies, which no loader alters. The JSON Lines files stay as they are. */
  async copyToParquet(columns: Columns, job: Job): Promise<void> {
    for (const [split, { pattern }] of [...this.#containers]) {
      const shards = new ParquetShards(this.#folder, split, columns);
      for await (const line of this.#folder.lines(pattern)) {
        shards.add({ values: valuesIn(line), texts: [line] });
        if (job.isDue) await job.yieldAndReport();
      }
      this.#containers.set(split, shards);
    }
  }

  finish({ summary, tally, columns, evaluationFiles, meaning, attachedFiles }: Selected): void {
    const folder = this.#folder;
    const signer = this.#signer;
    for (const container of this.#containers.values()) container.finish();
    const dataFiles = Object.keys(summary.splits).map((split): [string, string] => [
      split,
      this.#containers.get(split)?.pattern ?? '',
    ]);
    const data = Object.entries(folder.hashes()).filter(([path]) => path.startsWith('data/'));
    const dataHash = hash('sha256', JSON.stringify(data));
    const facts = { ...this.#plan, columns, summary, tally, dataFiles, dataHash, meaning, signer };
    folder.append('README.md', datasetCard(facts));

    const { selected, exported, rows, excluded, splits, tiers, lanes, auditedHere, inBulk } =
      summary;
    const reasons = Object.fromEntries(summary.reasons.map(({ code, count }) => [code, count]));
    const counts = {
      selected,
      exported,
      rows,
      excluded,
      splits,
      tiers,
      lanes,
      auditedHere,
      inBulk,
      corrected: summary.corrected,
      reasons,
      leftBehind: summary.leftBehind,
    };
    const closing = {
      counts,
      quality: summary.quality?.counts,
      evaluationFiles,
      attachedFiles: attachedFiles.length > 0 ? attachedFiles : undefined,
      files: folder.hashes(),
      signer: signer?.name,
      signedAt: signer?.signedAt,
    };
    folder.append(MANIFEST, `\n  ],${JSON.stringify(closing, null, 2).slice(1)}\n`);
    if (signer) folder.append(SIGNATURE, signer.sign(folder.pieces(MANIFEST), MANIFEST_FORMAT));
  }

  [Symbol.dispose](): void {
    this.records[Symbol.dispose]();
  }
}
