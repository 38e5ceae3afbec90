import { Columns3, Unlink } from 'lucide-react';
import type { ReactElement } from 'react';
import type { ListedAttachment } from '#shared/attachments.ts';
import { fileName } from '#shared/training.ts';
import { countOf, formatNumber } from '#shared/wording.ts';
import { callAndRefresh, useEngine } from '../../app/engine.ts';
import { DialogButton } from '../../app/shell/DialogButton.tsx';
import { Button } from '../../ui/Button.tsx';
import { FormDialog } from '../../ui/FormDialog.tsx';
import { List } from '../../ui/List.tsx';
import { Section } from '../../ui/Section.tsx';
import { attachByDialog } from './start.ts';

function AttachedFile({ attachment }: { attachment: ListedAttachment }): ReactElement {
  const { id, path, on, columns, records, changed } = attachment;
  const dialog = (
    <FormDialog
      title={`Detach ${fileName(path)}?`}
      description={`Its columns leave ${countOf(records, 'record')}. The file does not change, and you can attach it again.`}
      action="Detach"
      onSubmit={() => callAndRefresh('detachFile', { id })}
    />
  );
  return (
    <li className="list-row">
      <Columns3 className="muted" aria-hidden />
      <span className="list-main">
        <code className="truncate" title={path}>
          {path}
        </code>
        <span className="muted truncate">
          {countOf(records, 'record')} by {on}
          {changed > 0 && `, of which ${formatNumber(changed)} changed since`} ·{' '}
          {columns.map(({ name }) => name).join(', ')}
        </span>
      </span>
      <DialogButton icon={Unlink} dialog={dialog}>
        Detach…
      </DialogButton>
    </li>
  );
}

export function AttachedFiles(): ReactElement {
  const { data: attachments = [] } = useEngine('listAttachments', {});
  return (
    <Section
      title="Attached columns"
      help="Values from another file, such as a judge's scores, joined to the records by a key."
      aside={<Button onClick={attachByDialog}>Attach columns…</Button>}
    >
      <List items={attachments} empty="No file is attached.">
        {(attachment) => <AttachedFile key={attachment.id} attachment={attachment} />}
      </List>
    </Section>
  );
}
