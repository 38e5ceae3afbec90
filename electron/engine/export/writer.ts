import type { JsonObject } from '#shared/json/value.ts';
import { unicodeEscape } from '#shared/text.ts';
import type { ExportRecipe, ExportSummary } from '#shared/training.ts';
import { datasetCard } from './card.ts';
import type { ExportFormat } from './format.ts';
import type { Decision, Included } from './selection.ts';
import { MANIFEST, MANIFEST_FORMAT, type StagedFolder } from './staged-folder.ts';
import type { Tally } from './tally.ts';

const EXCLUDED = 'excluded.jsonl';

/** These three are legal in JSON strings, but some readers of JSON Lines take them for line ends. */
function jsonLine(value: JsonObject): string {
  return `${JSON.stringify(value).replace(/[\u0085\u2028\u2029]/g, unicodeEscape)}\n`;
}

/** Streams decisions into an export's files. The manifest lists its rows first, as they come. */
export class ExportWriter {
  readonly #folder: StagedFolder;
  readonly #recipe: ExportRecipe;
  readonly #format: ExportFormat;
  #keys: string[] | undefined;

  constructor(folder: StagedFolder, recipe: ExportRecipe, format: ExportFormat) {
    this.#folder = folder;
    this.#recipe = recipe;
    this.#format = format;
    folder.append(EXCLUDED, '');
    folder.append(
      MANIFEST,
      `{\n  "format": "${MANIFEST_FORMAT}",\n  "recipe": ${JSON.stringify(recipe)},\n  "records": [`,
    );
  }

  add(decision: Decision): void {
    if ('excluded' in decision) {
      const { code: reason, text: because } = decision.excluded;
      this.#folder.append(EXCLUDED, jsonLine({ id: decision.record.id, reason, because }));
    } else {
      this.#addRow(decision);
    }
  }

  #addRow({ record, example, tier, split }: Included): void {
    const row = { id: record.id, ...this.#format.body(example), tier, ...example.metadata };
    this.#folder.append(`data/${split}.jsonl`, jsonLine(row));
    const entry = JSON.stringify({
      id: record.id,
      split,
      sha256: record.hash,
      audit: record.audit,
    });
    this.#folder.append(MANIFEST, `${this.#keys ? ',' : ''}\n    ${entry}`);
    this.#keys ??= Object.keys(row);
  }

  finish(summary: ExportSummary, tally: Tally): void {
    const facts = {
      recipe: this.#recipe,
      format: this.#format,
      keys: this.#keys ?? [],
      summary,
      tally,
    };
    this.#folder.append('README.md', datasetCard(facts));
    const { selected, rows, excluded, splits, tiers, lanes, auditedHere } = summary;
    const reasons = Object.fromEntries(summary.reasons.map(({ code, count }) => [code, count]));
    const counts = { selected, rows, excluded, splits, tiers, lanes, auditedHere, reasons };
    const closing = JSON.stringify({ counts, files: this.#folder.hashes() }, null, 2).slice(1);
    this.#folder.append(MANIFEST, `\n  ],${closing}\n`);
  }
}
