// A model of what people have said of each answer, kept apart from Winnow's own entries, and the
// five invariants that the workspaces must keep against it.
import { readdirSync } from 'node:fs';
import { expect } from 'vitest';
import { isAccepted, isTurnedDown } from '#shared/review.ts';
import { DEFAULT_RECIPE } from '#shared/training.ts';
import { scratchFolder } from './corpus.ts';
import { answering, capture, jsonLines, numberedPackets } from './fixtures.ts';
import { reviewer } from './team.ts';

export const CAPTURES = 'experiments/r.jsonl';
/** Two of the three workspaces belong to one person. */
const NAMES = ['one', 'two', 'one'];

const answerOf = (name) =>
  `The answer that is called ${name}, and is long enough to be like no other.`;
const chatRow = (name, asked = name) => ({
  messages: [
    { role: 'user', content: `What about ${asked}?` },
    { role: 'assistant', content: answerOf(name) },
  ],
});
const captureOf = (id, turn, name) =>
  capture(id, answering(turn), { '/spoken_text': answerOf(name) });

const FILES = {
  ...numberedPackets(2),
  // The capture "twin" has the prompt and answer of "a".
  [CAPTURES]: jsonLines([
    captureOf('a', 0, 'a'),
    captureOf('twin', 0, 'a'),
    captureOf('b', 1, 'b'),
  ]),
  'chat/rows.jsonl': jsonLines([chatRow('x'), chatRow('y'), chatRow('x')]),
};

export const chatFileOf = (desk) => `chat/${readdirSync(desk.path('chat'))[0]}`;

export function rowsIn(desk, path) {
  const text = desk.read(path).trim();
  return text.startsWith('[') ? JSON.parse(text) : text.split('\n').map((line) => JSON.parse(line));
}

const loose = (text) => text.replace(/\s/g, '');

/**
 * `item` is the record whatever its prompt, `pair` ignores spacing, and `version` is exact. A turn
 * without a weight trains as one with the weight 1 does.
 */
function describeRow(row, packetPrompt) {
  const isChat = 'messages' in row;
  const prompt = isChat
    ? JSON.stringify(row.messages.slice(0, -1).map(({ content }) => loose(content)))
    : loose(packetPrompt);
  const answer = isChat ? row.messages.at(-1).content : row.raw_output;
  const exact = isChat
    ? [row.messages.map(({ role, content, weight = 1 }) => [role, content, weight]), row.label]
    : [row.capture_id, packetPrompt, answer, row.parsed_output.intended_effect];
  return {
    item: `${row.capture_id ?? 'chat'} ${loose(answer)}`,
    answer: loose(answer),
    pair: `${prompt} ${loose(answer)}`,
    version: JSON.stringify(exact),
  };
}

export const describeInFile = (desk, row) =>
  describeRow(row, row.packet_ref && JSON.parse(desk.read(row.packet_ref)).packet_prompt_text);

/** Gives every answer in the workspace, as an outsider is shown it. */
export function recordsOf(desk, query = '-is:missing') {
  const selection = { query: `(kind:chat OR kind:responder-output) ${query}` };
  const rows = desk.run('listRecords', {
    selection,
    sort: { column: 'id', descending: false },
    limit: 100,
  });
  return rows.map(({ key }) => {
    const record = desk.run('getRecord', { key }, { author: 'nobody' });
    const described = describeRow(JSON.parse(record.text), record.view?.prompt);
    const version = described.version + (record.review.correction?.text ?? '');
    return { ...record, ...described, version };
  });
}

export class Team {
  folder = scratchFolder();
  /** Each has a `type`, the `desk` where it happened, and what it was about. Later ones come later. */
  events = [];
  /** The events that have reached the shared folder. */
  published = new Set();
  /** Chat answers that have stood under two prompts at once, and so no longer name one record. */
  forked = new Set();
  /** Chat answers of which one of several copies was repaired. The manual's limits exempt them from invariant 5. */
  repairedAmongCopies = new Set();

  static async start() {
    const team = new Team();
    team.desks = await Promise.all(NAMES.map((name) => reviewer(name, FILES)));
    for (const [index, desk] of team.desks.entries()) {
      Object.assign(desk, { name: NAMES[index], known: new Set(), steps: new Map(), copies: [] });
      desk.run('setSharedFolder', { path: team.folder });
    }
    return team;
  }

