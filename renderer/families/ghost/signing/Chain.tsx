// A counselor's signatures from the first on, and the amendment that signing would add.
import { CircleDashed, Link2 } from 'lucide-react';
import type { ReactElement } from 'react';
import type { Amendment } from '#shared/families/ghost/counselor.ts';
import { linkName, type NamedDecision, type Verification } from '#shared/signing.ts';
import { fileName } from '#shared/training.ts';
import { listOf } from '#shared/wording.ts';
import { formatTime } from '../../../ui/time.ts';
import { SignatureBadge } from '../counselor/badges.tsx';

interface DetailsProps {
  changed: string[];
  decisions: NamedDecision[];
}

function Details({ changed, decisions }: DetailsProps): ReactElement {
  return (
    <>
      {decisions.map(({ at, author, decision, reason }) => (
        <div key={at + decision}>
          <p>{decision}.</p>
          <p className="muted">
            {author}: {reason}
          </p>
        </div>
      ))}
      {changed.length > 0 && <p className="muted">Changed: {listOf(changed.map(fileName))}</p>}
    </>
  );
}

interface ChainProps {
  verification: Verification;
  amendment?: Amendment;
}

/** Only the whole has a state, since an earlier link says nothing of today's records. */
export function Chain({ verification, amendment }: ChainProps): ReactElement | null {
  const { state, chain = [], problems } = verification;
  if (state === 'unsigned') return null;
  return (
    <section aria-label="Chain of signatures">
      <div className="row wrapping">
        <h2>Chain of signatures</h2>
        <span className="push" />
        <SignatureBadge state={state} />
      </div>
      {problems.map((problem) => (
        <p key={problem} className="muted">
          {problem}
        </p>
      ))}
      <ol className="chain">
        {chain.map(({ number, signer, signedAt, fingerprint, changed, decisions }) => (
          <li key={number} className="icon-line">
            <Link2 className="muted" aria-hidden />
            <div>
              <strong>{linkName(number)}</strong>{' '}
              <span className="muted" title={fingerprint}>
                {signer}, {formatTime(signedAt)}
              </span>
              <Details changed={changed} decisions={decisions} />
            </div>
          </li>
        ))}
        {amendment?.isNeeded && (
          <li className="icon-line">
            <CircleDashed className="warning" aria-hidden />
            <div>
              <strong>{linkName(amendment.number)}</strong>{' '}
              <span className="warning">not signed yet</span>
              <Details
                changed={amendment.changes.map(({ path }) => path)}
                decisions={amendment.decisions}
              />
            </div>
          </li>
        )}
      </ol>
    </section>
  );
}
