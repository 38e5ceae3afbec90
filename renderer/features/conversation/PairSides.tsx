import { ArrowLeftRight, ThumbsDown, ThumbsUp } from 'lucide-react';
import type { ReactElement, ReactNode } from 'react';
import { CommandButton } from '../../app/shell/CommandButton.tsx';

interface PairSidesProps {
  chosen: ReactNode;
  rejected: ReactNode;
  onSwap(): void;
}

export function PairSides({ chosen, rejected, onSwap }: PairSidesProps): ReactElement {
  return (
    <div className="pair-sides">
      <section aria-label="Chosen">
        <div className="row side-title success">
          <ThumbsUp aria-hidden />
          <h3>Chosen</h3>
        </div>
        {chosen}
      </section>
      <section aria-label="Rejected">
        <div className="row side-title">
          <ThumbsDown className="danger" aria-hidden />
          <h3 className="danger">Rejected</h3>
          <CommandButton command="swapPair" className="push" icon={ArrowLeftRight} onClick={onSwap}>
            Swap
          </CommandButton>
        </div>
        {rejected}
      </section>
    </div>
  );
}
