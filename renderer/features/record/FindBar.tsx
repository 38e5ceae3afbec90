import { ChevronDown, ChevronUp, X } from 'lucide-react';
import {
  type KeyboardEvent,
  type ReactElement,
  type Ref,
  use,
  useEffect,
  useRef,
  useState,
} from 'react';
import { formatNumber } from '#shared/wording.ts';
import { Button } from '../../ui/Button.tsx';
import { Finder, type FindResult } from '../../ui/find/finder.ts';
import { WordsToFind } from '../../ui/find/words.ts';

interface FindBarProps {
  input: Ref<HTMLInputElement>;
  typed: string;
  /** Finding begins in this element, which had the focus. */
  origin: Element | null;
  onType(text: string): void;
  /** It is told of the turn or the pane that holds the current match. */
  onClose(area?: Element | null): void;
}

function describe(result: FindResult | undefined): string {
  if (!result) return '';
  const { count, current } = result;
  return count === 0 ? 'Not found' : `${formatNumber(current + 1)} of ${formatNumber(count)}`;
}

export function FindBar({ input, typed, origin, onType, onClose }: FindBarProps): ReactElement {
  // These follow the typing once the texts that hold them have been unfolded and drawn.
  const words = use(WordsToFind);
  const finder = useRef<Finder>(undefined);
  const [result, setResult] = useState<FindResult>();
  useEffect(() => {
    const root = document.querySelector('main [role=tabpanel]');
    if (!root || words === '') return undefined;
    // Going to a match renders at once, which React does not allow inside an effect.
    const timer = setTimeout(() => {
      finder.current = new Finder(root, words, setResult);
      finder.current.startAt(origin);
    });
    return () => {
      clearTimeout(timer);
      finder.current?.stop();
      finder.current = undefined;
      setResult(undefined);
    };
  }, [words, origin]);

  const move = (by: 1 | -1): void => finder.current?.move(by);
  const close = (): void =>
    onClose(
      finder.current?.currentRange?.startContainer.parentElement?.closest('.turn-card, .scroll'),
    );
  const onKeyDown = (event: KeyboardEvent): void => {
    if (event.nativeEvent.isComposing) return;
    if (event.key === 'Enter') move(event.shiftKey ? -1 : 1);
    else if (event.key === 'Escape') close();
    else return;
    event.preventDefault();
  };
  const button = { small: true, look: 'quiet' } as const;
  const step = { ...button, disabled: !result?.count };
  return (
    <search className="row find-bar">
      <input
        ref={input}
        dir="auto"
        aria-label="Find in this record"
        placeholder="Find in this record"
        maxLength={500}
        value={typed}
        onChange={(event) => onType(event.target.value)}
        onKeyDown={onKeyDown}
      />
      <output className={result?.count === 0 ? 'danger' : 'muted'}>{describe(result)}</output>
      <Button {...step} icon={ChevronUp} label="Previous (Shift+Enter)" onClick={() => move(-1)} />
      <Button {...step} icon={ChevronDown} label="Next (Enter)" onClick={() => move(1)} />
      <Button {...button} icon={X} label="Stop finding (Esc)" onClick={close} />
    </search>
  );
}
