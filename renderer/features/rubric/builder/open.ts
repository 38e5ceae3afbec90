// Opens the builder, from the palette, the queue or the review panel.
import { create } from 'zustand';
import type { RubricFile } from '#shared/rubrics/rubric.ts';
import { call, engineQuery, queryClient } from '../../../app/engine.ts';
import { openRecord, useNavigation } from '../../../app/navigation.ts';
import { sectionNamed } from '../../../app/sections.ts';
import { useSession } from '../../../app/session.ts';
import { toast, toastError } from '../../../app/toasts.ts';

export interface OpenedRubric {
  file: RubricFile;
  /** This is the rubric that is edited. A new one has none. */
  target?: { key: number; revision: number };
}

interface Builder {
  opened?: OpenedRubric;
  /** The user is asked which of these to edit. */
  choices?: { key: number; name: string }[];
}

export const useBuilder = create<Builder>(() => ({}));

export const closeBuilder = (): void => useBuilder.setState({}, true);

/** A new rubric begins by applying to the kind of the record or the list that is on screen. */
function kindOnScreen(): string | undefined {
  const { screen, section } = useNavigation.getState();
  const { catalogue } = useSession.getState();
  const { kind } =
    (screen.name === 'record' &&
      queryClient.getQueryData(engineQuery('getRecord', { key: screen.key }).queryKey)) ||
    sectionNamed(catalogue, section);
  return catalogue.kinds.find(({ name, vocabulary }) => name === kind && vocabulary)?.name;
}

export function newRubric(): void {
  const kind = kindOnScreen();
  const file: RubricFile = {
    winnow_rubric: 1,
    name: '',
    applies_to: kind && `kind:${kind}`,
    questions: [],
  };
  useBuilder.setState({ opened: { file } }, true);
}

/** The builder could not show all of a file that has an error, so the editor opens on that. */
export function editRubric(key: number): void {
  call('getRecord', { key }).then(({ text, revision, errors }) => {
    closeBuilder();
    if (errors > 0) openRecord(key, 'source');
    else useBuilder.setState({ opened: { file: JSON.parse(text), target: { key, revision } } });
  }, toastError);
}

export function chooseRubricToEdit(): void {
  call('listRubrics', {}).then(({ rubrics, faults }) => {
    const choices = [...rubrics, ...faults];
    const [only, another] = choices;
    if (another) useBuilder.setState({ choices }, true);
    else if (only) editRubric(only.key);
    else toast('There is no rubric yet.', { label: 'Make one', run: newRubric });
  }, toastError);
}
