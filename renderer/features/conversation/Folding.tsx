// The two ways in which a conversation is kept short. Neither keeps a mark out of sight.
import { ChevronDown, ChevronRight, type LucideIcon } from 'lucide-react';
import { type ReactElement, type ReactNode, type Ref, useState } from 'react';
import { countOf } from '#shared/wording.ts';
import { Button } from '../../ui/Button.tsx';
import { useWordsFoundIn } from '../../ui/find/words.ts';
import { MarkedText, useSoughtMarks } from '../../ui/MarkedText.tsx';
import type { Mark } from '../../ui/segments.ts';
import { useDisplay } from './display.ts';

const FOLDED_LINES = 10;
const FOLDED_LENGTH = 800;

/** Beyond this, a text is shown and searched only when the reviewer asks for the rest. */
export const MAX_AT_FIRST = 100_000;

/** The reviewer's own choice holds until the marks, the found words or the setting change. */
function useIsUnfolded(text: string, marks: Mark[]): [boolean, () => void] {
  const isAllUnfolded = useDisplay(({ isUnfolded }) => isUnfolded);
  const sought = useSoughtMarks(text.slice(0, MAX_AT_FIRST));
  const found = useWordsFoundIn(text);
  const [choice, setChoice] = useState<{ reason: string; isUnfolded: boolean }>();
  const reason = [isAllUnfolded, found, ...marks.map(({ className }) => className)].join();
  const byItself = isAllUnfolded || found !== undefined || marks.length + sought.length > 0;
  const isUnfolded = choice?.reason === reason ? choice.isUnfolded : byItself;
  return [isUnfolded, () => setChoice({ reason, isUnfolded: !isUnfolded })];
}

interface FoldProps {
  icon: LucideIcon;
  title: string;
  /** Stands beside the title while the rest is folded. */
  preview: string;
  /** This is the text inside, in which searched words are looked for. */
  text: string;
  marks?: Mark[];
  children: ReactNode;
}

/** One line that unfolds. */
export function Fold(props: FoldProps): ReactElement {
  const { icon: Icon, title, preview, text, marks = [], children } = props;
  const [isUnfolded, toggle] = useIsUnfolded(text, marks);
  return (
    <div className="fold">
      <button type="button" className="row" aria-expanded={isUnfolded} onClick={toggle}>
        {isUnfolded ? <ChevronDown aria-hidden /> : <ChevronRight aria-hidden />}
        <Icon aria-hidden />
        <strong>{title}</strong>
        {!isUnfolded && (
          <span className="truncate" dir="auto">
            {preview.slice(0, 300)}
          </span>
        )}
      </button>
      {isUnfolded && <div className="fold-body">{children}</div>}
    </div>
  );
}

interface LongTextProps {
  text: string;
  marks: Mark[];
  colours?: Mark[];
  className?: string;
  ref?: Ref<HTMLDivElement>;
}

const startOf = (text: string, length: number): string =>
  text.length <= length ? text : text.slice(0, length).replace(/[\uD800-\uDBFF]$/, '');

/** A text as it is written, all of it unless it is huge. */
export function WholeText({
  text,
  marks,
  colours = [],
  className,
  ref,
}: LongTextProps): ReactElement {
  const [isAsked, setAsked] = useState(false);
  const isFound = useWordsFoundIn(text.length > MAX_AT_FIRST ? text : '') !== undefined;
  const isWhole = isAsked || isFound || marks.some(({ end }) => end > MAX_AT_FIRST);
  const shown = isWhole ? text : startOf(text, MAX_AT_FIRST);
  return (
    <>
      <MarkedText ref={ref} className={className} text={shown} marks={[...colours, ...marks]} />
      {shown.length < text.length && (
        <Button small className="unfold" onClick={() => setAsked(true)}>
          Show the other {countOf(text.length - shown.length, 'character')}
        </Button>
      )}
    </>
  );
}

/** A text as it is written, folded to its first lines if it is long. */
export function FoldedText(props: LongTextProps): ReactElement {
  const { text, marks } = props;
  const [isUnfolded, toggle] = useIsUnfolded(text, marks);
  const first = startOf(text, FOLDED_LENGTH).split('\n').slice(0, FOLDED_LINES).join('\n');
  const hidden = text.length - first.length;
  // Folding a line or two away would save no room.
  if (hidden < 120) return <WholeText {...props} />;
  return (
    <>
      <WholeText {...props} text={isUnfolded ? text : first} />
      <Button small className="unfold" aria-expanded={isUnfolded} onClick={toggle}>
        {isUnfolded ? 'Fold' : `Show ${countOf(hidden, 'more character')}`}
      </Button>
    </>
  );
}
