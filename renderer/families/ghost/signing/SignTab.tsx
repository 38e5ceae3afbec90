// The manifest is signed first, because the creation record's signature covers its bytes.
import './signing.css';
import { FileQuestion } from 'lucide-react';
import { type ReactElement, useState } from 'react';
import type { CounselorView, SigningReview } from '#shared/families/ghost/counselor.ts';
import type { ChangedFile } from '#shared/signing.ts';
import { unicodeEscape } from '#shared/text.ts';
import { useEngine } from '../../../app/engine.ts';
import { showTab } from '../../../app/navigation.ts';
import { useIsNarrow } from '../../../ui/hooks.ts';
import { MarkedText } from '../../../ui/MarkedText.tsx';
import { Notice } from '../../../ui/Notice.tsx';
import { ScrollArea } from '../../../ui/ScrollArea.tsx';
import { Split } from '../../../ui/Split.tsx';
import { Empty, Pending } from '../../../ui/States.tsx';
import { Tabs } from '../../../ui/Tabs.tsx';
import { ChangeDiff } from './ChangeDiff.tsx';
import { SignPanel, type SignPanelProps } from './SignPanel.tsx';

/** Characters that would hide or reorder what the operator reads. */
const UNSEEN = /[\u200B\u202A-\u202E\u2060\u2066-\u2069\uFEFF]/g;

interface DocumentView {
  label: string;
  document: SigningReview['documents'][number];
  change?: ChangedFile;
}

/** Each change since the last link has a tab, before those of the whole documents. */
function Documents({
  review,
  verification,
}: Pick<SignPanelProps, 'review' | 'verification'>): ReactElement | null {
  // An edit that is not written back is in no file yet, so only the verification has it.
  const unwritten = review.hasUnwrittenEdits ? verification?.changes : undefined;
  const changes = [...(review.amendment?.changes ?? []), ...(unwritten ?? [])];
  const views = review.documents.map((document) => ({ label: document.label, document }));
  const diffs = review.documents.flatMap((document) => {
    const change = changes.find(({ path }) => path === document.path);
    return change ? { label: `${document.label} changes`, document, change } : [];
  });
  const all: DocumentView[] = [...diffs, ...views];
  const [label, setLabel] = useState<string>();
  const shown = all.find((each) => each.label === label) ?? all[0];
  if (!shown) return null;
  const { path, text, sha256 } = shown.document;
  return (
    <Tabs
      label="Documents"
      tabs={all.map((each) => ({ id: each.label, label: each.label }))}
      current={shown.label}
      onChange={setLabel}
      aside={
        diffs.length === 0 && <span className="muted push truncate">Exactly what is signed</span>
      }
    >
      {shown.change ? (
        <div className="fill sign-diff">
          <ChangeDiff change={shown.change} />
        </div>
      ) : (
        <ScrollArea key={shown.label} label={shown.label} isMainText>
          <MarkedText className="mono signed-text" text={text.replace(UNSEEN, unicodeEscape)} />
        </ScrollArea>
      )}
      <div className="bottom-bar document-digest">
        <code className="truncate">{path}</code>
        <code className="muted truncate" title={sha256}>
          SHA-256 {sha256}
        </code>
      </div>
    </Tabs>
  );
}

function Review(props: Omit<SignPanelProps, 'review'>): ReactElement {
  const { recordKey: record, startsOver } = props;
  const query = useEngine('reviewSigning', { record, startsOver }, { always: true });
  const { data: review, error } = query;
  const isNarrow = useIsNarrow();
  if (!review || error)
    return <Pending error={error} label="Reading the files, and hashing the held sources…" />;
  const documents = <Documents key="documents" review={review} verification={props.verification} />;
  const panel = <SignPanel key={review.seal} review={review} {...props} />;
  if (isNarrow)
    return (
      <ScrollArea label="Signing">
        <div className="sign-stacked">
          {documents}
          {panel}
        </div>
      </ScrollArea>
    );
  return (
    <Split label="Signing pane" secondSize="440px" minSizes={['240px', '320px']}>
      {documents}
      {panel}
    </Split>
  );
}

function Steps({ view }: { view: CounselorView }): ReactElement {
  const { manifest, creation, signatures } = view;
  const [skipsManifest, setSkipsManifest] = useState(false);
  const [startsOver, setStartsOver] = useState(false);
  const [passphrase, setPassphrase] = useState('');
  const needsSigning = ['unsigned', 'changed', 'invalid', 'revoked'].includes(
    signatures.manifest.state,
  );
  const first = needsSigning && !(skipsManifest && creation) ? manifest : undefined;
  const subject = first ?? creation;
  if (!subject)
    return (
      <Empty icon={FileQuestion} title="There is nothing to sign">
        No creation record in this workspace refers to this charter. Import its folder.
      </Empty>
    );
  const skip = { label: 'Leave the manifest as it is', onClick: () => setSkipsManifest(true) };
  return (
    <>
      {first && creation && (
        <Notice banner action={skip}>
          <strong>Step 1 of 2: the manifest.</strong> It comes first, because the creation record's
          signature covers it
          {signatures.creation.state === 'trusted' && ', and will then need an amendment'}.
        </Notice>
      )}
      {startsOver && (
        <Notice
          banner
          tone="warning"
          action={{ label: 'Keep the chain', onClick: () => setStartsOver(false) }}
        >
          <strong>Starting over.</strong> Signing now replaces the chain with a new creation
          signature.
        </Notice>
      )}
      {!first && signatures.creation.state === 'trusted' && (
        <Notice banner tone="success">
          This counselor is signed, and its records have not changed since.
        </Notice>
      )}
      <Review
        key={subject.key}
        recordKey={subject.key}
        verification={first ? undefined : signatures.creation}
        startsOver={startsOver}
        onStartOver={() => setStartsOver(true)}
        operator={creation?.operator}
        passphrase={passphrase}
        onPassphrase={setPassphrase}
        onSigned={() => (first && creation ? undefined : showTab('counselor'))}
      />
    </>
  );
}

export function SignTab({ recordKey: key }: { recordKey: number }): ReactElement {
  const { data: view, error } = useEngine('readCounselor', { key }, { always: true });
  return view ? <Steps view={view} /> : <Pending error={error} />;
}
