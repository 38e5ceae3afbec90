import {
  Bot,
  CircleHelp,
  CircleSlash,
  type LucideIcon,
  Settings2,
  User,
  Wrench,
} from 'lucide-react';
import {
  type ReactElement,
  type ReactNode,
  type RefObject,
  use,
  useEffect,
  useMemo,
  useRef,
  useState,
} from 'react';
import { type Role, type Turn, textOf } from '#shared/conversation.ts';
import { humanise } from '#shared/wording.ts';
import { commandInfo } from '../../app/commands/table.ts';
import { Badge } from '../../ui/Badge.tsx';
import { Button } from '../../ui/Button.tsx';
import { useOnReveal } from '../../ui/find/Revealable.tsx';
import { mayShow, patternOf, WordsToFind } from '../../ui/find/words.ts';
import { HideButton } from '../hidden/HideButton.tsx';
import { useSpanMarking } from '../rubric/spans/SpanMarks.tsx';
import { Parts } from './Parts.tsx';
import { ShownRecord } from './shown-record.ts';
import { allTextOf, holdsPointer, plainTextOf, type Step, turnsIn } from './steps.ts';

const ICONS: Record<Role, LucideIcon> = {
  system: Settings2,
  user: User,
  assistant: Bot,
  tool: Wrench,
};

/** A turn that has not been near the window yet shows this much of each part, as plain text. */
const PLAIN_LENGTH = 600;
/** Drawing every turn that has a common word would freeze a long run. Later ones are searched as plain text. */
const DRAWN_TO_FIND = 300;

function roleOf({ role, speaker }: Turn): string {
  if (role === 'tool') return 'Tool result';
  return humanise(speaker.toLowerCase() === 'developer' ? speaker : (role ?? speaker)) || 'No role';
}

function MaskBadge({ turn: { mask, isMaskChanged } }: { turn: Turn }): ReactElement | null {
  if (mask === 'unclear') return <Badge tone="warning">Its mask is not understood</Badge>;
  if (mask === 'none') return isMaskChanged ? <Badge>Unmasked by a reviewer</Badge> : null;
  return (
    <Badge tone="warning" icon={CircleSlash}>
      {isMaskChanged ? 'Masked by a reviewer' : 'Masked'}: not trained on
    </Badge>
  );
}

/** Becomes true, and stays so, once the element is within a screen of being in view, or is about to be. */
function useHasBeenNear(element: RefObject<HTMLElement | null>, isNearAtFirst: boolean): boolean {
  const [hasBeenNear, setNear] = useState(isNearAtFirst);
  if (isNearAtFirst && !hasBeenNear) setNear(true);
  useOnReveal(element, () => setNear(true));
  useEffect(() => {
    if (hasBeenNear || !element.current) return undefined;
    const observer = new IntersectionObserver(
      (entries) => entries.some(({ isIntersecting }) => isIntersecting) && setNear(true),
      { root: element.current.closest('.scroll'), rootMargin: '100% 0px' },
    );
    observer.observe(element.current);
    return () => observer.disconnect();
  }, [element, hasBeenNear]);
  return hasBeenNear;
}

/** Says what it takes for `Ctrl+F` to find the words in a turn that is not drawn yet. */
function neededToFind(step: Step, words: string): 'nothing' | 'plain-text' | 'drawing' {
  if (words === '') return 'nothing';
  const text = allTextOf(step);
  if (step.index >= DRAWN_TO_FIND && patternOf(words).test(text)) return 'plain-text';
  return mayShow(text, words) ? 'drawing' : 'nothing';
}

export interface TurnViewProps {
  step: Step;
  /** It is drawn at once. Any other waits until it is scrolled near, so that a long run opens quickly. */
  isNear: boolean;
  isCurrent?: boolean;
  /** It is given for a turn that can be masked here. */
  onMask?(): void;
  /** It stands in the turn's header. */
  action?: ReactNode;
  inPlaceOfText?: ReactNode;
}

function TurnHeader({ step, isCurrent, onMask, action }: TurnViewProps): ReactElement {
  const { turn, index, answers } = step;
  const Icon = turn.role ? ICONS[turn.role] : CircleHelp;
  const name = turn.name ?? answers?.name;
  return (
    <div className="row turn-header">
      <Icon aria-hidden />
      <strong title={turn.speaker}>{roleOf(turn)}</strong>
      {name && <bdi className="mono">{name}</bdi>}
      {turn.callId && <span className="mono truncate">{turn.callId}</span>}
      {!turn.role && <Badge tone="warning">Unknown role</Badge>}
      {turn.role === 'tool' && !answers && <Badge tone="warning">Answers no call</Badge>}
      <MaskBadge turn={turn} />
      <span className="push" />
      {turn.role === 'system' && <HideButton text={textOf(turn)} />}
      {action}
      {onMask && (
        <Button
          small
          look="quiet"
          title="A masked turn stays in the conversation, and is not trained on"
          keys={isCurrent ? commandInfo('maskTurn').keys : undefined}
          onClick={onMask}
        >
          {turn.mask === 'masked' ? 'Unmask' : 'Mask'}
        </Button>
      )}
      <span className="turn-number">#{index + 1}</span>
    </div>
  );
}

export function TurnView(props: TurnViewProps): ReactElement {
  const { step, isNear, isCurrent } = props;
  const { turn, index, results } = step;
  const element = useRef<HTMLElement>(null);
  const hasHit = use(ShownRecord).hits.some(({ pointer }) => holdsPointer(step, pointer));
  const { markedIn } = useSpanMarking();
  const hasSpan = turnsIn(step).some(({ parts }) => parts.some((part) => markedIn(part)?.marks[0]));
  const words = use(WordsToFind);
  const needed = useMemo(() => neededToFind(step, words), [step, words]);
  const isDrawn = useHasBeenNear(element, isNear || hasHit || hasSpan || needed === 'drawing');
  return (
    <article
      ref={element}
      className={isDrawn ? 'turn-card' : 'turn-card waiting'}
      tabIndex={-1}
      aria-label={`Turn ${index + 1}, ${roleOf(turn)}`}
      aria-current={isCurrent}
      data-role={turn.role}
      data-mask={turn.mask}
    >
      {isDrawn ? (
        <>
          <TurnHeader {...props} />
          <div className="parts">
            <Parts turn={turn} results={results} inPlaceOfText={props.inPlaceOfText} />
          </div>
        </>
      ) : (
        `${roleOf(turn)}\n${needed === 'plain-text' ? allTextOf(step) : plainTextOf(step, PLAIN_LENGTH)}`
      )}
    </article>
  );
}
