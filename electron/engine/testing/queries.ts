import { BY_ID } from '#shared/queue.ts';

/** Gives the ids that a query finds in the window, which may have to read the records first. */
export async function idsFound(corpus, query) {
  const rows = await corpus.run('listRecords', { selection: { query }, sort: BY_ID, limit: 1000 });
  return rows.map(({ id }) => id).join(' ');
}
