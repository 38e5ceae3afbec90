// Ctrl+F. It holds the typed words, so that a letter renders only the texts that ask for them.
import {
  type ReactElement,
  type ReactNode,
  startTransition,
  useEffect,
  useRef,
  useState,
} from 'react';
import { flushSync } from 'react-dom';
import { useCommands } from '../../app/commands/registry.ts';
import { goBack } from '../../app/navigation.ts';
import { WordsToFind } from '../../ui/find/words.ts';
import { focusMainText, focusScrollArea } from '../../ui/text-focus.ts';
import { FindBar } from './FindBar.tsx';

/** The first letters of a word are in nearly every text, and would have all of them drawn. */
const PAUSE_MS = 150;

interface FindInRecordProps {
  /** Names the record and the tab. Finding ends when it changes. */
  place: string;
  /** An editor is on screen, and has a find of its own. */
  isLeftToEditor: boolean;
  children: ReactNode;
}

export function FindInRecord({ place, isLeftToEditor, children }: FindInRecordProps): ReactElement {
  const input = useRef<HTMLInputElement>(null);
  const [typed, setTyped] = useState('');
  const [opened, setOpened] = useState<{ place: string; origin: Element | null }>();
  // The words outlast the bar, so that what they unfolded can still be read after it has closed.
  const [sought, setSought] = useState<{ place: string; words: string }>();
  if (opened && opened.place !== place) setOpened(undefined);
  if (sought && sought.place !== place) setSought(undefined);

  useEffect(() => {
    if (!opened) return undefined;
    const words = typed.trim() === '' ? '' : typed;
    const seek = (): void => startTransition(() => setSought({ place: opened.place, words }));
    const timer = setTimeout(seek, PAUSE_MS);
    return () => clearTimeout(timer);
  }, [opened, typed]);

  const open = (): void => {
    const area = document.activeElement?.closest('main .scroll');
    const origin = area ?? document.querySelector('[data-main-text]');
    // The very next key must land in the box, where it would otherwise be a verdict.
    if (!opened) flushSync(() => setOpened({ place, origin }));
    input.current?.focus();
    input.current?.select();
  };
  const close = (area?: Element | null): void => {
    if (area?.matches('[tabindex]')) focusScrollArea(area);
    else focusMainText();
    setOpened(undefined);
  };
  useCommands({ find: isLeftToEditor ? undefined : open, back: opened ? () => close() : goBack });
  return (
    <WordsToFind value={sought?.words ?? ''}>
      <div className="fill find-area">
        {opened && (
          <FindBar
            input={input}
            typed={typed}
            origin={opened.origin}
            onType={setTyped}
            onClose={close}
          />
        )}
        {children}
      </div>
    </WordsToFind>
  );
}
