import './conversation.css';
import { type ReactElement, useMemo } from 'react';
import type { Conversation, Turn } from '#shared/conversation.ts';
import { GivenList } from './GivenList.tsx';
import { KeyList } from './KeyList.tsx';
import { LabelNotice } from './LabelNotice.tsx';
import { SeveralAnswers } from './SeveralAnswers.tsx';
import { NOT_IMPORTED, ShownRecord } from './shown-record.ts';
import { stepsOf } from './steps.ts';
import { TurnView } from './TurnView.tsx';

const DRAWN_AT_ONCE = 6;

interface StepsProps {
  turns: Turn[];
  /** The first of them has this place in its conversation. */
  firstIndex?: number;
}

function Steps({ turns, firstIndex }: StepsProps): ReactElement[] {
  const steps = useMemo(() => stepsOf(turns, firstIndex), [turns, firstIndex]);
  return steps.map((step, at) => (
    <TurnView key={step.index} step={step} isNear={at < DRAWN_AT_ONCE} />
  ));
}

interface TurnsProps extends StepsProps, Partial<Omit<Conversation, 'turns' | 'pair'>> {
  recordKey?: number;
}

/** Some turns of a conversation, only to be read. */
export function Turns(props: TurnsProps): ReactElement {
  const { recordKey = NOT_IMPORTED, turns, firstIndex, answers, label } = props;
  const { given = [], otherKeys = [] } = props;
  const record = useMemo(() => ({ key: recordKey, hits: [] }), [recordKey]);
  const drawnAnswers = answers?.map((answer) => ({
    name: answer.name,
    drawn: <Steps turns={answer.turns} firstIndex={turns.length} />,
  }));
  return (
    <ShownRecord value={record}>
      {label && <LabelNotice label={label} />}
      <div className="conversation quotable">
        <GivenList given={given} />
        <Steps turns={turns} firstIndex={firstIndex} />
        {drawnAnswers && <SeveralAnswers answers={drawnAnswers} />}
        <KeyList title="Other keys of the row" keys={otherKeys} />
      </div>
    </ShownRecord>
  );
}
