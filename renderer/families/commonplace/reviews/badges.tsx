import {
  CircleAlert,
  CircleCheck,
  CircleHelp,
  CircleX,
  History,
  type LucideIcon,
  MessageSquareText,
  TriangleAlert,
  Unlink,
} from 'lucide-react';
import type { ReactElement } from 'react';
import type { Freshness } from '#shared/families/commonplace/reviews.ts';
import type { RunState } from '#shared/families/commonplace/runs.ts';
import { humanise } from '#shared/wording.ts';
import { Badge, type Tone } from '../../../ui/Badge.tsx';

interface Appearance {
  tone: Tone;
  icon: LucideIcon;
}

const OUTCOMES: Record<string, Appearance> = {
  pass: { tone: 'success', icon: CircleCheck },
  info: { tone: 'neutral', icon: MessageSquareText },
  warn: { tone: 'warning', icon: TriangleAlert },
  fail: { tone: 'danger', icon: CircleX },
  report: { tone: 'accent', icon: MessageSquareText },
};

export const FRESHNESS: Record<Freshness, Appearance> = {
  fresh: { tone: 'neutral', icon: CircleCheck },
  stale: { tone: 'warning', icon: History },
  orphaned: { tone: 'warning', icon: Unlink },
  invalid: { tone: 'danger', icon: CircleAlert },
};

const RUN_STATES: Record<RunState, [label: string, tone: Tone]> = {
  open: ['Open', 'accent'],
  ready: ['To approve', 'warning'],
  stopped: ['Stopped', 'danger'],
  outdated: ['Outdated', 'warning'],
  abandoned: ['Abandoned', 'neutral'],
  done: ['Done', 'success'],
  published: ['Published', 'success'],
  'handed-back': ['Handed back', 'neutral'],
};

/** An outcome and a finding's level share their icons and tones. */
export const appearanceOf = (outcome: string): Appearance =>
  (Object.hasOwn(OUTCOMES, outcome) && OUTCOMES[outcome]) || { tone: 'neutral', icon: CircleHelp };

export function OutcomeBadge({ outcome }: { outcome: string }): ReactElement {
  return <Badge {...appearanceOf(outcome)}>{humanise(outcome) || 'No outcome'}</Badge>;
}

export function RunBadge({ state }: { state: RunState }): ReactElement {
  const [label, tone] = RUN_STATES[state];
  return <Badge tone={tone}>{label}</Badge>;
}
