// Checks a recipe, and looks up what it names.

import { WinnowError } from '#shared/errors.ts';
import { isPath, stepsOf } from '#shared/query/path.ts';
import { type Question, questionOfColumn } from '#shared/rubrics/rubric.ts';
import type { ExportChoices, ExportRecipe } from '#shared/training.ts';
import { listOf, quote } from '#shared/wording.ts';
import { BUILT_IN, type Kinds } from '../families/index.ts';
import type { Kind } from '../kind.ts';
import type { TrainingFormat } from '../training-format.ts';
import { answerColumns } from './answer-columns.ts';
import type { Columns } from './columns.ts';
import type { ExportFormat } from './formats/format.ts';
import { FORMATS, formatNamed } from './formats/index.ts';
import { original } from './formats/original.ts';
import { preference } from './formats/preference.ts';
import { checkSplits } from './splits.ts';

export interface Plan {
  recipe: ExportRecipe;
  format: ExportFormat;
  organ: TrainingFormat;
  /** The kind of record that the organ learns from. */
  kind: string;
  /** What is said of each row besides its id and its texts. */
  metadataKeys: string[];
  /** These keys of the record become columns. They take the place of an id or metadata of their name. */
  kept: string[];
  /** The people's resolved answers to these become columns. */
  questions: Question[];
  /** Every export of the recipe has these at first, and its rows may then call for more. */
  columns: Columns;
}

/** A record with review fields would take its reviewers' notes along in its own shape. */
function formatsFor({ review, training }: Kind, organ: TrainingFormat): string[] {
  const hasOwnShape = review?.isStoredInWorkspace && organ === training;
  const ids = FORMATS.map(({ id }) => id);
  return ids.filter((id) => (id === original.id ? hasOwnShape : id === (organ.onlyFormat ?? id)));
}

const organsOf = ({ all }: Kinds) =>
  all.flatMap((kind) =>
    [...(kind.training ? [kind.training] : []), ...(kind.organs ?? [])].map((organ) => ({
      kind: kind.name,
      organ,
      formats: formatsFor(kind, organ),
    })),
  );

/** Any other format would drop the worse answers of records that are pairs. */
export function usualFormatOf({ onlyFormat, isPair }: TrainingFormat): string | undefined {
  return onlyFormat ?? (isPair ? preference.id : undefined);
}

export function exportChoices(kinds = BUILT_IN): ExportChoices {
  const formats = FORMATS.map(({ id, label, help, takes, isBare }) => {
    return { id, label, help, takes, isBare };
  });
  const organs = organsOf(kinds).map(({ kind, organ, formats }) => {
    const { id, label, help, lanes, options = [] } = organ;
    const ofKind = kinds.named(kind).display.columns.filter(({ isProse }) => !isProse);
    const columns = [...ofKind.map((column) => column.id), 'tier'];
    const usualFormat = usualFormatOf(organ);
    return { id, label, help, lanes, options, columns, formats, usualFormat, kind };
  });
  return { formats, organs };
}

function misuse(message: string): never {
  throw new WinnowError('usage', message);
}

function checkOptions(recipe: ExportRecipe, format: ExportFormat, organ: TrainingFormat): void {
  const { lane, allRecords, dropNearDuplicates, evaluationFiles } = recipe;
  const { takes, isBare, id } = format;
  const { lanes, label } = organ;
  if (lane !== undefined && recipe.mixLanes) misuse('Choose one lane or mix them, not both.');
  if (lane !== undefined && !lanes.includes(lane))
    misuse(
      lanes.length > 0
        ? `There is no lane ${quote(lane)}. Use ${listOf(lanes, 'or')}.`
        : `${quote(label)} has no lanes.`,
    );
  if (allRecords && takes !== 'records')
    misuse('Only the format "records" can hold records that are not accepted.');
  if (allRecords && (lane !== undefined || dropNearDuplicates || evaluationFiles.length > 0))
    misuse(
      'An export of every record leaves none out by its lane, its likeness or an evaluation file.',
    );
  if (isBare && recipe.container === 'parquet')
    misuse(`The format "${id}" is written only as JSON Lines.`);
}

function checkPairings({ repairs, corrections }: ExportRecipe, { takes }: ExportFormat): void {
  if (takes === 'pairs') return;
  if (repairs) misuse('Repairs are pairs, so they need a preference format.');
  if (corrections) misuse('A correction is paired with its original only in a preference format.');
}

/** Queries and `attach` spell the key `score` as `$.score`, so that spelling names it here too. */
function keyNamed(name: string): string {
  const [key, ...deeper] = isPath(name) ? stepsOf(name) : [name];
  return typeof key === 'string' && deeper.length === 0 ? key : name;
}

function keptKeysOf(keep: string[], format: ExportFormat): string[] {
  const { id, holdsSource, isBare, columns, optionalColumns } = format;
  if (holdsSource && isBare) return [];
  if (isBare && keep.length > 0) misuse(`The format "${id}" has no room for other keys.`);
  const taken = keep.find((key) => Object.hasOwn({ ...columns, ...optionalColumns }, key));
  if (taken !== undefined)
    misuse(`The format "${id}" has its own column ${quote(taken)}, so that key cannot be kept.`);
  return [...new Set(keep)];
}

function keptQuestionsOf(
  { keep }: ExportRecipe,
  format: ExportFormat,
  all: Question[],
): Question[] {
  const questions = [...new Set(keep.flatMap((key) => questionOfColumn(key, all) ?? []))];
  if (format.isBare && questions.length > 0)
    misuse(`The format "${format.id}" has no room for the answers to questions.`);
  return questions;
}

export function planFor(recipe: ExportRecipe, kinds: Kinds, allQuestions: Question[]): Plan {
  const format = formatNamed(recipe.format);
  const organs = organsOf(kinds);
  const ids = organs.map((each) => each.organ.id);
  const { kind, organ, formats } =
    organs[ids.indexOf(recipe.organ)] ??
    misuse(`There is no organ ${quote(recipe.organ)}. Use ${listOf(ids, 'or')}.`);
  if (!formats.includes(format.id)) {
    const names = listOf(
      formats.map((id) => quote(id)),
      'or',
    );
    misuse(`${organ.label} are exported only in the format ${names}.`);
  }
  checkOptions(recipe, format, organ);
  checkPairings(recipe, format);
  checkSplits(recipe);
  const metadataKeys = [
    'tier',
    ...organ.metadataKeys,
    ...(format.takes === 'pairs' ? ['pair', 'chosen_id', 'rejected_id'] : []),
  ];
  const questions = keptQuestionsOf(recipe, format, allQuestions);
  const keys = recipe.keep.filter((key) => !questionOfColumn(key, questions));
  const kept = keptKeysOf(keys.map(keyNamed), format);
  const textColumns = (keys: string[]): Columns =>
    Object.fromEntries(keys.filter((key) => !kept.includes(key)).map((key) => [key, 'string']));
  const columns: Columns = format.isBare
    ? format.columns
    : {
        ...textColumns(['id']),
        ...format.columns,
        ...textColumns(metadataKeys),
        ...answerColumns(questions),
      };
  return { recipe, format, organ, kind, metadataKeys, kept, questions, columns };
}
