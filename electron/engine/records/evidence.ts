// One record's evidence as a reviewer sees it.

import { type Hit, isStanding, type RecordEvidence } from '#shared/evidence.ts';
import { attachedHits } from '../evidence/hits.ts';
import type { StoredRecord } from '../store/records.ts';
import type { Store } from '../store/store.ts';
import { Scanner } from './scanner.ts';
import { linksOf, loadLatest, type StoredLinks } from './stored-links.ts';

/** Adds the key by which the window can open a hit's source. */
export function linkSources<Found extends Pick<Hit, 'source'>>(
  hits: Found[],
  links: StoredLinks,
  own: number,
): Found[] {
  return hits.map((hit) => {
    const { source } = hit;
    const linked = source?.path ? links.resolve(source.path).record?.key : undefined;
    return source ? { ...hit, source: { ...source, key: source.isOwn ? own : linked } } : hit;
  });
}

/** Gives the record that holds this one's prompt, where that is another. */
export function promptHolderOf(store: Store, record: StoredRecord): StoredRecord | undefined {
  const { kind, value } = loadLatest(store, record);
  const ref = kind.evidence?.promptRef?.(value);
  const holder = ref ? linksOf(store, record).resolve(ref).record : undefined;
  return holder?.kind === record.kind ? undefined : holder;
}

function evidenceInPrompt(
  store: Store,
  scanner: Scanner,
  record: StoredRecord,
): RecordEvidence['inPrompt'] {
  const holder = promptHolderOf(store, record);
  const hits = (holder && scanner.scan(holder)?.hits.filter(isStanding)) ?? [];
  if (!holder || hits.length === 0) return undefined;
  const { key, id, revision } = holder;
  return { key, id, revision, hits: linkSources(hits, linksOf(store, holder), key) };
}

export function evidenceOf(store: Store, record: StoredRecord): RecordEvidence | undefined {
  const { kind, value, storedReview } = loadLatest(store, record);
  if (!kind.evidence) return undefined;
  const scanner = new Scanner(store, { saves: false });
  const { checks = [], hits = [], isCompared, meaning } = scanner.scan(record) ?? {};
  const links = linksOf(store, record);

  const review = kind.review?.read(value, storedReview);
  const texts = kind.evidence.texts(value);
  const attached = checks
    .flatMap((check) => (review ? attachedHits(check, review, texts) : []))
    .filter(({ flag, text }) => !hits.some((hit) => hit.flag === flag && hit.text === text));

  const all = [...linkSources(hits, links, record.key), ...attached];
  return {
    checks,
    isCompared,
    meaning,
    hits: checks.flatMap(({ id }) => all.filter(({ flag }) => flag === id)),
    inPrompt: evidenceInPrompt(store, scanner, record),
  };
}
