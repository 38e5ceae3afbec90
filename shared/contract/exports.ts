import { z } from 'zod';
import { keyChoice } from '../signing.ts';
import {
  type ExportCheck,
  type ExportChoices,
  type ExportComparison,
  type ExportSummary,
  exportRecipe,
  type NearDuplicates,
  type PastExport,
  type SavedRecipe,
} from '../training.ts';
import { key, takes, text } from './operation.ts';
import { path } from './paths.ts';

export const exportOperations = {
  previewExport: takes({ recipe: exportRecipe }).gives<ExportSummary>(),
  /** When the summary carries a refusal, nothing was written. */
  exportTrainingSet: takes({
    recipe: exportRecipe,
    folder: path('export'),
    signing: keyChoice.optional(),
  }).gives<ExportSummary & { folder: string }>(),
  exportChoices: takes({}).gives<ExportChoices>(),
  /** Gives the choices that every workspace has, and so needs none. */
  builtInExportChoices: takes({}).gives<ExportChoices>(),
  /** Gives their full paths, which a recipe may name from now on. */
  chooseEvaluationFiles: takes({ paths: z.array(path('evaluate')) }).gives<string[]>(),
  /** `idColumn` names the key that holds the user's id for a record, where its kind knows of none. */
  writeAuditReport: takes({
    query: text,
    file: path('export'),
    idColumn: text.min(1).optional(),
  }).gives<{
    rows: number;
    /** Counts the rows whose id is empty. */
    withoutId: number;
    file: string;
  }>(),
  findRecipe: takes({ name: text }).gives<SavedRecipe>(),
  listRecipes: takes({}).gives<SavedRecipe[]>(),
  saveRecipe: takes({ name: text.trim().min(1).max(100), recipe: exportRecipe }).gives<void>(),
  deleteRecipe: takes({ name: text }).gives<SavedRecipe>(),
  listExports: takes({}).gives<PastExport[]>(),
  verifyPastExport: takes({ id: z.int() }).gives<ExportCheck>(),
  compareExports: takes({ before: z.int(), after: z.int() }).gives<ExportComparison>(),
  readNearDuplicates: takes({ key }).gives<NearDuplicates>(),
  suggestOrgan: takes({ query: text, organ: text.optional() }).gives<{
    organ: string;
    format?: string;
  }>(),
};
