import './markdown.ts';
import { type ReactElement, useEffect, useRef } from 'react';
import { createModel, EDITOR_OPTIONS, MARKDOWN, monaco, retireModel } from './monaco.ts';

interface Side {
  label: string;
  text: string;
}

interface DiffViewProps {
  before: Side;
  after: Side;
  isMarkdown?: boolean;
  /** In a narrow pane, the two texts then share one column. */
  mayShareColumn?: boolean;
}

/** Two texts side by side, with what they share folded away. */
export default function DiffView(props: DiffViewProps): ReactElement {
  const { before, after, isMarkdown, mayShareColumn = false } = props;
  const host = useRef<HTMLDivElement>(null);
  const { label: beforeLabel, text: beforeText } = before;
  const { label: afterLabel, text: afterText } = after;
  const isOne = beforeLabel === afterLabel && beforeText === afterText;

  useEffect(() => {
    if (!host.current) return undefined;
    const editor = monaco.editor.createDiffEditor(host.current, {
      ...EDITOR_OPTIONS,
      readOnly: true,
      renderSideBySide: !isOne,
      compactMode: isOne,
      ignoreTrimWhitespace: false,
      hideUnchangedRegions: {
        enabled: beforeText !== afterText,
        contextLineCount: 1,
        minimumLineCount: 2,
      },
      useInlineViewWhenSpaceIsLimited: mayShareColumn,
      renderSideBySideInlineBreakpoint: 560,
      enableSplitViewResizing: false,
      renderOverviewRuler: false,
      renderGutterMenu: false,
      renderMarginRevertIcon: false,
    });
    const kind = isMarkdown ? MARKDOWN : undefined;
    const original = createModel(beforeText, kind);
    const modified = createModel(afterText, kind);
    editor.setModel({ original, modified });
    editor.getOriginalEditor().updateOptions({ ariaLabel: beforeLabel });
    editor.getModifiedEditor().updateOptions({ ariaLabel: afterLabel });
    return () => {
      editor.setModel(null);
      editor.dispose();
      retireModel(original);
      retireModel(modified);
    };
  }, [beforeLabel, beforeText, afterLabel, afterText, isMarkdown, isOne, mayShareColumn]);

  return (
    <div className="fill">
      <div className="top-bar diff-labels">
        <span className="truncate">{beforeLabel}</span>
        {!isOne && <span className="truncate">{afterLabel}</span>}
      </div>
      <div ref={host} className="editor-host" />
    </div>
  );
}
