import type { ReactElement } from 'react';
import { create } from 'zustand';
import { type HiddenTextInput, looksLikeTermList } from '#shared/evidence.ts';
import { shorten } from '#shared/wording.ts';
import { call, refreshAll } from '../../app/engine.ts';
import { useSession } from '../../app/session.ts';
import { ChoiceField, fieldsOf, TextField } from '../../ui/Field.tsx';
import { FormDialog } from '../../ui/FormDialog.tsx';
import { TextSource } from '../../ui/TextSource.tsx';
import { useAnswersInWorkspace } from './answer-kinds.ts';

const BLANK: HiddenTextInput = { name: '', flag: '', form: 'passage', text: '', knownTo: '' };

/** The input is kept outside the dialog, so that closing it by accident loses nothing. */
const useInput = create<HiddenTextInput>(() => BLANK);
const set = useInput.setState;
const MATCHES: [HiddenTextInput['form'], string][] = [
  ['passage', 'Any five words in a row'],
  ['terms', 'Each line whole, as a term'],
];

export function MarkHiddenDialog(): ReactElement {
  const flags = useSession(({ catalogue }) => catalogue.hiddenFlags);
  const { hasScenes } = useAnswersInWorkspace();
  const input = useInput();
  const field = fieldsOf(input, set);
  const flag = input.flag || (flags[0]?.id ?? '');
  const firstWords = shorten(input.text.trim().split(/[\r\n]/, 1)[0] ?? '', 40);
  const isList = input.text.trim() !== '' && looksLikeTermList(input.text);
  const submit = async (): Promise<void> => {
    await call('markHidden', { ...input, flag, name: input.name.trim() || firstWords });
    set(BLANK);
    void refreshAll();
  };
  return (
    <FormDialog
      wide
      title="Mark text as hidden"
      description="An answer that repeats it is pointed out, unless its prompt showed it."
      action="Mark as hidden"
      disabled={input.text.trim() === ''}
      holdsInput={false}
      onSubmit={submit}
    >
      <TextSource
        label="Text"
        placeholder="Prose, or one term on each line"
        text={input.text}
        onChange={(text, fileName) => set({ text, name: input.name || (fileName ?? '') })}
      />
      <div className="field-pairs">
        <ChoiceField
          label="Match"
          options={MATCHES}
          disabled={isList}
          value={isList ? 'terms' : input.form}
          onChange={field('form').onChange}
        />
        <TextField label="Name" maxLength={200} placeholder={firstWords} {...field('name')} />
        {hasScenes && (
          <>
            <ChoiceField
              label="List matches under"
              options={flags.map(({ id, label }) => [id, label])}
              value={flag}
              onChange={field('flag').onChange}
            />
            <TextField
              label="A responder that may know it"
              maxLength={200}
              placeholder="Nobody"
              {...field('knownTo')}
            />
          </>
        )}
      </div>
    </FormDialog>
  );
}
