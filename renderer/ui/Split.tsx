import './split.css';
import { type CSSProperties, type ReactElement, type ReactNode, useEffect } from 'react';
import { Group, Panel, Separator, useDefaultLayout, usePanelRef } from 'react-resizable-panels';

interface SplitProps {
  label: string;
  /** The name under which its sizes are remembered, where that is not its label. */
  storedAs?: string;
  orientation?: 'horizontal' | 'vertical';
  /** The second pane's size at first, and the least that each may have, as CSS lengths. */
  secondSize: string;
  minSizes: [string, string];
  /** While given, the second pane has at least this percentage. It shrinks back afterwards. */
  widenedTo?: number;
  /** While given, the first pane has this percentage, whatever was dragged. 0 or 100 hides a pane. */
  firstShare?: number;
  children: [ReactNode, ReactNode];
}

function StoredSplit({
  label,
  storedAs = label,
  orientation = 'horizontal',
  secondSize,
  minSizes,
  widenedTo,
  firstShare,
  children,
}: SplitProps): ReactElement {
  const { defaultLayout, onLayoutChanged } = useDefaultLayout({
    id: storedAs,
    onlySaveAfterUserInteractions: true,
  });
  const second = usePanelRef();
  useEffect(() => {
    const panel = second.current;
    const before = widenedTo && panel?.getSize().asPercentage;
    if (!before || before >= widenedTo) return undefined;
    panel?.resize(`${widenedTo}%`);
    // The ref is empty when the panes themselves are going, so nothing is resized then.
    return () => second.current?.resize(`${before}%`);
  }, [second, widenedTo]);
  const id = storedAs.toLowerCase().replaceAll(' ', '-');
  const isFixed = firstShare !== undefined;
  // The style overrides the sizes without changing them, so they are as they were afterwards.
  const shares = isFixed ? ({ '--first-share': firstShare } as CSSProperties) : undefined;
  return (
    <Group
      className="split"
      style={shares}
      data-first-share={firstShare}
      disabled={isFixed}
      orientation={orientation}
      defaultLayout={defaultLayout}
      onLayoutChanged={onLayoutChanged}
    >
      <Panel id={`${id}-first`} minSize={minSizes[0]}>
        {children[0]}
      </Panel>
      <Separator className="splitter" aria-label={`Resize ${label.toLowerCase()}`} />
      <Panel id={`${id}-second`} minSize={minSizes[1]} defaultSize={secondSize} panelRef={second}>
        {children[1]}
      </Panel>
    </Group>
  );
}

/** Two resizable panes that remember their size. Under another name, they start from its sizes. */
export function Split(props: SplitProps): ReactElement {
  return <StoredSplit key={props.storedAs ?? props.label} {...props} />;
}
