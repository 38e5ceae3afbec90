import { type ReactElement, type ReactNode, use } from 'react';
import { Revealable } from './Revealable.tsx';
import { WordsToFind } from './words.ts';

interface FindableTabProps {
  isCurrent: boolean;
  onChoose(): void;
  children: ReactNode;
}

/** The content of a tab. While words are being looked for, it is in the page even behind another tab. */
export function FindableTab({
  isCurrent,
  onChoose,
  children,
}: FindableTabProps): ReactElement | null {
  const isFinding = use(WordsToFind) !== '';
  if (!isCurrent && !isFinding) return null;
  return (
    <Revealable
      className={isCurrent ? 'fill' : undefined}
      hidden={!isCurrent}
      onReveal={() => isCurrent || onChoose()}
    >
      {children}
    </Revealable>
  );
}
