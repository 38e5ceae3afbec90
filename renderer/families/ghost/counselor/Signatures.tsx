import { PackageCheck, Signature } from 'lucide-react';
import { type ReactElement, useState } from 'react';
import type { CounselorView, SignedBundle } from '#shared/families/ghost/counselor.ts';
import type { ChangedFile, Verification } from '#shared/signing.ts';
import { countOf } from '#shared/wording.ts';
import { call } from '../../../app/engine.ts';
import { showTab } from '../../../app/navigation.ts';
import { DialogButton } from '../../../app/shell/DialogButton.tsx';
import { TrustDialog } from '../../../features/keys/KeyDialogs.tsx';
import { Button } from '../../../ui/Button.tsx';
import { Dialog } from '../../../ui/Dialog.tsx';
import { Notice, Refusal } from '../../../ui/Notice.tsx';
import { Section } from '../../../ui/Section.tsx';
import { Tabs } from '../../../ui/Tabs.tsx';
import { formatTime } from '../../../ui/time.ts';
import { useAttempt } from '../../../ui/use-attempt.ts';
import { ChangeDiff } from '../signing/ChangeDiff.tsx';
import { SignatureBadge } from './badges.tsx';

function ChangesDialog({ changes }: { changes: ChangedFile[] }): ReactElement {
  const [shown, setShown] = useState(changes[0]?.path ?? '');
  const change = changes.find(({ path }) => path === shown);
  return (
    <Dialog wide title="Changed since signing">
      <Tabs
        label="Changed files"
        tabs={changes.map(({ path }) => ({ id: path, label: path.split('/').at(-1) ?? path }))}
        current={shown}
        onChange={setShown}
      >
        <div className="change-diff">{change && <ChangeDiff change={change} />}</div>
      </Tabs>
    </Dialog>
  );
}

interface SignatureRowProps {
  label: string;
  verification: Verification;
}

function SignatureRow({ label, verification }: SignatureRowProps): ReactElement {
  const { state, signer, signedAt, fingerprint, publicKey, problems, changes } = verification;
  const { remarks = [], chain = [] } = verification;
  const offered = {
    signer: signer ?? '',
    publicKey: publicKey ?? '',
    fingerprint: fingerprint ?? '',
  };
  return (
    <li className="remarks" aria-label={label}>
      <div className="row">
        <strong>{label}</strong>
        <span className="push" />
        <SignatureBadge state={state} />
      </div>
      {signer !== null && (
        <div className="list-main">
          <span>
            {signer}, {formatTime(signedAt ?? '')}
            {chain.length > 1 && `, with ${countOf(chain.length - 1, 'amendment')}`}
          </span>
          <code className="muted">{fingerprint}</code>
        </div>
      )}
      {state !== 'unsigned' &&
        [...problems, ...remarks].map((problem) => (
          <p key={problem} className="muted">
            {problem}
          </p>
        ))}
      {changes.length > 0 && (
        <div>
          <DialogButton small dialog={<ChangesDialog changes={changes} />}>
            Show the changes
          </DialogButton>
        </div>
      )}
      {state === 'unknown-signer' && (
        <div>
          <DialogButton small dialog={<TrustDialog offered={offered} />}>
            Trust this key…
          </DialogButton>
        </div>
      )}
    </li>
  );
}

interface ExportedProps {
  bundle: SignedBundle & { folder: string };
  token: string;
}

function ExportedNotice({ bundle, token }: ExportedProps): ReactElement {
  return (
    <Notice tone="success">
      <p>
        Exported to{' '}
        <button type="button" className="link" onClick={() => call('reveal', { path: token })}>
          {bundle.folder}
        </button>
        . {bundle.hasChangedSince && 'It holds what was signed, without the changes since. '}Its
        README has every check, also for PowerShell. This checks its signatures:
      </p>
      <code className="command">{bundle.command}</code>
    </Notice>
  );
}

export function Signatures({ view }: { view: CounselorView }): ReactElement {
  const { creation, signatures } = view;
  const [exported, setExported] = useState<Parameters<typeof ExportedNotice>[0]>();
  const { attempt, refusal } = useAttempt();
  const exportBundle = async (key: number): Promise<void> => {
    const [token] = await call('choose', {
      what: 'export-folder',
      title: 'Name a folder for the signed bundle',
      name: 'signed-bundle',
    });
    if (token)
      setExported({ token, bundle: await call('exportBundle', { record: key, folder: token }) });
  };
  const { state } = signatures.creation;
  return (
    <Section title="Signatures">
      <div className="stack">
        <ul className="card">
          <SignatureRow label="Creation record" verification={signatures.creation} />
          <SignatureRow label="Manifest" verification={signatures.manifest} />
          <li className="list-row wrapping">
            <Button
              icon={Signature}
              look={state === 'unsigned' || state === 'changed' ? 'primary' : undefined}
              onClick={() => showTab('sign')}
            >
              Review and sign
            </Button>
            <Button
              icon={PackageCheck}
              disabled={state === 'unsigned'}
              onClick={() => creation && attempt(() => exportBundle(creation.key))}
            >
              Export signed bundle…
            </Button>
          </li>
        </ul>
        <Refusal error={refusal} />
        {exported && !refusal && <ExportedNotice {...exported} />}
      </div>
    </Section>
  );
}
