import './commands.css';
import { BookOpen } from 'lucide-react';
import { type ReactElement, useState } from 'react';
import { termsOnScreen } from '../../features/terms/on-screen.ts';
import { Button } from '../../ui/Button.tsx';
import { Dialog } from '../../ui/Dialog.tsx';
import { Keys } from '../../ui/Keys.tsx';
import { Tabs } from '../../ui/Tabs.tsx';
import { type OwnKeys, ownKeysOnScreen } from './own-keys.ts';
import { commandLabel, runCommand, useAvailableCommands } from './registry.ts';
import { allCommands, type CommandInfo } from './table.ts';

const TITLES: Record<CommandInfo['menu'], string> = {
  Review: 'Judging',
  View: 'Moving and looking',
  Edit: 'Editing',
  File: 'Anywhere',
  Help: 'Anywhere',
};

/** Where two commands share a key, the first one that is offered is the one that it runs. */
function keysOnScreen(): OwnKeys[] {
  const { handlers } = useAvailableCommands.getState();
  const offered = allCommands().filter(({ id }) => handlers[id]);
  const working = offered.filter(
    (command) => command.keys && command === offered.find(({ keys }) => keys === command.keys),
  );
  const groups = [...new Set(Object.values(TITLES))].map((title) => ({
    title,
    keys: working
      .filter(({ menu }) => TITLES[menu] === title)
      .map(({ id, keys = '' }) => ({ keys, label: commandLabel(id).replace('…', '') })),
  }));
  return [...ownKeysOnScreen(), ...groups].filter(({ keys }) => keys.length > 0);
}

function KeyGroup({ title, keys: rows }: OwnKeys): ReactElement {
  return (
    <section>
      <h3 className="eyebrow">{title}</h3>
      <dl>
        {rows.map(({ label, keys }) => (
          <div key={label} className="row">
            <dt>{label}</dt>
            <dd>
              <Keys keys={keys} spoken />
            </dd>
          </div>
        ))}
      </dl>
    </section>
  );
}

export function KeyHelp({ onClose }: { onClose(): void }): ReactElement {
  const [groups] = useState(keysOnScreen);
  const [terms] = useState(termsOnScreen);
  const [tab, setTab] = useState('keys');
  const manual = (
    <Button small className="push" icon={BookOpen} onClick={() => runCommand('manual')}>
      Open the manual
    </Button>
  );
  return (
    <Dialog
      title="Keys and words of this screen"
      description="Single keys are silent while you type. Escape leaves a text field or the editor."
      wide
      onClose={onClose}
    >
      <Tabs
        label="Help"
        tabs={[
          { id: 'keys', label: 'Keys' },
          ...(terms.length > 0 ? [{ id: 'words', label: 'Words' }] : []),
        ]}
        current={tab}
        onChange={setTab}
        aside={manual}
      >
        {tab === 'keys' ? (
          <div className="key-help">
            {groups.map((group) => (
              <KeyGroup key={group.title} {...group} />
            ))}
          </div>
        ) : (
          <dl className="word-help">
            {terms.map(({ name, meaning }) => (
              <div key={name}>
                <dt>{name}</dt>
                <dd>{meaning}</dd>
              </div>
            ))}
          </dl>
        )}
      </Tabs>
    </Dialog>
  );
}
