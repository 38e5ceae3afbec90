import './conversation.css';
import { type ReactElement, useMemo } from 'react';
import type { Given, Turn } from '#shared/conversation.ts';
import { GivenList } from './GivenList.tsx';
import { ShownRecord } from './shown-record.ts';
import { stepsOf } from './steps.ts';
import { TurnView } from './TurnView.tsx';

const DRAWN_AT_ONCE = 6;

interface TurnsProps {
  recordKey: number;
  turns: Turn[];
  /** The first of them has this place in its conversation. */
  firstIndex?: number;
  given?: Given[];
}

/** Some turns of a conversation, only to be read. */
export function Turns({ recordKey, turns, firstIndex, given = [] }: TurnsProps): ReactElement {
  const record = useMemo(() => ({ key: recordKey, hits: [] }), [recordKey]);
  const steps = useMemo(() => stepsOf(turns, firstIndex), [turns, firstIndex]);
  return (
    <ShownRecord value={record}>
      <div className="conversation quotable">
        <GivenList given={given} />
        {steps.map((step, at) => (
          <TurnView key={step.index} step={step} isNear={at < DRAWN_AT_ONCE} />
        ))}
      </div>
    </ShownRecord>
  );
}
