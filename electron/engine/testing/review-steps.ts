// The steps of the model-based test: what reviewers do, and what people do to their files.
import { cpSync, mkdirSync, renameSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { isAccepted, isTurnedDown } from '#shared/review.ts';
import { importCancelledAt } from './cancelling.ts';
import { changed, jsonLines, pretty } from './fixtures.ts';
import {
  CAPTURES,
  chatFileOf,
  checkBulkKept,
  checkVerdictsFollow,
  checkWritten,
  describeInFile,
  recordsOf,
  rowsIn,
} from './review-model.ts';
import { LEAK } from './team.ts';

const STATUSES = ['accepted', 'rejected', 'accepted', 'useful_needs_revision', 'draft', 'accepted'];
const pick = (list, number) => list[number % list.length];
const flagOf = ({ kind }) => (kind === 'chat' ? 'incorrect' : LEAK);

function stepName(desk) {
  const step = desk.workspace.store.undoSteps.nextToUndo(desk.name);
  return step && (step.batch === null ? `step ${step.key} ${step.after}` : `batch ${step.batch}`);
}

/** Remembers which events an undo of the action would take back. */
async function asStep(team, desk, action) {
  const [before, from] = [stepName(desk), team.events.length];
  await action();
  if (stepName(desk) !== before) desk.steps.set(stepName(desk), team.events.slice(from));
}

function typeOf({ status, flag }) {
  if (flag || isTurnedDown(status)) return 'objection';
  return isAccepted(status) ? 'read-accept' : 'withdraw';
}

function onRecord(changeFor, isRuling = false) {
  return (team, desk, which, how) =>
    asStep(team, desk, () => {
      const record = pick(recordsOf(desk), which);
      const change = changeFor(record, how, team);
      desk.run('review', { key: record.key, revision: record.revision, change, isRuling });
      team.record(desk, change.addNote ? 'note' : typeOf(change), record, { text: change.addNote });
    });
}

function bulk(team, desk, _which, how) {
  return asStep(team, desk, async () => {
    const status = pick(
      ['accepted', 'accepted', 'accepted', 'accepted', 'draft', 'superseded'],
      how,
    );
    const selection = { query: '(kind:chat OR kind:responder-output) -is:missing' };
    const before = recordsOf(desk);
    await desk.run('reviewInBulk', { selection, change: { status } });
    const after = recordsOf(desk);
    checkBulkKept(before, after);
    for (const record of status === 'accepted' ? after : [])
      team.record(desk, 'bulk-accept', record, { isBulk: true });
    for (const record of after.filter((each) => status === 'superseded' && each.status === status))
      if (before.find(({ key }) => key === record.key).status !== status)
        team.record(desk, 'objection', record);
  });
}

async function undo(team, desk) {
  const undone = desk.steps.get(stepName(desk)) ?? [];
  await desk.run('undo');
  for (const event of undone) team.record(desk, 'undo', event, { undoes: event });
}

async function edit(team, desk, which, how) {
  const { key, revision, kind, id, item } = pick(recordsOf(desk), which);
  if (kind === 'chat') {
    team.noteRepair(item);
    const text = desk.run('readSource', { key }).text.replace(/\?+/, '?'.repeat(how + 2));
    return asStep(team, desk, () => desk.run('saveSource', { key, revision, text }));
  }
  desk.review(id, { addIntervention: { type: 'schema_repair', description: `Repair ${how}` } });
  await desk.edit(id, (text) => text.replace(/^(\s*"intended_effect": ").*"/m, `$1Effect ${how}"`));
}

function correct(team, desk, which, how) {
  const { key, revision } = pick(recordsOf(desk, 'kind:chat -is:missing'), which);
  const correction = pick(['A better answer.', 'The best answer.', null], how);
  return asStep(team, desk, () => desk.run('review', { key, revision, change: { correction } }));
}

/** With `cutAt`, the import is first cancelled at that step. */
export async function importAll(desk, cutAt = undefined) {
  const before = recordsOf(desk);
  if (cutAt) await importCancelledAt(cutAt, desk);
  await desk.import();
  checkVerdictsFollow(before, recordsOf(desk));
}

export function resolveConflict(team, desk, record, keep) {
  const { id: conflict } = desk.run('readConflict', { key: record.key });
  desk.run('resolveConflict', { key: record.key, revision: record.revision, conflict, keep });
  team.record(desk, 'resolve', record);
  // Keeping a read acceptance in the face of the file's objection says otherwise.
  if (keep === 'ours' && record.audit === 'here' && isAccepted(record.status) && !record.isBulk)
    team.record(desk, 'withdraw', record);
}

function resolve(team, desk, which, how) {
  const record = pick(recordsOf(desk, 'is:conflicted'), which);
  if (record) resolveConflict(team, desk, record, pick(['ours', 'theirs', 'merge'], how));
}

async function writeBack(team, desk) {
  const before = rowsIn(desk, CAPTURES).map((row) => JSON.stringify(row));
  await desk.writeBack();
  checkWritten(team, desk, before);
}

async function undoWriteBack(_team, desk) {
  await desk.run('undoWriteBack');
}

export const REVIEWER_STEPS = {
  verdict: onRecord((_record, how) => ({ status: pick(STATUSES, how) })),
  flag: onRecord((record, how) => ({ [how % 3 ? 'flag' : 'clear']: [flagOf(record)] })),
  note: onRecord((_record, _how, { events }) => ({ addNote: `Note ${events.length}` })),
  rule: onRecord(
    (record, how) => ({ status: pick(['accepted', 'rejected'], how), clear: [flagOf(record)] }),
    true,
  ),
  bulk,
  undo,
  edit,
  correct,
  resolve,
  writeBack,
  undoWriteBack,
  sync: (team, desk) => team.sync(desk),
  import: (_team, desk) => importAll(desk),
};

function rewriting(pathOf, change) {
  return (_team, desk, which, how) => {
    const path = pathOf(desk, which);
    const rows = rowsIn(desk, path);
    const text = desk.read(path).trim().startsWith('[') ? pretty : jsonLines;
    desk.write({ [path]: text(change(rows, which % rows.length, how)) });
  };
}

const eitherFile = (desk, which) => (which % 2 ? CAPTURES : chatFileOf(desk));
const chatRows = (change) => rewriting(chatFileOf, change);
const oneChatRow = (change) =>
  chatRows((rows, at, how) => rows.with(at, changed(rows[at], change(rows[at], how))));

function changePacket(_team, desk, which, how) {
  const path = `examples/p${which % 2}.json`;
  const packet = JSON.parse(desk.read(path));
  const prompt =
    packet.packet_prompt_text.replace(/(\n| Be brief\.)+$/, '') +
    pick(['\n', ' Be brief.', ''], how);
  desk.write({ [path]: { ...packet, packet_prompt_text: prompt } });
}

/** Somebody outside the team turns a capture down in the file, under a name of their own. */
async function objectInFile(team, desk, which, how) {
  await importAll(desk);
  const rows = rowsIn(desk, CAPTURES);
  const at = which % rows.length;
  const row = changed(rows[at], {
    '/review_status': pick(['rejected', 'useful_needs_revision'], how),
    '/coordinator_review/accepted_for_training': false,
    '/coordinator_review/reviewer': `outsider ${team.events.length}`,
  });
  desk.write({ [CAPTURES]: jsonLines(rows.with(at, row)) });
  team.record(desk, 'objection', describeInFile(desk, row), { isInFile: true });
}

export function copyFiles(from, to) {
  rmSync(join(to, 'chat'), { recursive: true, force: true });
  cpSync(from, to, { recursive: true });
}

export const FILE_STEPS = {
  rename(_team, desk, _which, how) {
    renameSync(
      desk.path(chatFileOf(desk)),
      desk.path(`chat/rows-${how}.${how % 2 ? 'json' : 'jsonl'}`),
    );
  },
  reformat(_team, desk, which, how) {
    const path = eitherFile(desk, which);
    const rows = rowsIn(desk, path).map((row) => Object.fromEntries(Object.entries(row).reverse()));
    desk.write({ [path]: (how % 2 && path !== CAPTURES ? pretty : jsonLines)(rows) });
  },
  reorder: rewriting(eitherFile, (rows) => rows.toReversed()),
  addKey: chatRows((rows, _at, how) => rows.map((row) => ({ ...row, source: `batch ${how}` }))),
  dropKey: chatRows((rows) => rows.map(({ source: _, ...row }) => row)),
  duplicate: chatRows((rows, at) => [...rows, rows[at]]),
  remove: rewriting(eitherFile, (rows, at) => (rows.length > 2 ? rows.toSpliced(at, 1) : rows)),
  respace: oneChatRow(({ messages }) => ({ '/messages/0/content': `${messages[0].content}\n` })),
  reprompt: oneChatRow(({ messages }) => ({
    '/messages/0/content': `Tell me. ${messages[0].content}`,
  })),
  mask: oneChatRow((_row, how) => (how % 2 ? { '/label': true } : { '/messages/1/weight': 1 })),
  changePacket,
  objectInFile,
  keepCopy(_team, desk) {
    const copy = join(desk.scratch, `copy-${desk.copies.length}`);
    mkdirSync(copy);
    copyFiles(desk.root, copy);
    desk.copies.push(copy);
  },
  restoreCopy(_team, desk, which) {
    if (desk.copies.length > 0) copyFiles(pick(desk.copies, which), desk.root);
  },
  pull(team, desk, which) {
    const other = pick(
      team.desks.filter((each) => each !== desk),
      which,
    );
    copyFiles(other.root, desk.root);
  },
};
