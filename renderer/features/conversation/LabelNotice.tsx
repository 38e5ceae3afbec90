import type { ReactElement } from 'react';
import type { RowLabel } from '#shared/conversation.ts';
import { shorten } from '#shared/wording.ts';
import { Notice } from '../../ui/Notice.tsx';

const MEANINGS = {
  good: { tone: 'success', title: 'Labelled good', consequence: '' },
  bad: {
    tone: 'warning',
    title: 'Labelled bad',
    consequence: 'Accepting agrees with the label, and sends the row to “unpaired” as a negative.',
  },
  unclear: {
    tone: 'warning',
    title: 'Winnow does not understand this label',
    consequence: 'It is never read as a yes.',
  },
} as const;

/** The row's own label stays in view, because it changes what an acceptance means. */
export function LabelNotice({ label: { key, json, meaning } }: { label: RowLabel }): ReactElement {
  const { tone, title, consequence } = MEANINGS[meaning];
  return (
    <Notice banner tone={tone}>
      <strong>{title}</strong> (
      <code>
        {key}: {shorten(json, 200)}
      </code>
      ). {consequence}
    </Notice>
  );
}
