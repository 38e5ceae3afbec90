import { CircleAlert, CircleCheck, DatabaseBackup, Stethoscope } from 'lucide-react';
import { type ReactElement, useState } from 'react';
import type { Checkup } from '#shared/upkeep.ts';
import { useCommands } from '../../app/commands/registry.ts';
import { runJob } from '../../app/jobs.ts';
import { useSession } from '../../app/session.ts';
import { Button } from '../../ui/Button.tsx';
import { Notice, Refusal } from '../../ui/Notice.tsx';
import { Section } from '../../ui/Section.tsx';
import { useAttempt } from '../../ui/use-attempt.ts';
import { Backups } from './Backups.tsx';

function Results({ checkup, onRepair }: { checkup: Checkup; onRepair(): void }): ReactElement {
  return (
    <div role="status">
      {checkup.checks.map(({ name, label, problems }) => (
        <div key={name} className="list-row">
          {problems.length > 0 ? (
            <CircleAlert className="danger" aria-hidden />
          ) : (
            <CircleCheck className="success" aria-hidden />
          )}
          <span className="list-main">
            {label}
            <span className="muted">{problems.join(' ') || 'Sound'}</span>
          </span>
        </div>
      ))}
      {checkup.advice && (
        <Notice banner tone="warning" action={{ label: 'Repair', onClick: onRepair }}>
          {checkup.advice}
        </Notice>
      )}
    </div>
  );
}

export function WorkspaceUpkeep(): ReactElement {
  const workspace = useSession((session) => session.workspace);
  const [checkup, setCheckup] = useState<Checkup>();
  const { attempt, refusal, isBusy } = useAttempt();
  const check = (repairs: boolean): void =>
    attempt(async () => setCheckup(await runJob('Checking', 'checkWorkspace', { repairs })));
  const backUp = (): void => attempt(() => runJob('Backing up', 'backUp', {}));
  useCommands({ checkWorkspace: () => check(false) });
  return (
    <Section
      title="Workspace"
      help="It is backed up once a day while it changes, and before each upgrade. The last three of each sort are kept, and all that a restore set aside."
    >
      <div className="card">
        <div className="list-row wrapping">
          <span className="list-main">
            <code>{workspace?.path}</code>
            <span className="muted">
              This file holds every revision and verdict. Keep it on a local disk, outside synced
              folders.
            </span>
          </span>
          <Button icon={Stethoscope} aria-busy={isBusy} onClick={() => check(false)}>
            Check
          </Button>
          <Button icon={DatabaseBackup} aria-busy={isBusy} onClick={backUp}>
            Back up now
          </Button>
        </div>
        <Refusal banner error={refusal} />
        {checkup && <Results checkup={checkup} onRepair={() => check(true)} />}
        <Backups />
      </div>
    </Section>
  );
}
