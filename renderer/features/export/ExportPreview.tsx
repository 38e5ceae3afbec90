import { TriangleAlert } from 'lucide-react';
import type { ReactElement } from 'react';
import type { ExportChoices, ExportRecipe, ExportSummary, RecordGroup } from '#shared/training.ts';
import { countOf, formatNumber, quote } from '#shared/wording.ts';
import { Badge } from '../../ui/Badge.tsx';
import { Button } from '../../ui/Button.tsx';
import { Notice } from '../../ui/Notice.tsx';
import { Section } from '../../ui/Section.tsx';
import { BehindNotice } from './BehindNotice.tsx';
import { Funnel, Lengths } from './Charts.tsx';
import { KeptAnswers } from './KeptAnswers.tsx';
import { KeptKeys } from './KeptKeys.tsx';
import { QualityNotice } from './Quality.tsx';
import { capitalised, RecordGroupRow } from './RecordGroupRow.tsx';
import { Samples } from './Samples.tsx';
import { SplitsChart } from './SplitsChart.tsx';

interface PreviewProps {
  summary: ExportSummary;
  onChange(part: Partial<ExportRecipe>): void;
}

function CannotExportNotice({ summary, onChange }: PreviewProps): ReactElement | null {
  const { refusal, draftsLeftOut, lanes, behind } = summary;
  if (behind) return <BehindNotice behind={behind} />;
  if (!refusal) return null;
  const isMixed = refusal.cause === 'mixed-lanes';
  return (
    <Notice tone="warning">
      <strong>Nothing can be exported yet.</strong> {refusal.message}
      {(isMixed || (draftsLeftOut > 0 && refusal.cause !== 'quality')) && (
        <div className="row notice-choices">
          {isMixed &&
            Object.keys(lanes).map((lane) => (
              <Button key={lane} small onClick={() => onChange({ lane })}>
                Use {lane}
              </Button>
            ))}
          <Button
            small
            onClick={() => onChange(isMixed ? { mixLanes: true } : { includeDraft: true })}
          >
            {isMixed ? 'Mix the lanes' : 'Include drafts'}
          </Button>
        </div>
      )}
    </Notice>
  );
}

interface GroupsProps {
  groups: RecordGroup[];
  title: string;
  help: string;
}

function Groups({ groups, title, help }: GroupsProps): ReactElement | null {
  if (groups.length === 0) return null;
  return (
    <Section title={title} help={help}>
      <div className="card">
        {groups.map((group) => (
          <RecordGroupRow key={group.code} group={group} label={capitalised(group.text)}>
            <Badge tone="warning" icon={TriangleAlert}>
              {formatNumber(group.count)}
            </Badge>
          </RecordGroupRow>
        ))}
      </div>
    </Section>
  );
}

interface ExportPreviewProps extends PreviewProps {
  recipe: ExportRecipe;
  formats: ExportChoices['formats'];
}

function FormatSuggestion({ summary, formats, onChange }: ExportPreviewProps): ReactElement | null {
  const format = formats.find(({ id }) => id === summary.suggestedFormat);
  if (!format) return null;
  return (
    <Notice tone="warning">
      <strong>This format cannot hold some of the records.</strong> {quote(format.label)} holds them
      all. {format.help}
      <div className="row notice-choices">
        <Button small onClick={() => onChange({ format: format.id })}>
          Use {quote(format.label)}
        </Button>
      </div>
    </Notice>
  );
}

export function ExportPreview(props: ExportPreviewProps): ReactElement {
  const { summary, recipe, formats, onChange } = props;
  const format = formats.find(({ id }) => id === recipe.format);
  const waiting = summary.undecided.reduce((sum, { count }) => sum + count, 0);
  return (
    <div className="stack page">
      <CannotExportNotice summary={summary} onChange={onChange} />
      {summary.quality && <QualityNotice statement={summary.quality} />}
      <Groups
        groups={summary.uncovered ?? []}
        title="Unread rows that the sample does not speak for"
        help="Read them, or leave them out of the query."
      />
      <Groups
        groups={summary.largestGroups}
        title="The largest groups"
        help="Each has to stay in one split."
      />
      <FormatSuggestion {...props} />
      <Groups
        groups={summary.undecided}
        title={`${countOf(waiting, 'record waits', 'records wait')} for a decision`}
        help="They are left out until somebody confirms or dismisses each match."
      />
      <Groups
        groups={summary.warnings}
        title="Look at these before they leave"
        help="They are exported, unless you reject them or leave them out of the query."
      />
      <Funnel summary={summary} />
      {summary.caveats.map((caveat) => (
        <Notice key={caveat}>{caveat}</Notice>
      ))}
      <KeptKeys
        leftBehind={summary.leftBehind}
        keep={recipe.keep}
        canKeep={!format?.isBare}
        onChange={onChange}
      />
      <KeptAnswers keep={recipe.keep} canKeep={!format?.isBare} onChange={onChange} />
      {summary.rows > 0 && (
        <>
          <SplitsChart summary={summary} />
          <Lengths summary={summary} />
          <Samples samples={summary.samples} />
        </>
      )}
    </div>
  );
}
