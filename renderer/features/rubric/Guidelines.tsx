// A rubric's guidelines, beside the record. They stay open from record to record, and over a restart.
import './rubric.css';
import type { ReactElement } from 'react';
import { create } from 'zustand';
import type { RecordDetail } from '#shared/records.ts';
import type { RecordRubrics } from '#shared/rubrics/answers.ts';
import { RemoveButton } from '../../ui/Button.tsx';
import { MarkdownView } from '../../ui/MarkdownView.tsx';
import { recall, remember } from '../../ui/remembered.ts';
import { ScrollArea } from '../../ui/ScrollArea.tsx';

const STORED_AS = 'guidelines are open';

export const useGuidelines = create(() => ({ isOpen: recall<boolean>(STORED_AS) ?? false }));

export function toggleGuidelines(): void {
  useGuidelines.setState(({ isOpen }) => ({ isOpen: !isOpen }));
  remember(STORED_AS, useGuidelines.getState().isOpen);
}

export const guidedRubrics = ({ rubrics }: RecordDetail): RecordRubrics['rubrics'] =>
  rubrics?.rubrics.filter(({ guidelines }) => guidelines.trim() !== '') ?? [];

/** The first line break keeps an opening rule of dashes from being taken for frontmatter, and hidden. */
export function GuidelinesText({ text }: { text: string }): ReactElement {
  return <MarkdownView text={`\n${text}`} />;
}

export function Guidelines({ record }: { record: RecordDetail }): ReactElement | null {
  const { isOpen } = useGuidelines();
  const rubrics = guidedRubrics(record);
  if (!isOpen || rubrics.length === 0) return null;
  return (
    <div className="fill guidelines">
      <div className="pane-header">
        <h2>Guidelines</h2>
        <RemoveButton className="push" label="Close the guidelines" onClick={toggleGuidelines} />
      </div>
      <ScrollArea label="Guidelines">
        {rubrics.map(({ key, name, guidelines }) => (
          <div key={key}>
            {rubrics.length > 1 && <h3 className="eyebrow truncate">{name}</h3>}
            <GuidelinesText text={guidelines} />
          </div>
        ))}
      </ScrollArea>
    </div>
  );
}
