// The answers that a question's control does not show: other people's, judges', and outdated ones.
import { Bot, Gavel, History, User } from 'lucide-react';
import type { ReactElement } from 'react';
import { describeAnswer, type ShownAnswer } from '#shared/rubrics/answers.ts';
import { shorten } from '#shared/wording.ts';

const ICONS = { person: User, ruling: Gavel, judge: Bot };
const SHOWN_LENGTH = 400;

function GivenAnswer({ answer }: { answer: ShownAnswer }): ReactElement {
  const { role, name, outdated } = answer;
  const Icon = outdated ? History : ICONS[role];
  const said = describeAnswer(answer);
  return (
    <li className="icon-line muted">
      <Icon className={outdated ? 'warning' : undefined} aria-hidden />
      <span title={said.length > SHOWN_LENGTH ? said : undefined}>
        <bdi>{name}</bdi>
        {role !== 'person' && ` (${role})`}:{' '}
        <bdi className="said">{shorten(said, SHOWN_LENGTH)}</bdi>
        {outdated && <span className="warning outdated">Outdated. {outdated}</span>}
      </span>
    </li>
  );
}

export function GivenAnswers({ answers }: { answers: ShownAnswer[] }): ReactElement | null {
  if (answers.length === 0) return null;
  return (
    <ul className="given-answers">
      {answers.map((answer, index) => (
        <GivenAnswer key={`${index} ${answer.name}`} answer={answer} />
      ))}
    </ul>
  );
}
