// Kept outside the screen, so that the recipe outlasts a visit to an excluded record.

import { create } from 'zustand';
import { DEFAULT_RECIPE, type ExportChoices, type ExportRecipe } from '#shared/training.ts';
import { call } from '../../app/engine.ts';
import { useNavigation } from '../../app/navigation.ts';
import { sectionNamed } from '../../app/sections.ts';
import { useSession } from '../../app/session.ts';

export const useRecipe = create<ExportRecipe>(() => DEFAULT_RECIPE);
/** The name of the saved recipe that the one on screen started from. */
export const useRecipeName = create<{ name: string }>(() => ({ name: '' }));

let suggested: ExportRecipe | undefined;
/** The recipe last started from this queue. The user's changes stay until the queue is another. */
let startedFrom: QueueStart | undefined;

interface QueueStart {
  kind?: string;
  query: string;
}

/** Gives nothing for the records that an export's preview has named, since the user is only looking at those. */
function queueStart(): QueueStart | undefined {
  const { section, query } = useNavigation.getState();
  const { kind, role } = sectionNamed(useSession.getState().catalogue, section);
  if (role === 'listed' && /\blist:/.test(query)) return undefined;
  // The other lists in the sidebar hold work that is still to do, which nobody means to export.
  return { kind, query: role === 'audited' ? both('is:audited', query) : query.trim() };
}

const both = (term: string, query: string): string =>
  query.trim() === '' ? term : `${term} (${query.trim()})`;

/** Tells whether the recipe's query is one that came from the queue. */
export const isQueryOfQueue = ({ query }: ExportRecipe): boolean =>
  query !== '' && query === startedFrom?.query;

export function loadRecipe(recipe: ExportRecipe, name = ''): void {
  startedFrom = queueStart() ?? startedFrom;
  useRecipe.setState(recipe, true);
  useRecipeName.setState({ name });
}

/** Drops the options that the chosen format or organ does not have. */
export function changeRecipe(
  part: Partial<ExportRecipe>,
  { formats, organs }: ExportChoices,
): void {
  const wanted = { ...useRecipe.getState(), ...part };
  const organ = organs.find(({ id }) => id === wanted.organ);
  const usualFormat = part.organ === undefined ? undefined : organ?.usualFormat;
  const possible = [usualFormat, wanted.format, organ?.usualFormat].find(
    (id) => id !== undefined && organ?.formats.includes(id),
  );
  const recipe = { ...wanted, format: possible ?? DEFAULT_RECIPE.format };
  const format = formats.find(({ id }) => id === recipe.format);
  const lanes = organ?.lanes ?? [];
  const allRecords = recipe.allRecords && format?.takes === 'records';
  useRecipe.setState({
    ...recipe,
    allRecords,
    repairs: recipe.repairs && format?.takes === 'pairs',
    corrections: recipe.corrections && format?.takes === 'pairs',
    container: format?.isBare ? 'jsonl' : recipe.container,
    keep: format?.isBare ? [] : recipe.keep,
    lane: allRecords ? undefined : lanes.find((lane) => lane === recipe.lane),
    ...(Object.keys(recipe.splits).length < 2 && { stratify: undefined, groupBy: [] }),
    ...(allRecords && { dropNearDuplicates: false, evaluationFiles: [] }),
  });
}

/** Takes the queue's query over, if that has changed. A queue without one leaves a typed query alone. */
function takeQueueQuery(choices: ExportChoices): void {
  const start = queueStart();
  if (!start || (start.kind === startedFrom?.kind && start.query === startedFrom?.query)) return;
  const recipe = useRecipe.getState();
  const organs = choices.organs.filter(
    ({ kind }) => start.kind === undefined || kind === start.kind,
  );
  // A query on records that cannot be exported says nothing about those that can.
  const query = organs.length > 0 ? start.query : '';
  const replacesQuery = query !== '' || isQueryOfQueue(recipe);
  startedFrom = start;
  if (!replacesQuery) return;
  const isUntouched = recipe === suggested || recipe === DEFAULT_RECIPE;
  const keepsOrgan = query === '' || organs.some(({ id }) => id === recipe.organ);
  const organ = keepsOrgan ? {} : { organ: organs[0]?.id };
  changeRecipe({ query, qualitySample: undefined, ...organ }, choices);
  if (isUntouched) suggested = useRecipe.getState();
}

/** Until the user picks one, the rows come from the kind that is in use, or from one that has accepted records. */
export async function suggestRecipe(choices: ExportChoices): Promise<void> {
  takeQueueQuery(choices);
  const before = useRecipe.getState();
  if (before !== suggested && before !== DEFAULT_RECIPE) return;
  const { kind } = sectionNamed(useSession.getState().catalogue, useNavigation.getState().section);
  const inUse = choices.organs.find(
    (organ) =>
      organ.kind === kind &&
      useSession.getState().catalogue.kinds.some(({ name, lanes }) => name === kind && lanes),
  );
  const hasAny = inUse && (await call('countRecords', { kind, query: '' })) > 0;
  const organ = hasAny ? inUse.id : (await call('suggestOrgan', { query: before.query })).organ;
  if (useRecipe.getState() !== before || organ === before.organ) return;
  changeRecipe({ organ, format: DEFAULT_RECIPE.format }, choices);
  suggested = useRecipe.getState();
}
