import './evidence.css';
import type { ReactElement } from 'react';
import { flushSync } from 'react-dom';
import type { RecordDetail } from '#shared/records.ts';
import { countOf, shorten } from '#shared/wording.ts';
import { Button } from '../../ui/Button.tsx';
import { Dialog } from '../../ui/Dialog.tsx';
import { ScrollArea } from '../../ui/ScrollArea.tsx';
import { focusScrollArea } from '../../ui/text-focus.ts';
import { isInPrompt, openHits } from './picked.ts';
import { showHit } from './show-hit.ts';

interface OpenEvidenceDialogProps {
  record: RecordDetail;
  onAccept(): void;
  onClose(): void;
}

export function OpenEvidenceDialog({
  record,
  onAccept,
  onClose,
}: OpenEvidenceDialogProps): ReactElement {
  const hits = openHits(record);
  const inPrompt = hits.filter((hit) => isInPrompt(record, hit));
  const outcomes = [
    'Nobody has confirmed or dismissed these yet.',
    hits.length > inPrompt.length &&
      'Accepting dismisses the matches in this record as false alarms.',
    record.leaks?.checks.some(({ hasMore }) => hasMore) &&
      'Only those listed here are dismissed. The record has more, which keep it out of exports.',
    inPrompt.length > 0 && 'While a match in its prompt is open, it exports only as a draft.',
  ];
  const lookFirst = (): void => {
    flushSync(onClose);
    if (hits[0]) focusScrollArea(showHit(record, hits[0])?.closest('.scroll'));
  };
  return (
    <Dialog
      title={`Accept with ${countOf(hits.length, 'open match', 'open matches')}?`}
      description={outcomes.filter(Boolean).join(' ')}
      onClose={onClose}
    >
      <ScrollArea label="Open matches" className="open-hits-area">
        <ul className="open-hits">
          {hits.map((hit) => (
            <li key={hit.id}>
              <span className="hit">{shorten(hit.text, 140)}</span>
              <p className="muted">
                {inPrompt.includes(hit) && 'In the prompt. '}
                {hit.reason}
              </p>
            </li>
          ))}
        </ul>
      </ScrollArea>
      <div className="actions">
        <Button look="primary" autoFocus onClick={lookFirst}>
          Look first
        </Button>
        <Button onClick={onAccept}>Accept anyway</Button>
      </div>
    </Dialog>
  );
}
