import { CircleCheck, CircleX, Signature } from 'lucide-react';
import { type ReactElement, type SubmitEvent, useState } from 'react';
import { toFailure } from '#shared/errors.ts';
import type { Acknowledgement, SigningReview } from '#shared/families/ghost/counselor.ts';
import type { OwnKey, Verification } from '#shared/signing.ts';
import { call, refreshAll, useEngine } from '../../../app/engine.ts';
import { toast, toastError } from '../../../app/toasts.ts';
import { NewKeyButtons } from '../../../features/keys/KeyDialogs.tsx';
import { showWriteBack } from '../../../features/write-back/actions.ts';
import { Button } from '../../../ui/Button.tsx';
import { CheckField, ChoiceField, TextField, tickOf } from '../../../ui/Field.tsx';
import { Notice, Refusal } from '../../../ui/Notice.tsx';
import { ScrollArea } from '../../../ui/ScrollArea.tsx';
import { useAttempt } from '../../../ui/use-attempt.ts';
import { Chain } from './Chain.tsx';

export interface SignPanelProps {
  recordKey: number;
  review: SigningReview;
  /** It is the creation record's, and is absent when the manifest is being signed. */
  verification?: Verification;
  startsOver: boolean;
  onStartOver(): void;
  /** This person's key is offered first. */
  operator?: string;
  /** The tab holds this, so that it is typed once for both signatures. */
  passphrase: string;
  onPassphrase(passphrase: string): void;
  onSigned(): void;
}

const HEADINGS: Record<Acknowledgement['sort'], string> = {
  warning: 'Acknowledge each warning',
  unknown: 'Acknowledge each unknown result',
  person: 'Confirm what only you can judge',
};

function Checks({ review }: { review: SigningReview }): ReactElement {
  const { checklist, hasUnwrittenEdits } = review;
  return (
    <section aria-label="Checklist">
      <h2>Checked by Winnow</h2>
      {checklist.map(({ label, obstacles }) => (
        <div key={label} className="icon-line">
          {obstacles.length === 0 ? (
            <CircleCheck className="success" aria-label="Holds" />
          ) : (
            <CircleX className="danger" aria-label="Does not hold" />
          )}
          <div>
            {label}
            {[...new Set(obstacles)].map((obstacle) => (
              <p key={obstacle} className="danger">
                {obstacle}
              </p>
            ))}
          </div>
        </div>
      ))}
      {hasUnwrittenEdits && (
        <div>
          <Button small onClick={showWriteBack}>
            Write back…
          </Button>
        </div>
      )}
    </section>
  );
}

interface AcknowledgementsProps {
  items: Acknowledgement[];
  ticked: string[];
  onChange(ticked: string[]): void;
}

function Acknowledgements({ items, ticked, onChange }: AcknowledgementsProps): ReactElement[] {
  return [...Map.groupBy(items, ({ sort }) => sort)].map(([sort, group]) => (
    <fieldset key={sort}>
      <legend>{HEADINGS[sort]}</legend>
      {group.map(({ id, rule, text }) => (
        <CheckField key={id} {...tickOf(id, ticked, onChange)}>
          {text} {rule.startsWith('GH-') && <code className="muted">{rule}</code>}
        </CheckField>
      ))}
    </fieldset>
  ));
}

const idOf = ({ signer, fingerprint }: OwnKey): string => `${fingerprint} ${signer}`;

/** The keys that may sign this, and the one that is chosen. */
function useKeys({ review, operator }: SignPanelProps): {
  keys: OwnKey[];
  key?: OwnKey;
  error: unknown;
  choose(id: string): void;
  /** There was no key at first, so the user has just made or added this one. */
  wasMissing: boolean;
} {
  const { data, error } = useEngine('listKeys', {}, { always: true });
  const [chosen, choose] = useState<string>();
  const keys =
    data?.keys.filter(
      ({ signer, isRevoked }) => !isRevoked && signer === (review.operator ?? signer),
    ) ?? [];
  const key =
    keys.find((each) => idOf(each) === chosen) ??
    keys.findLast(({ signer }) => signer === operator) ??
    keys[0];
  const [wasMissing, setWasMissing] = useState(false);
  if (data && !key && !wasMissing) setWasMissing(true);
  return { keys, key, error, choose, wasMissing };
}

