// The keys that go to a pane and enlarge it. The enlarged pane is remembered for each kind.
import { flushSync } from 'react-dom';
import { create } from 'zustand';
import type { RecordDetail } from '#shared/records.ts';
import { useCommands } from '../../app/commands/registry.ts';
import type { CommandId } from '../../app/commands/table.ts';
import { recall, remember } from '../../ui/remembered.ts';
import { focusScrollArea, TEXT_BOX } from '../../ui/text-focus.ts';
import { setPicked, usePicked } from '../evidence/picked.ts';
import { type Arrangement, hiddenBy, type PaneId, panesIn } from './arrangement.ts';

export const PANE_COMMANDS = {
  source: 'sourcePane',
  answer: 'answerPane',
  details: 'detailsPane',
  review: 'reviewPane',
  closest: 'closestPane',
} satisfies Record<PaneId, CommandId>;

type EnlargedByKind = Record<string, PaneId | undefined>;

const STORED_AS = 'enlarged panes';
const useEnlarged = create<EnlargedByKind>(() => recall<EnlargedByKind>(STORED_AS) ?? {});

export interface PaneControl {
  enlarged?: PaneId;
  /** It is absent where the panes are stacked, and none can be enlarged. */
  toggle?(pane: PaneId): void;
  /** Brings a pane into sight for this record only. */
  reveal(pane: PaneId): void;
}

const elementOf = (pane: PaneId): HTMLElement | null =>
  document.querySelector(`[data-pane=${pane}]`);

function focusPane(pane: PaneId): void {
  const element = elementOf(pane);
  element?.scrollIntoView({ block: 'nearest' });
  focusScrollArea(element?.querySelector('.scroll:not([hidden] *)'));
}

export function usePanes(
  { key, kind, review }: RecordDetail,
  arrangement: Arrangement,
  isStacked: boolean,
): PaneControl {
  const panes: PaneId[] = [...panesIn(arrangement), ...(review ? ['review' as const] : [])];
  const stored = useEnlarged((byKind) => byKind[kind]);
  const needed = usePicked(key).pane;
  const hidesNeeded = needed && hiddenBy(arrangement, stored).includes(needed);
  const enlarged = isStacked || hidesNeeded ? undefined : panes.find((pane) => pane === stored);

  const reveal = (pane: PaneId): void => {
    if (hiddenBy(arrangement, enlarged).includes(pane)) setPicked(key, { pane });
  };
  const toggle = (pane: PaneId): void => {
    flushSync(() => {
      setPicked(key, { pane: undefined });
      useEnlarged.setState({ [kind]: pane === enlarged ? undefined : pane });
    });
    remember(STORED_AS, useEnlarged.getState());
    focusPane(pane);
  };
  const goTo = (pane: PaneId): void => {
    const { activeElement } = document;
    // From a text box, the key only leaves the box.
    const isThere = elementOf(pane)?.contains(activeElement) && !activeElement?.matches(TEXT_BOX);
    if (isThere && !isStacked) {
      toggle(pane);
    } else {
      flushSync(() => reveal(pane));
      focusPane(pane);
    }
  };
  useCommands(Object.fromEntries(panes.map((pane) => [PANE_COMMANDS[pane], () => goTo(pane)])));
  return { enlarged, reveal, toggle: isStacked ? undefined : toggle };
}
