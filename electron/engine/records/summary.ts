// Derives what the store keeps about a record's latest revision.

import { hash } from 'node:crypto';
import type { LRUCache } from 'lru-cache';
import { isError } from '#shared/findings.ts';
import { valueAt } from '#shared/json/pointer.ts';
import { asText } from '#shared/json/value.ts';
import { memoised } from '#shared/memoised.ts';
import { CELL_LENGTH } from '#shared/queue.ts';
import type { AuditState, Review } from '#shared/review.ts';
import { shorten } from '#shared/wording.ts';
import { batchRequestIn } from '../conversation/batch-rows.ts';
import { picturePathsIn } from '../conversation/pictures.ts';
import { spellingsOf } from '../files/paths.ts';
import { refsOf } from '../kind.ts';
import { promptCache } from '../prompt-cache.ts';
import { bindingOf, LONG_PROMPT } from '../review/binding.ts';
import { searchTextsOf } from '../search/texts.ts';
import type { StoredRecord } from '../store/records.ts';
import { toIndexedText } from '../store/search-text.ts';
import type { Summary } from '../store/summaries.ts';
import type { Problem } from '../validation/problem.ts';
import type { CheckContext } from '../validation/rule.ts';
import { isUnreadable, type LoadedRecord, problemsOf } from './load.ts';
import type { StoredLinks } from './stored-links.ts';

export interface SummaryContext {
  links: StoredLinks;
  path: string;
  /** It is absent until the record is stored. */
  record?: StoredRecord;
}

function tagsOf(review: Review | undefined, problems: Problem[], pair: string): Summary['tags'] {
  const tags: Summary['tags'] = [];
  for (const rule of new Set(problems.map((each) => each.rule))) tags.push(['rule', rule]);
  for (const flag of review?.flags ?? []) tags.push(['flag', flag]);
  for (const label of review?.labels ?? []) tags.push(['label', label]);
  for (const { type } of review?.interventions ?? []) tags.push(['intervention', type]);
  // By this, other records with the same prompt and answer find that it was corrected.
  if (review?.correction) tags.push(['correction', pair]);
  return tags;
}

const digestsByKind = new Map<string, LRUCache<string, string>>();

function promptDigest(kind: string, prompt: string): string {
  const make = (text: string): string => hash('sha1', `${kind} ${text}`).slice(0, 20);
  if (prompt.length <= LONG_PROMPT) return make(prompt);
  return memoised(digestsByKind, kind, () => promptCache(make)).memo(prompt);
}

/** Answers of one kind to one prompt have the same, and so can be found and compared. */
function promptTags({ kind, value }: LoadedRecord, links: StoredLinks): Summary['tags'] {
  const { training, review } = kind;
  if (!training || training.isPair || training.onlyFormat) return [];
  const prompt = training.prompt?.(value) ?? review?.prompt(value, links.follow);
  return prompt ? [['prompt', promptDigest(kind.name, prompt)]] : [];
}

function pictureTags({ kind, value }: LoadedRecord): Summary['tags'] {
  const conversation = kind.conversation?.(value);
  return conversation && picturePathsIn(conversation).length > 0 ? [['picture', 'file']] : [];
}

const cell = (value: unknown): string =>
  shorten(typeof value === 'number' ? String(value) : asText(value), CELL_LENGTH).toWellFormed();

/** Broken text has refs too, so that a damaged bundle goes on holding its turns back. */
function storedRefs(
  { intendedKind: kind, value }: LoadedRecord,
  links: StoredLinks,
  from: string,
): Summary['refs'] {
  const refs = [
    ...refsOf(kind, value, from),
    ...(kind.links?.furtherRefs?.(value, from, links.follow) ?? []),
  ];
  const stored: Summary['refs'] = [];
  // Both places count, since a file may yet appear at either.
  for (const ref of refs) {
    for (const spelling of spellingsOf(ref)) {
      const { path } = links.resolve(spelling);
      if (path !== undefined) stored.push({ role: ref.role, path });
    }
  }
  return stored;
}

/** Of a request and its results, the one that has got furthest goes by their `custom_id`. */
function shownIdOf({ kind, value, ownId }: LoadedRecord, context: CheckContext): string | null {
  if (!kind.isBatchRow) return ownId;
  const { isUnanswered, isRetried } = context.batchStanding?.() ?? {};
  return (batchRequestIn(value) ? isUnanswered : !isRetried) ? ownId : null;
}

/** Without a known `audit`, the status is taken to have come with the file. */
export function summarise(
  loaded: LoadedRecord,
  { links, path, record }: SummaryContext,
  known: { audit?: AuditState; problems?: Problem[] } = {},
): Summary {
  const { kind, value, matchKey } = loaded;
  const checkContext = links.checkContext(path, record);
  const problems = known.problems ?? problemsOf(loaded, checkContext);
  if (kind.checks.consultsFiles) links.storeConsulted();
  const errors = problems.filter(isError).length;
  const review = kind.review?.read(value, loaded.storedReview);
  const binding = bindingOf(loaded, links.around(path));
  const sought = kind.links?.seeks?.(value) ?? [];

  return {
    ownId: shownIdOf(loaded, checkContext),
    matchKey,
    kind: kind.name,
    status: cell(
      review?.status ?? (kind.display.statusPointer && valueAt(value, kind.display.statusPointer)),
    ),
    audit: known.audit ?? (review && review.status !== 'draft' ? 'arrived' : 'none'),
    reviewer: cell(review?.reviewer),
    errors,
    warnings: problems.length - errors,
    flags: review?.flags.length ?? 0,
    excerpt: cell(isUnreadable(loaded) ? problems[0]?.message : kind.display.excerpt(value)),
    columns: kind.display.columns.map(({ pointer, read }) =>
      cell(read?.(value) ?? valueAt(value, pointer)),
    ),
    binding,
    isBulk: review?.isBulk === true,
    tags: [
      ...tagsOf(review, problems, binding.pair),
      ...promptTags(loaded, links),
      ...pictureTags(loaded),
    ],
    refs: [
      ...storedRefs(loaded, links, path),
      ...sought.map((name) => ({ role: 'seeks', path: name.toWellFormed() })),
    ],
    names: kind.links?.names?.(value, path).map((name) => name.toWellFormed()) ?? [],
  };
}

export const indexedTextOf = (loaded: LoadedRecord): string => toIndexedText(searchTextsOf(loaded));
