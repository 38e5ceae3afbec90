import { FileJson, Folder, FolderOpen, FolderX, RefreshCw, Save, Trash2 } from 'lucide-react';
import type { ReactElement } from 'react';
import type { SourceRoot } from '#shared/records.ts';
import { countOf } from '#shared/wording.ts';
import { useEngine } from '../../app/engine.ts';
import { useJobs } from '../../app/jobs.ts';
import { showSection } from '../../app/navigation.ts';
import { TO_WRITE_BACK } from '../../app/sections.ts';
import { DialogButton } from '../../app/shell/DialogButton.tsx';
import { FamilySlot } from '../../app/shell/FamilySlot.tsx';
import { importByDialog, refreshRoot, relocateRoot } from '../../app/workspace-actions.ts';
import { Button } from '../../ui/Button.tsx';
import { List } from '../../ui/List.tsx';
import { Page } from '../../ui/Page.tsx';
import { Pending } from '../../ui/States.tsx';
import { AttachedFiles } from '../attach/AttachedFiles.tsx';
import { showWriteBack } from '../write-back/actions.ts';
import { LastWriteBack } from '../write-back/LastWriteBack.tsx';
import { RemoveDialog } from './RemoveDialog.tsx';
import { WorkspaceUpkeep } from './WorkspaceUpkeep.tsx';

function Root({ root, isBusy }: { root: SourceRoot; isBusy: boolean }): ReactElement {
  const { id, path, exists, files } = root;
  return (
    <li className="list-row">
      {exists ? (
        <Folder className="muted" aria-hidden />
      ) : (
        <FolderX className="danger" aria-hidden />
      )}
      <span className="list-main">
        <code className="truncate" title={path}>
          {path}
        </code>
        <span className="muted">
          {countOf(files, 'file')}
          {!exists && (
            <span className="danger">
              . The folder is no longer there. Its records are safe here.
            </span>
          )}
        </span>
      </span>
      {exists && (
        <Button icon={RefreshCw} disabled={isBusy} onClick={() => refreshRoot(id)}>
          Import again
        </Button>
      )}
      <Button disabled={isBusy} onClick={() => relocateRoot(id)}>
        Relocate…
      </Button>
      <DialogButton
        icon={Trash2}
        look="quiet"
        label="Remove from the workspace…"
        disabled={isBusy}
        dialog={<RemoveDialog root={root} />}
      />
    </li>
  );
}

function WriteBack({ isBusy }: { isBusy: boolean }): ReactElement {
  const { data: count = 0 } = useEngine('countRecords', TO_WRITE_BACK);
  return (
    <div className="list-row">
      <span className="list-main">
        <strong>
          {count === 0
            ? 'No change is waiting to be written back'
            : `${countOf(count, 'record')} changed here and not written back`}
        </strong>
        <span className="muted">
          Only the changed lines are rewritten, and never a record that someone else has changed.
        </span>
      </span>
      {count > 0 && <Button onClick={() => showSection('unwritten')}>Show them</Button>}
      <Button icon={Save} look="primary" disabled={count === 0 || isBusy} onClick={showWriteBack}>
        Write back…
      </Button>
    </div>
  );
}

export function SourcesScreen(): ReactElement {
  const { data: roots, error } = useEngine('listRoots', {}, { always: true });
  const isBusy = useJobs(({ jobs }) => jobs.length > 0);
  return (
    <>
      <header className="screen-header">
        <h1>Sources</h1>
        <span className="push" />
        <FamilySlot name="SourcesButtons" />
        <Button icon={FileJson} onClick={() => importByDialog('files')}>
          Import files…
        </Button>
        <Button icon={FolderOpen} onClick={() => importByDialog('folder')}>
          Import a folder…
        </Button>
      </header>
      <Page label="Sources">
        <section>
          <h2>Write back</h2>
          <div className="card">
            <WriteBack isBusy={isBusy} />
            <LastWriteBack isBusy={isBusy} />
          </div>
        </section>
        <section>
          <h2>Folders</h2>
          <p className="muted">
            Importing again adds only what is new or changed. A path inside a record counts from its
            folder.
          </p>
          {roots ? (
            <List items={roots}>
              {(root) => <Root key={root.id} root={root} isBusy={isBusy} />}
            </List>
          ) : (
            <Pending error={error} />
          )}
        </section>
        <AttachedFiles />
        <WorkspaceUpkeep />
      </Page>
    </>
  );
}
