import { ChevronDown, ChevronUp } from 'lucide-react';
import type { ReactElement } from 'react';
import {
  type Conversation,
  GIVEN_LABELS,
  type Part,
  partsOf,
  type Turn,
} from '#shared/conversation.ts';
import { countOf } from '#shared/wording.ts';
import { CommandButton } from '../../app/shell/CommandButton.tsx';
import { toggleDisplay, useDisplay } from './display.ts';

/** Tells of what may be scrolled out of view. */
function summaryOf({ turns, answers, given, otherKeys }: Conversation): string {
  const calls = partsOf(turns, 'call').length;
  const masked = turns.filter(({ mask }) => mask === 'masked').length;
  const facts = [
    countOf(turns.length, 'turn'),
    answers && countOf(answers.length, 'answer'),
    calls > 0 && countOf(calls, 'call'),
    masked > 0 && `${masked} masked`,
    ...given.map(({ key }) => GIVEN_LABELS[key].toLowerCase()),
    otherKeys.length > 0 && countOf(otherKeys.length, 'other key'),
  ];
  return facts.filter(Boolean).join(' · ');
}

const FOLDED_PARTS: Part['type'][] = ['reasoning', 'result', 'unknown'];

/** Plain talk has nothing that folds. */
function mayFold({ turns, pair, answers = [], given, otherKeys }: Conversation): boolean {
  const all = [...turns, ...(pair?.rejected ?? []), ...answers.flatMap((each) => each.turns)];
  const folds = (turn: Turn): boolean =>
    turn.otherKeys.length > 0 || turn.parts.some(({ type }) => FOLDED_PARTS.includes(type));
  return given.length + otherKeys.length > 0 || all.some(folds);
}

interface ConversationHeaderProps {
  conversation: Conversation;
  onMove(by: 1 | -1): void;
}

export function ConversationHeader({
  conversation,
  onMove,
}: ConversationHeaderProps): ReactElement {
  const { isExact, isUnfolded } = useDisplay();
  const summary = summaryOf(conversation);
  return (
    <div className="pane-header conversation-header">
      <h2>{conversation.pair ? 'Pair' : 'Conversation'}</h2>
      <span className="muted truncate" title={summary}>
        {summary}
      </span>
      <span className="push" />
      {mayFold(conversation) && (
        <CommandButton
          command="unfoldAll"
          look="quiet"
          aria-pressed={isUnfolded}
          onClick={() => toggleDisplay('isUnfolded')}
        >
          Unfold all
        </CommandButton>
      )}
      <CommandButton
        command="exactText"
        look="quiet"
        aria-pressed={isExact}
        onClick={() => toggleDisplay('isExact')}
      >
        Exact text
      </CommandButton>
      <CommandButton
        command="previousTurn"
        look="quiet"
        icon={ChevronUp}
        label="Previous turn"
        onClick={() => onMove(-1)}
      />
      <CommandButton
        command="nextTurn"
        look="quiet"
        icon={ChevronDown}
        label="Next turn"
        onClick={() => onMove(1)}
      />
    </div>
  );
}
