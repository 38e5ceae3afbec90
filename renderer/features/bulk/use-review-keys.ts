// The keys of a record's screen, as a list offers them for its selection or its highlighted row.
import type { Choice } from '#shared/kinds.ts';
import type { Status } from '#shared/review.ts';
import { useCommands } from '../../app/commands/registry.ts';
import { VERDICT_COMMANDS } from '../../app/commands/table.ts';

interface ReviewKeys {
  checklist: Choice[];
  verdict(status: Status): void;
  flag(flag: Choice): void;
  label(): void;
  note(): void;
}

/** The help and the menu must say that these do less than on a record's screen. */
function labelsOf(checklist: Choice[]): Record<string, string> {
  return {
    accept: 'Accept, unread',
    acceptAsDraft: 'Accept as draft, unread',
    ...Object.fromEntries(
      checklist.map(({ label }, index) => [`flag${index + 1}`, `Set the flag: ${label}`]),
    ),
  };
}

/** Without `keys`, none of them is offered. */
export function useReviewKeys(keys: ReviewKeys | undefined): void {
  useCommands(
    keys
      ? Object.fromEntries([
          ...VERDICT_COMMANDS.map(([id, status]) => [id, () => keys.verdict(status)]),
          ...keys.checklist.map((flag, index) => [`flag${index + 1}`, () => keys.flag(flag)]),
          ['label', keys.label],
          ['note', keys.note],
        ])
      : {},
    keys && labelsOf(keys.checklist),
  );
}