  record(desk, type, { item, answer, pair, version }, more = {}) {
    const isForked = this.forked.has(item);
    const event = {
      type,
      isForked,
      desk,
      item,
      answer,
      pair,
      version,
      time: this.events.length,
      ...more,
    };
    this.events.push(event);
    desk.known.add(event);
    return event;
  }

  noteForks(desk) {
    const chats = Map.groupBy(recordsOf(desk, 'kind:chat -is:missing'), ({ item }) => item);
    for (const [item, records] of chats)
      if (new Set(records.map(({ pair }) => pair)).size > 1) this.forked.add(item);
  }

  noteRepair(item) {
    const hasCopies = (desk) => recordsOf(desk).filter((each) => each.item === item).length > 1;
    if (this.desks.some(hasCopies)) this.repairedAmongCopies.add(item);
  }

  async sync(desk) {
    await desk.sync(this.folder);
    for (const event of desk.known)
      if (event.desk === desk && !event.isInFile) this.published.add(event);
    for (const event of this.published) desk.known.add(event);
  }

  close() {
    for (const desk of this.desks) desk.restart();
  }
}

const isLift = ({ type }) => type === 'read-accept' || type === 'withdraw';

/** Invariant 1. What waits in the shared folder counts as known, since an export must stop for it. */
function checkNoObjection({ published, events }, desk, record) {
  const known = [...desk.known.union(published)];
  const isTakenBack = (event) => known.some(({ undoes }) => undoes === event);
  const objections = known.filter(
    (event) =>
      event.type === 'objection' &&
      ((event.item === record.item && !event.isForked) || event.pair === record.pair) &&
      !events.some(({ undoes }) => undoes === event),
  );
  const lifts = known.filter(
    (event) => isLift(event) && event.answer === record.answer && !isTakenBack(event),
  );
  const standing = objections.filter(
    (objection) => !lifts.some(({ time }) => time > objection.time),
  );
  expect(
    standing.map(({ item }) => item),
    `invariant 1: ${record.id} is exported`,
  ).toEqual([]);
}

const acceptancesOf = (events, { version }, types = ['read-accept', 'bulk-accept']) =>
  events.filter((event) => types.includes(event.type) && event.version === version);

/** Invariant 2. Nobody can know what a stranger's acceptance in a file was given on. */
function checkAcceptedAsItIs({ events }, desk, record) {
  const isOfKnownReviewer = [...desk.known].some(
    ({ type, item, desk: where, isBulk }) =>
      type.endsWith('accept') && item === record.item && where.name === record.reviewer && !isBulk,
  );
  if (record.audit === 'arrived' && !isOfKnownReviewer) return;
  expect(acceptancesOf(events, record), `invariant 2: ${record.id} is exported`).not.toEqual([]);
}

async function exported(desk, recipe) {
  const records = recordsOf(desk);
  const found = [];
  for (const organ of ['chat', 'character_responder']) {
    const { summary, rows } = await desk.export({
      ...DEFAULT_RECIPE,
      organ,
      format: 'records',
      includeDraft: true,
      ...recipe,
    });
    if (!summary.refusal)
      found.push(...rows().map(({ id }) => records.find((each) => each.id === id)));
  }
  return found;
}

/** Invariant 2. A corrected record teaches its correction alone, once somebody has read and accepted that. */
async function checkCorrected({ events }, desk) {
  const corrected = recordsOf(desk, 'has:correction -is:missing');
  if (corrected.length === 0) return;
  const { summary, rows } = await desk.export({
    organ: 'chat',
    format: 'messages',
    includeDraft: true,
  });
  for (const { id, messages } of summary.refusal ? [] : rows()) {
    const record = corrected.find((each) => each.id === id);
    if (!record) continue;
    expect(messages.at(-1).content, `invariant 2: ${id}`).toBe(record.review.correction.text);
    const read = acceptancesOf(events, record, ['read-accept']);
    expect(read, `invariant 2: the correction of ${id} is exported`).not.toEqual([]);
  }
}

export async function checkExports(team, desk) {
  team.noteForks(desk);
  await checkCorrected(team, desk);
  for (const record of await exported(desk, {})) {
    checkNoObjection(team, desk, record);
    checkAcceptedAsItIs(team, desk, record);
  }
  for (const record of await exported(desk, { auditedOnly: true })) {
    const read = acceptancesOf(team.events, record, ['read-accept']);
    expect(read, `invariant 4: ${record.id} counts as read`).not.toEqual([]);
  }
}

