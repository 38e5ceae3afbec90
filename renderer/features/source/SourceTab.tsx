import { type ReactElement, useEffect, useRef } from 'react';
import type { Finding } from '#shared/findings.ts';
import { nodeAt, rangeInString, treeOf } from '#shared/json/tree.ts';
import type { EditorSource, RecordDetail } from '#shared/records.ts';
import type { Intervention } from '#shared/review.ts';
import type { TextRange } from '#shared/text.ts';
import { type OwnKeys, useOwnKeys } from '../../app/commands/own-keys.ts';
import { useCommands } from '../../app/commands/registry.ts';
import { call, useEngine } from '../../app/engine.ts';
import type { Opening } from '../../app/navigation.ts';
import { useKind, useSession } from '../../app/session.ts';
import { DialogButton } from '../../app/shell/DialogButton.tsx';
import { Button } from '../../ui/Button.tsx';
import { CheckedEditor } from '../../ui/editor/CheckedEditor.tsx';
import type { CodeEditorHandle } from '../../ui/editor/CodeEditor.tsx';
import { registerSchemas } from '../../ui/editor/monaco.ts';
import { useChecked } from '../../ui/editor/use-checked.ts';
import { InterventionDialog } from '../../ui/InterventionDialog.tsx';
import { Notice, Refusal } from '../../ui/Notice.tsx';
import { Pending } from '../../ui/States.tsx';
import { type SourceDraft, useSourceDraft } from './use-source-draft.ts';

interface SourceTabProps {
  record: RecordDetail;
  opening?: Opening;
}

interface ToolbarProps {
  record: RecordDetail;
  source: EditorSource;
  draft: SourceDraft;
}

function Toolbar({ record, source, draft }: ToolbarProps): ReactElement {
  const choices = useKind(source.kind)?.vocabulary?.interventions ?? [];
  const declare = (addIntervention: Intervention): Promise<boolean> =>
    draft.transform((text) => call('reviewSource', { text, change: { addIntervention } }));
  useCommands({ save: draft.save });
  return (
    <div className="pane-header">
      <code className="muted truncate">
        {record.path}
        {record.origin.line > 1 && `:${record.origin.line}`}
      </code>
      {source.isExpanded && (
        <span className="muted truncate">One line in its file, and saved as one.</span>
      )}
      <span className="push" />
      {choices.length > 0 && (
        <DialogButton
          small
          command="intervention"
          dialog={<InterventionDialog choices={choices} onDeclare={declare} />}
        >
          Declare an intervention…
        </DialogButton>
      )}
      <Button small disabled={!draft.isDirty} onClick={draft.discard}>
        Discard
      </Button>
      <Button small look="primary" keys="Mod+S" disabled={!draft.isDirty} onClick={draft.save}>
        Save
      </Button>
    </div>
  );
}

/** Finds what to select: the named part of a string, or else a finding there, or else the whole value. */
function rangeToOpen(
  { pointer, range }: NonNullable<Opening>,
  { text, findings }: { text: string; findings: Finding[] },
): TextRange | undefined {
  const root = pointer === undefined ? undefined : treeOf(text);
  const node = root && nodeAt(root, pointer ?? '');
  if (range && node?.type === 'string') return rangeInString(text, node, range);
  const finding = findings.find((each) => each.pointer === pointer);
  return (
    finding?.range ??
    (node && { start: node.offset, end: node.offset + (node.children ? 1 : node.length) })
  );
}

function SourceEditor({
  record,
  source,
  opening,
}: SourceTabProps & { source: EditorSource }): ReactElement {
  const { key } = record;
  const editor = useRef<CodeEditorHandle>(null);
  const draft = useSourceDraft(key, source, (text) => editor.current?.setText(text));
  const { checked, error } = useChecked(['checkSource', key], draft.text, (text) =>
    call('checkSource', { key, text }),
  );
  const isMarkdown = useKind(source.kind)?.syntax === 'markdown';

  const handled = useRef<typeof opening>(undefined);
  useEffect(() => {
    if (!checked || handled.current === opening) return;
    handled.current = opening;
    const range = opening && rangeToOpen(opening, checked);
    if (range) editor.current?.reveal(range, { focus: false });
  }, [checked, opening]);
  useEffect(() => {
    // A passage is opened to be read. With the focus, the next key would type over it.
    if (opening && !opening.range) editor.current?.focus();
  }, [opening]);

  return (
    <>
      <Toolbar record={record} source={source} draft={draft} />
      {draft.isBehind && (
        <Notice
          banner
          tone="warning"
          action={{ label: 'Carry my edits over', onClick: draft.rebase }}
        >
          The record has changed since you began these edits.
        </Notice>
      )}
      <Refusal banner error={draft.refusal} />
      <CheckedEditor
        editor={editor}
        label={`Source of ${record.id}`}
        text={draft.text}
        kind={source.kind}
        assistant={
          isMarkdown ? (text, offset) => call('assistSource', { key, text, offset }) : undefined
        }
        hasPreview={isMarkdown}
        checked={checked}
        error={error}
        onChange={draft.onChange}
      />
    </>
  );
}

const KEYS: OwnKeys = {
  title: 'In the editor',
  keys: [
    { keys: 'Mod+F', label: 'Find' },
    { keys: 'Mod+Space', label: 'Complete from the schema' },
    { keys: 'Mod+.', label: 'Offer quick fixes' },
    { keys: 'Escape', label: 'Leave the editor' },
  ],
};

export default function SourceTab(props: SourceTabProps): ReactElement {
  registerSchemas(useSession((session) => session.catalogue.kinds));
  useOwnKeys(KEYS);
  // The source is never taken from the cache, which does not hear of each keystroke in a draft.
  const query = useEngine('readSource', { key: props.record.key }, { always: true });
  if (!query.data) return <Pending error={query.error} />;
  return <SourceEditor {...props} source={query.data} />;
}
