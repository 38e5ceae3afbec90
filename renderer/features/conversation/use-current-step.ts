// Keeps track of the step that the keys act on, and keeps it in view.
import { type RefObject, type SyntheticEvent, use, useLayoutEffect, useState } from 'react';
import { matchesIn } from '#shared/query/matches.ts';
import type { QueryTerm } from '#shared/query/parse.ts';
import { SoughtTerms } from '../../ui/MarkedText.tsx';
import { MAX_AT_FIRST } from './Folding.tsx';
import { plainTextOf, type Step } from './steps.ts';

type Area = RefObject<HTMLElement | null>;

/** On opening, the current step begins no further down the pane than this share of its height. */
const LOWEST_OPENING = 0.4;

const turnsIn = (area: Area): HTMLElement[] => [
  ...(area.current?.querySelectorAll<HTMLElement>('.turn-card') ?? []),
];

function isInView(turn: HTMLElement | undefined, area: Area): boolean {
  const pane = area.current?.getBoundingClientRect();
  const box = turn?.getBoundingClientRect();
  return Boolean(pane && box && box.bottom > pane.top && box.top < pane.bottom);
}

/** The answer comes first, unless the searched words are only in another step. */
function openingStep(steps: Step[], answer: number, terms: QueryTerm[]): number {
  const isSought = (step?: Step): boolean =>
    step !== undefined && matchesIn(plainTextOf(step, MAX_AT_FIRST), terms).length > 0;
  if (terms.length === 0 || isSought(steps[answer])) return answer;
  const found = steps.findIndex(isSought);
  return found === -1 ? answer : found;
}

function scrollToOpening(pane: HTMLElement, turn: HTMLElement): void {
  const { top, height } = turn.getBoundingClientRect();
  const above = top - pane.getBoundingClientRect().top;
  const room = Math.max(pane.clientHeight - height - 12, pane.clientHeight * LOWEST_OPENING);
  pane.scrollTop += Math.max(0, above - room);
}

interface CurrentStep {
  current: number;
  move(by: 1 | -1): void;
  reveal(): void;
  /** Makes the step that was clicked or focused the current one. */
  follow(event: SyntheticEvent): void;
}

/** `steps` are in the order in which `area` draws them. */
export function useCurrentStep(area: Area, steps: Step[], answer: number): CurrentStep {
  const terms = use(SoughtTerms);
  const [opening] = useState(() => openingStep(steps, answer, terms));
  const [chosen, setChosen] = useState(opening);
  const current = Math.min(chosen, steps.length - 1);
  useLayoutEffect(() => {
    const turn = turnsIn(area)[opening];
    if (area.current && turn) scrollToOpening(area.current, turn);
  }, [area, opening]);
  return {
    current,
    move(by) {
      const turns = turnsIn(area);
      // After scrolling away, the reviewer goes on from what is on screen.
      const next = isInView(turns[current], area)
        ? current + by
        : turns.findIndex((turn) => isInView(turn, area));
      if (next === -1 && by === -1) area.current?.scrollTo({ top: 0 });
      if (!turns[next]) return;
      setChosen(next);
      turns[next].focus({ preventScroll: true });
      const fits = turns[next].offsetHeight < (area.current?.clientHeight ?? 0);
      turns[next].scrollIntoView({ block: fits ? 'nearest' : 'start' });
    },
    reveal: () =>
      turnsIn(area)[current]?.querySelector('.turn-header')?.scrollIntoView({ block: 'nearest' }),
    follow({ target }) {
      const at = turnsIn(area).findIndex((turn) => turn.contains(target as Node));
      if (at !== -1) setChosen(at);
    },
  };
}