/** Invariants 2 and 4, for the captures that a write-back has just changed. */
export function checkWritten({ events }, desk, before) {
  const rows = rowsIn(desk, CAPTURES).filter((row) => !before.includes(JSON.stringify(row)));
  for (const row of rows.filter(({ review_status }) => isAccepted(review_status))) {
    const record = recordsOf(desk).find(({ id }) => id === row.capture_id);
    if (record.audit === 'arrived') continue;
    const inFile = describeInFile(desk, row);
    expect(acceptancesOf(events, inFile), `invariant 2: ${record.id} is written`).not.toEqual([]);
    if (acceptancesOf(events, inFile, ['read-accept']).length === 0)
      expect(row.coordinator_review.reviewer, 'invariant 4: unmarked in the file').toContain(
        'in bulk',
      );
  }
}

/** Invariant 3, for notes. One that a person has undone, or settled a conflict over, may be gone. */
export function checkNotes({ events }, desk) {
  const shown = recordsOf(desk, '').flatMap(({ review }) => review.notes.map(({ text }) => text));
  const mayBeGone = (note) =>
    events.some(
      ({ undoes, type, item }) =>
        undoes === note || (type === 'resolve' && item.split(' ')[0] === note.item.split(' ')[0]),
    );
  const lost = events.filter(
    (event) =>
      event.type === 'note' &&
      event.desk === desk &&
      !shown.includes(event.text) &&
      !mayBeGone(event),
  );
  expect(
    lost.map(({ text }) => text),
    'invariant 3: a note is lost',
  ).toEqual([]);
}

/**
 * Invariants 2 and 3: an import leaves a verdict on its version, or shows a conflict. A row that
 * becomes a copy of another brings its objection along, since invariant 1 goes first.
 */
export function checkVerdictsFollow(before, after) {
  const isBroughtByCopy = ({ item, pair, status }) =>
    isTurnedDown(status) &&
    before.some((each) => each.item === item && each.pair !== pair && each.status === status);
  for (const was of before.filter(({ audit }) => audit === 'here')) {
    for (const is of after.filter(({ version }) => version === was.version)) {
      const isShown = is.conflicted || is.isDisputed || is.errors > 0 || isBroughtByCopy(is);
      if (!isShown) expect(is.status, `invariant 3: the verdict on ${was.id}`).toBe(was.status);
    }
  }
}

/** Invariant 4. A rejection may take the place of a milder objection. */
export function checkBulkKept(before, after) {
  for (const was of before) {
    const is = after.find(({ key }) => key === was.key);
    if (isTurnedDown(was.status))
      expect(
        [was.status, 'rejected', ...(is.isDisputed ? ['draft'] : [])],
        `invariant 4: ${was.id}`,
      ).toContain(is.status);
    expect(is.review.flags, `invariant 4: the flags of ${was.id}`).toEqual(was.review.flags);
  }
}

/** The manual's limits say that a deleted record holds its twins back only where it has been. */
const pairsHeldByDeleted = (desks) =>
  desks
    .flatMap((desk) => recordsOf(desk, 'kind:responder-output is:missing'))
    .filter(({ audit, status }) => audit === 'stale' && isTurnedDown(status))
    .map(({ pair }) => pair);

/**
 * Invariant 5 compares these. Two copies of one row may change places, and of several outsiders who
 * have objected in a file, any may be named.
 */
export function reviewsOf({ repairedAmongCopies, desks }, desk) {
  const held = pairsHeldByDeleted(desks);
  const compared = recordsOf(desk).filter(({ item }) => !repairedAmongCopies.has(item));
  const reviews = compared.map(
    ({ version, pair, review, audit, isBulk, isDisputed, eligibility }) =>
      JSON.stringify({
        version,
        status: review.status,
        reviewer: review.status === 'draft' ? '' : review.reviewer.replace(/^(outsider) \d+/, '$1'),
        flags: review.flags,
        notes: review.notes.map(({ text }) => text),
        audit,
        isBulk,
        isDisputed,
        tier: held.includes(pair) ? '' : eligibility.tier,
      }),
  );
  return reviews.sort().map((review) => JSON.parse(review));
}
