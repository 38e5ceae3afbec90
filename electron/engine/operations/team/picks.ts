// Answers to one prompt side by side, and which of two a reviewer holds to be the better.

import type { Alternative, ComparedAnswer, PickOutcome } from '#shared/alternatives.ts';
import type { ResponseOf } from '#shared/contract.ts';
import { answerAt } from '#shared/conversation.ts';
import { WinnowError } from '#shared/errors.ts';
import { personOf } from '#shared/team.ts';
import { checkContextOf, linksOf, loadLatest } from '../../records/stored-links.ts';
import { isBlindTo } from '../../review/blind-review.ts';
import { rowSeenBy } from '../../review/team-view.ts';
import type { Store } from '../../store/store.ts';
import { conversationIn } from '../conversations.ts';
import { inWorkspace } from '../handler.ts';
import { commitStep, openRecord } from '../write.ts';

const SHOWN = 30;
const OPPOSITE: Record<PickOutcome, PickOutcome> = { better: 'worse', worse: 'better', tie: 'tie' };

function answerOf(store: Store, key: number): ComparedAnswer {
  const record = store.records.get(key);
  const loaded = loadLatest(store, record);
  const { follow } = linksOf(store, record);
  const { kind, value, text } = loaded;
  const view = kind.review?.view?.(loaded, follow);
  if (view) return { fields: view.fields };
  const conversation = conversationIn(loaded);
  if (conversation) {
    const { turns, pair } = conversation;
    const firstIndex = pair?.chosenAt ?? Math.max(0, answerAt(turns));
    return { turns: turns.slice(firstIndex), firstIndex };
  }
  const prose = kind.display.prose?.(value, follow, { ...checkContextOf(store, record), text });
  return { fields: prose?.own.fields ?? [] };
}

function readAlternatives(
  store: Store,
  key: number,
  author: string,
): ResponseOf<'readAlternatives'> {
  const keys = store.records.alternativesTo(key, SHOWN + 1);
  const stored = store.verdicts.picksWith(key);
  const isBlind = isBlindTo(store, key, author);
  const describe = (other: number): Alternative => {
    const picks = stored
      .filter((pick) => pick.key === other || pick.otherKey === other)
      .map(({ reviewer, outcome, ...pick }) => ({
        reviewer,
        outcome: pick.key === key ? outcome : OPPOSITE[outcome],
      }));
    const own = picks.find(({ reviewer }) => personOf(reviewer) === personOf(author))?.outcome;
    return {
      ...rowSeenBy(store, store.lists.row(other), author),
      revision: store.records.get(other).revision,
      answer: answerOf(store, other),
      own,
      picks: isBlind && !own ? [] : picks,
    };
  };
  return {
    answer: answerOf(store, key),
    others: keys.slice(0, SHOWN).map(describe),
    hasMore: keys.length > SHOWN,
  };
}

export const pickHandlers = inWorkspace({
  // A pick names the revision that was shown, so it must come from the same state as the answer.
  readAlternatives: ({ store }, { key }, { author }) =>
    store.reading(() => readAlternatives(store, key, author)),

  /** `outcome` is said of the first record. With null, the pick is taken back. */
  pick(workspace, request, { author }) {
    const { store } = workspace;
    return store.transaction(() => {
      const ours = openRecord(workspace, request);
      const theirs = openRecord(workspace, request.other);
      const one = ours.record;
      const other = theirs.record;
      if (!store.records.alternativesTo(one.key, -1).includes(other.key))
        throw new WinnowError(
          'refused',
          `"${one.id}" and "${other.id}" are not two answers to one prompt.`,
        );
      const [first, second] = one.judged <= other.judged ? [ours, theirs] : [theirs, ours];
      const outcome =
        request.outcome && (first === ours ? request.outcome : OPPOSITE[request.outcome]);
      const { id, subject, judged: otherJudged } = second.record;
      const about = { other: { id, subject }, otherJudged, otherKey: second.record.key };
      const stamp = workspace.stamp(author);
      const { judged } = first.record;
      const entries = first.enter([{ type: 'pick', judged, ...about, outcome }], stamp);
      const reason = {
        better: `Picked ${one.id} over ${other.id}`,
        worse: `Picked ${other.id} over ${one.id}`,
        tie: `Found ${one.id} and ${other.id} equal`,
        none: `Took back the pick between ${one.id} and ${other.id}`,
      }[request.outcome ?? 'none'];
      // What is stored names neither, so that removing one of them leaves no trace on the other.
      const logged = { action: 'pick', other: other.key, outcome: request.outcome };
      store.log.append(one.key, { ...stamp, ...logged });
      const cause = { ...stamp, action: 'pick', reason: 'Compared two answers' };
      return {
        ...commitStep(workspace, first, { cause, entries, isAside: true }),
        summary: reason,
      };
    });
  },
});
