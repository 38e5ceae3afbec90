import { type ReactElement, useState } from 'react';
import type { SourceRoot } from '#shared/records.ts';
import {
  describeMoved,
  describeRemoved,
  describeUnprotected,
  type Excerpt,
  type RemovalPreview,
} from '#shared/upkeep.ts';
import { countOf } from '#shared/wording.ts';
import { useEngine } from '../../app/engine.ts';
import { useJobReport } from '../../app/job-report.ts';
import { runJob } from '../../app/jobs.ts';
import { CheckField } from '../../ui/Field.tsx';
import { FormDialog } from '../../ui/FormDialog.tsx';
import { Notice } from '../../ui/Notice.tsx';

function Warning({ heading, lines }: Excerpt): ReactElement {
  return (
    <Notice tone="warning">
      <strong>{heading}</strong>
      <ul>
        {[...new Set(lines)].map((line) => (
          <li key={line}>{line}</li>
        ))}
      </ul>
    </Notice>
  );
}

function Losses({ preview }: { preview: RemovalPreview }): ReactElement {
  return (
    <>
      {describeRemoved(preview).map((sentence) => (
        <p key={sentence}>{sentence}</p>
      ))}
      {preview.moved.length > 0 && <Warning {...describeMoved(preview)} />}
      {preview.unprotected.length > 0 && <Warning {...describeUnprotected(preview)} />}
    </>
  );
}

export function RemoveDialog({ root }: { root: SourceRoot }): ReactElement {
  const source = root.id;
  const { data: preview, error } = useEngine('previewRemoval', { source }, { always: true });
  const [includesMoved, setIncludesMoved] = useState(false);
  const [deletesSetAside, setDeletesSetAside] = useState(false);
  const [isSure, setSure] = useState(false);
  const remove = async (): Promise<void> => {
    const request = { source, includesMoved, deletesSetAside };
    const { records, elsewhere } = await runJob('Removing', 'removeSource', request);
    useJobReport.setState({
      report: {
        title: `Removed ${countOf(records, 'record')}`,
        summary: 'Their text may still be in these places, which Winnow has not touched.',
        lines: elsewhere,
        findings: [],
      },
    });
  };
  return (
    <FormDialog
      title="Remove this source from the workspace?"
      description={`The folder ${root.path} itself is not touched.`}
      action="Remove for good"
      disabled={!preview}
      error={error}
      onSubmit={remove}
    >
      {preview && <Losses preview={preview} />}
      {preview && preview.moved.length > 0 && (
        <CheckField required checked={includesMoved} onChange={setIncludesMoved}>
          Remove the records that have moved out, too
        </CheckField>
      )}
      {preview && preview.setAside.length > 0 && (
        <CheckField checked={deletesSetAside} onChange={setDeletesSetAside}>
          Also delete {countOf(preview.setAside.length, 'backup')} that a restore set aside, which
          may hold this text and work that is nowhere else
        </CheckField>
      )}
      <CheckField required checked={isSure} onChange={setSure}>
        I know that this cannot be undone
      </CheckField>
    </FormDialog>
  );
}
