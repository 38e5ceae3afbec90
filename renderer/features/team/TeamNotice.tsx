// The line above a record that says where it stands among its reviewers.
import type { ReactElement } from 'react';
import type { RecordDetail } from '#shared/records.ts';
import { listOf } from '#shared/wording.ts';
import { useCommands } from '../../app/commands/registry.ts';
import { Notice } from '../../ui/Notice.tsx';
import { setRuling, useRuling } from './ruling.ts';

/** People may differ on a rubric's question while their verdicts agree. */
const canBeRuledOn = ({ team, rubrics }: RecordDetail): boolean =>
  Boolean(team && (team.state || rubrics?.questions.some(({ answers }) => answers.length > 0)));

function describeRuling({ rubrics }: RecordDetail): string {
  const onAnswers = rubrics ? ' Each answer that you give is a ruling.' : '';
  return `You are adjudicating.${onAnswers} Leave ticked the flags that hold, and your verdict settles it.`;
}

export function TeamNotice({ record }: { record: RecordDetail }): ReactElement | null {
  const { key, team } = record;
  const isRuling = useRuling(record) !== undefined;
  const toggle = (): void => setRuling(key, !isRuling);
  useCommands({ adjudicate: isRuling || canBeRuledOn(record) ? toggle : undefined });
  if (!team) return null;
  if (isRuling || team.state === 'disputed') {
    const label = isRuling ? 'Judge as a reviewer' : 'Adjudicate';
    return (
      <Notice banner tone="warning" action={{ label, keys: 'z', onClick: toggle }}>
        {isRuling
          ? describeRuling(record)
          : 'Reviewers disagree, so it has no verdict and is not exported.'}
      </Notice>
    );
  }
  const others = team.verdicts
    .filter(({ isOnOtherVersion, counts }) => isOnOtherVersion && !counts)
    .map(({ reviewer }) => reviewer);
  // A verdict of one's own that has gone stale is shown as that.
  const elsewhere =
    record.audit === 'stale' || others.length === 0
      ? ''
      : `${listOf(others)} judged another version of this record, so their verdict is not applied.`;
  const text = team.refusal || elsewhere;
  return text ? (
    <Notice banner tone="warning">
      {text}
    </Notice>
  ) : null;
}
