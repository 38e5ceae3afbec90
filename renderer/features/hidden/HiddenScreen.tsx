import { CheckField } from '../../ui/Field.tsx';
import './hidden.css';
import { ChevronRight, Plus, Trash2 } from 'lucide-react';
import type { ReactElement } from 'react';
import type { MarkedHidden } from '#shared/evidence.ts';
import { shorten } from '#shared/wording.ts';
import { useCommands } from '../../app/commands/registry.ts';
import { call, callAndRefresh, refreshAll, useEngine } from '../../app/engine.ts';
import { goBack } from '../../app/navigation.ts';
import { useSession } from '../../app/session.ts';
import { DialogButton } from '../../app/shell/DialogButton.tsx';
import { FamilySlot } from '../../app/shell/FamilySlot.tsx';
import { toast, toastError } from '../../app/toasts.ts';
import { Button } from '../../ui/Button.tsx';
import { List } from '../../ui/List.tsx';
import { MarkedText } from '../../ui/MarkedText.tsx';
import { Page } from '../../ui/Page.tsx';
import { ScrollArea } from '../../ui/ScrollArea.tsx';
import { Pending } from '../../ui/States.tsx';
import { useAnswersInWorkspace } from './answer-kinds.ts';
import { LocalModel } from './LocalModel.tsx';
import { MarkHiddenDialog } from './MarkHiddenDialog.tsx';

async function remove(id: number): Promise<void> {
  const { name, flag, form, text, knownTo } = await call('unmarkHidden', { id });
  const putBack = (): void =>
    void callAndRefresh('markHidden', { name, flag, form, text, knownTo }).catch(toastError);
  toast(`Removed "${shorten(name, 40)}"`, { label: 'Put back', run: putBack });
  await refreshAll();
}

function Entry({ marked, isShown }: { marked: MarkedHidden; isShown: boolean }): ReactElement {
  const { id, name, flag, form, text, knownTo, author } = marked;
  const label = useSession(
    ({ catalogue }) => catalogue.hiddenFlags.find((each) => each.id === flag)?.label,
  );
  const facts = [
    form === 'terms' ? 'List of terms' : 'Passage',
    label,
    knownTo && `known to ${knownTo}`,
    `marked by ${author}`,
  ];
  return (
    <li className="hidden-entry">
      <details open={isShown}>
        <summary className="list-row">
          <ChevronRight className="muted" aria-hidden />
          <span className="list-main">
            <strong className="truncate">{name}</strong>
            <span className="muted">{facts.filter(Boolean).join(' · ')}</span>
          </span>
        </summary>
        <ScrollArea label={`Text of ${name}`}>
          <MarkedText text={text} />
        </ScrollArea>
      </details>
      <Button
        icon={Trash2}
        look="quiet"
        label={`Remove ${name}`}
        onClick={() => remove(id).catch(toastError)}
      />
    </li>
  );
}

function SystemPrompts(): ReactElement {
  const { data: isOn = false } = useEngine('hidesSystemPrompts', {});
  const change = (wanted: boolean): void =>
    void callAndRefresh('hideSystemPrompts', { isOn: wanted }).catch(toastError);
  return (
    <section>
      <h2>System prompts</h2>
      <p className="muted">To hide just one, mark it beside its conversation.</p>
      <div className="card list-row">
        <CheckField checked={isOn} onChange={change}>
          Count each record's own system prompt as hidden text
        </CheckField>
      </div>
    </section>
  );
}

export function HiddenScreen({ shown }: { shown?: number }): ReactElement {
  const { data: all, error } = useEngine('listHiddenTexts', {});
  const { hasScenes, hasConversations } = useAnswersInWorkspace();
  useCommands({ back: goBack });
  return (
    <>
      <header className="screen-header">
        <h1>Hidden text</h1>
        <DialogButton className="push" look="primary" icon={Plus} dialog={<MarkHiddenDialog />}>
          Mark text as hidden…
        </DialogButton>
      </header>
      <Page label="Hidden text">
        <section>
          <h2>Marked by you</h2>
          <p className="muted">
            Winnow points out any answer in this workspace that repeats one of these.
            {hasScenes && " A scene's own secrets need no marking."}
          </p>
          {all ? (
            <List
              items={all}
              empty="Nothing yet. Add what no answer may give away, such as internal notes, code names or a plot outline."
            >
              {(marked) => <Entry key={marked.id} marked={marked} isShown={marked.id === shown} />}
            </List>
          ) : (
            <Pending error={error} />
          )}
        </section>
        {hasConversations && <SystemPrompts />}
        <LocalModel />
        {hasScenes && <FamilySlot name="HiddenTextSection" />}
      </Page>
    </>
  );
}