function nounOf({ subject, amendment }: SigningReview): string {
  if (amendment) return `amendment ${amendment.number}`;
  return subject === 'manifest' ? 'the manifest' : 'the creation record';
}

function SignFoot(props: SignPanelProps & { acknowledged: string[] }): ReactElement {
  const { recordKey, review, operator, passphrase, onPassphrase, onSigned } = props;
  const { startsOver, acknowledged } = props;
  const { keys, key, error, choose, wasMissing } = useKeys(props);
  const { attempt, isBusy, refusal } = useAttempt();
  const isBlocked = review.checklist.some(({ obstacles }) => obstacles.length > 0);
  const left = review.toAcknowledge.length - acknowledged.length;
  const noun = nounOf(review);

  const sign = async ({ signer, fingerprint }: OwnKey): Promise<void> => {
    try {
      await call('signRecord', {
        record: recordKey,
        startsOver,
        signing: { signer, fingerprint, passphrase },
        acknowledged,
        seal: review.seal,
      });
      toast(`Signed ${noun} as ${signer}`);
      onSigned();
    } catch (failure) {
      // The panel starts afresh when the files have changed, and would take the message with it.
      if (toFailure(failure).code === 'stale') toastError(failure);
      throw failure;
    } finally {
      await refreshAll();
    }
  };
  const submit = (event: SubmitEvent): void => {
    event.preventDefault();
    if (key) attempt(() => sign(key));
  };
  return key ? (
    <form className="stack bottom-bar sign-foot" onSubmit={submit}>
      <div className="field-row">
        <ChoiceField
          label="Sign as"
          value={idOf(key)}
          options={keys.map((each) => [
            idOf(each),
            keys.length > 1 ? `${each.signer} · ${each.fingerprint.slice(7, 13)}` : each.signer,
          ])}
          onChange={choose}
        />
        {key.isProtected && (
          <TextField
            label="Passphrase"
            type="password"
            required
            // With the focus on the text, the letters of the passphrase would run commands.
            autoFocus={wasMissing}
            value={passphrase}
            onChange={onPassphrase}
          />
        )}
      </div>
      {!key.isProtected && (
        <Notice tone="warning">
          This key has no passphrase, so anybody who can read its file can sign as you.
        </Notice>
      )}
      <Refusal error={refusal ?? key.problem} />
      <Button type="submit" look="primary" icon={Signature} disabled={isBlocked || left > 0}>
        {isBusy ? 'Signing…' : `Sign ${noun}`}
      </Button>
      {(isBlocked || left > 0) && (
        <p className="muted">
          {isBlocked
            ? 'A check above does not hold, and blocks signing.'
            : `${left} still to tick.`}
        </p>
      )}
    </form>
  ) : (
    <div className="stack bottom-bar sign-foot">
      <p>
        {review.operator ? (
          <>
            Only its operator, <strong>{review.operator}</strong>, can sign, and you have no key for
            that name.
          </>
        ) : (
          'You have no signing key yet.'
        )}
      </p>
      <Refusal error={error} />
      <div className="row wrapping">
        <NewKeyButtons signer={review.operator ?? operator} />
      </div>
    </div>
  );
}

export function SignPanel(props: SignPanelProps): ReactElement {
  const { review, verification, onStartOver } = props;
  const [acknowledged, setAcknowledged] = useState<string[]>([]);
  // No amendment makes a chain trusted whose earlier key is lost.
  const hasUnknownKey = review.amendment && verification?.state === 'unknown-signer';
  const isCovered = review.amendment?.isNeeded === false;
  return (
    <div className="fill sign-panel">
      <ScrollArea label="Before signing">
        {verification && <Chain verification={verification} amendment={review.amendment} />}
        {(review.mayStartOver || hasUnknownKey) && (
          <div>
            <div>
              <Button small onClick={onStartOver}>
                Start over…
              </Button>
            </div>
          </div>
        )}
        <Checks review={review} />
        {!isCovered && (
          <Acknowledgements
            items={review.toAcknowledge}
            ticked={acknowledged}
            onChange={setAcknowledged}
          />
        )}
      </ScrollArea>
      {!isCovered && <SignFoot {...props} acknowledged={acknowledged} />}
    </div>
  );
}
