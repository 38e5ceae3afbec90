// A ranking is given best first. The one answer that is left over takes the last place.
import { type ReactElement, useState } from 'react';
import type { Ranking } from '#shared/rubrics/question-types/ranking.ts';
import { humanise } from '#shared/wording.ts';
import type { ControlProps } from './answers.ts';
import { type Option, QuestionFrame } from './QuestionFrame.tsx';

const ORDINALS: Record<string, string> = { one: 'st', two: 'nd', few: 'rd' };
const ordinalRules = new Intl.PluralRules('en', { type: 'ordinal' });

function PlaceSign({ ranking, name }: { ranking: Ranking; name: string }): ReactElement | null {
  const place = ranking.findIndex((names) => names.includes(name)) + 1;
  if (place === 0) return null;
  return <strong>{`${place}${ORDINALS[ordinalRules.select(place)] ?? 'th'}`}</strong>;
}

interface Begun {
  places: Ranking;
  /** The next answer shares the place of the last. */
  isTying?: boolean;
}

export function OrderQuestion(props: ControlProps): ReactElement {
  const { question, answers } = props;
  const { answerNames: names } = answers;
  const [begun, setBegun] = useState<Begun>();
  const { places = [], isTying = false } = begun ?? {};
  const shown = begun?.places ?? (answers.answerTo(question.id) as Ranking | undefined) ?? [];
  const leftBy = (ranking: Ranking): string[] =>
    names.filter((name) => !ranking.flat().includes(name));

  const finish = (ranking: Ranking): boolean => {
    setBegun(undefined);
    answers.give(question.id, [...ranking, leftBy(ranking)]);
    return true;
  };
  const place = (name: string): boolean => {
    if (places.flat().includes(name)) return false;
    const ranking = isTying
      ? [...places.slice(0, -1), [...(places.at(-1) ?? []), name]]
      : [...places, [name]];
    if (leftBy(ranking).length === 1) return finish(ranking);
    setBegun({ places: ranking });
    return false;
  };
  const tie = (): boolean => {
    if (begun) setBegun({ places, isTying: !isTying });
    return false;
  };

  const isPair = names.join() === 'chosen,rejected';
  const hasTwo = names.length === 2;
  const options: Option[] = [
    ...names.map((name, index) => ({
      label: isPair ? humanise(name) : name,
      digit: index < 9 ? String(index + 1) : undefined,
      isPicked: (begun ? shown.flat() : shown[0])?.includes(name) ?? false,
      after: <PlaceSign ranking={shown} name={name} />,
      pick: () => place(name),
    })),
    {
      label: begun ? 'The rest are equal' : 'Equal',
      digit: '0',
      isPicked: !begun && shown.length === 1,
      pick: () => finish(places),
    },
    ...(begun ? [{ label: 'Tie with the next', digit: '=', isPicked: isTying, pick: tie }] : []),
  ];
  const onKey = (chord: string): boolean => {
    if (chord === '=') tie();
    else if (chord === 'Backspace' && begun) setBegun(undefined);
    else return false;
    return true;
  };
  return (
    <QuestionFrame
      {...props}
      options={options}
      hint={hasTwo ? 'Pick the better one.' : 'Pick the best first. The last needs no picking.'}
      onKey={onKey}
      onLeave={() => setBegun(undefined)}
    />
  );
}
