import '@fontsource-variable/inter';
import '@fontsource-variable/jetbrains-mono';
import './ui/tokens.css';
import './ui/base.css';
import './ui/page.css';
import { QueryClientProvider } from '@tanstack/react-query';
import { createRoot } from 'react-dom/client';
import { listenForCommands } from './app/commands/listen.ts';
import { listenForChanges, queryClient } from './app/engine.ts';
import { registerFamilies } from './app/family.ts';
import { listenForOtherPrograms, listenForProgress } from './app/jobs.ts';
import { loadSession } from './app/session.ts';
import { App } from './app/shell/App.tsx';
import { COMMON_SCREENS } from './app/shell/screens.tsx';
import { startPendingImports } from './app/workspace-actions.ts';
import { FAMILIES } from './families/index.ts';

registerFamilies([{ screens: COMMON_SCREENS }, ...FAMILIES]);
listenForChanges();
listenForProgress();
listenForOtherPrograms();
listenForCommands();
startPendingImports();
void loadSession();

const root = document.getElementById('root');
if (!root) throw new Error('The page has no root element.');
createRoot(root).render(
  <QueryClientProvider client={queryClient}>
    <App />
  </QueryClientProvider>,
);
