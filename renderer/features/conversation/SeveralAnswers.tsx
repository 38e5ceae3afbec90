import { Columns2 } from 'lucide-react';
import type { ReactElement, ReactNode } from 'react';

interface SeveralAnswersProps {
  answers: { name: string; drawn: ReactNode }[];
}

/** Sets the answers to one prompt side by side, each under the name of its column. */
export function SeveralAnswers({ answers }: SeveralAnswersProps): ReactElement {
  return (
    <div className="pair-sides several-answers">
      {answers.map(({ name, drawn }) => (
        <section key={name} aria-label={name}>
          <div className="row side-title">
            <Columns2 className="muted" aria-hidden />
            <h3 className="truncate">{name}</h3>
          </div>
          {drawn}
        </section>
      ))}
    </div>
  );
}
