import { Backups } from '../sources/Backups.tsx';
import './welcome.css';
import { FileJson, FolderOpen, Wheat } from 'lucide-react';
import type { ReactElement } from 'react';
import { runCommand } from '../../app/commands/registry.ts';
import { families } from '../../app/family.ts';
import { useJobs } from '../../app/jobs.ts';
import { useSession } from '../../app/session.ts';
import { JobList } from '../../app/shell/JobList.tsx';
import {
  importByDialog,
  openWorkspace,
  openWorkspaceByDialog,
} from '../../app/workspace-actions.ts';
import { Button } from '../../ui/Button.tsx';
import { Notice } from '../../ui/Notice.tsx';
import { Samples } from '../samples/Samples.tsx';
import { StartCard } from './StartCard.tsx';

/** This is shown on the first run, and for any workspace that is still empty. */
export function Welcome(): ReactElement {
  const { workspace, problem, recent } = useSession();
  const isBusy = useJobs(({ jobs }) => jobs.length > 0);
  const disabled = isBusy || !workspace;
  return (
    <main className="welcome">
      <div className="stack">
        <header>
          <span className="logo">
            <Wheat aria-hidden />
          </span>
          <h1>Winnow</h1>
          <p className="muted">
            Judge model output before it becomes training data. Everything stays on this computer.
          </p>
        </header>
        {problem && <Notice tone="danger">{problem}</Notice>}
        {/* A removal or a restore may have emptied the workspace, and then Sources is out of reach. */}
        <div className="card">
          <Backups onlySetAside={!problem} />
        </div>
        <div className="starts">
          <StartCard
            icon={FolderOpen}
            title="Open a folder"
            help="Finds every record in it. Files change only when you write back."
            disabled={disabled}
            onClick={() => importByDialog('folder')}
          />
          <StartCard
            icon={FileJson}
            title="Choose files"
            help="JSON, CSV, Excel, Parquet, batch results or Inspect logs. You can also drop them here."
            disabled={disabled}
            onClick={() => importByDialog('files')}
          />
          {families.map(
            ({ welcomeCard: card }) =>
              card && <StartCard key={card.title} {...card} disabled={disabled} />,
          )}
        </div>
        <section className="stack">
          <h2 className="eyebrow">Or try a sample</h2>
          <Samples disabled={isBusy} />
        </section>
        <JobList />
        <footer className="row">
          <span className="muted truncate" title={workspace?.path}>
            {workspace
              ? `Records and verdicts are kept in the workspace “${workspace.name}”.`
              : 'No workspace is open.'}
          </span>
          <Button className="push" small onClick={() => openWorkspaceByDialog('new-workspace')}>
            New workspace…
          </Button>
          <Button small onClick={() => openWorkspaceByDialog('workspace')}>
            Open a workspace…
          </Button>
          <Button small onClick={() => runCommand('manual')}>
            Manual
          </Button>
        </footer>
        {recent.length > 0 && (
          <section className="recent">
            <h2 className="eyebrow">Recent workspaces</h2>
            {recent.map(({ name, path, token }) => (
              <button
                key={path}
                type="button"
                className="row nav-item"
                onClick={() => openWorkspace(token)}
              >
                <strong>{name}</strong>
                <span className="muted truncate">{path}</span>
              </button>
            ))}
          </section>
        )}
      </div>
    </main>
  );
}
