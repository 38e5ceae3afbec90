// Says what an export waits for outside the workspace, and offers to take it in.
import type { ReactElement } from 'react';
import { type Behind, canCatchUp, describeBehind, describeDoubt } from '#shared/training.ts';
import { formatNumber } from '#shared/wording.ts';
import { reportImport } from '../../app/import-report.ts';
import { runJob } from '../../app/jobs.ts';
import { toastError } from '../../app/toasts.ts';
import { Button } from '../../ui/Button.tsx';
import { Notice } from '../../ui/Notice.tsx';

const LISTED = 5;

/** `total` counts them all, of which `names` are the first few. */
function FirstNames({ names, total }: { names: string[]; total: number }): ReactElement {
  return (
    <>
      {[...new Set(names.slice(0, LISTED))].map((name) => (
        <p key={name}>
          <code>{name}</code>
        </p>
      ))}
      {total > LISTED && <p>And {formatNumber(total - LISTED)} more.</p>}
    </>
  );
}

export function BehindNotice({ behind }: { behind: Behind }): ReactElement {
  const { files, paths, cutShort, inDoubt, unreadable } = behind;
  const takeIn = (): void => {
    runJob('Taking in changes', 'catchUp', {})
      .then((report) => files + cutShort.count > 0 && reportImport(report))
      .catch(toastError);
  };
  return (
    <Notice tone="warning">
      <p>
        <strong>Nothing can be exported yet.</strong> {describeBehind(behind)}
      </p>
      <FirstNames names={[...paths, ...cutShort.paths]} total={files + cutShort.count} />
      {inDoubt.count > 0 && <p>{describeDoubt(behind)}</p>}
      <FirstNames names={inDoubt.records.map(({ id }) => id)} total={inDoubt.count} />
      {unreadable.slice(0, LISTED).map(({ path, message }) => (
        <p key={path}>
          <code>{path}</code> {message}
        </p>
      ))}
      {canCatchUp(behind) && (
        <div className="row notice-choices">
          <Button small onClick={takeIn}>
            Take them in
          </Button>
        </div>
      )}
    </Notice>
  );
}
