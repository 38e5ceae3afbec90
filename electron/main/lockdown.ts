// Electron grants by default what Winnow never needs: permissions, navigation, popups, the network.
import { app, session } from 'electron';
import { APP_URL, isAppUrl } from './protocol.ts';

export function lockDown(): void {
  const { defaultSession } = session;
  const isAllowed = (permission: string): boolean => permission === 'clipboard-sanitized-write';
  defaultSession.setPermissionRequestHandler((_contents, permission, decide) =>
    decide(isAllowed(permission)),
  );
  defaultSession.setPermissionCheckHandler((_contents, permission) => isAllowed(permission));
  defaultSession.webRequest.onBeforeRequest(({ url }, decide) =>
    decide({ cancel: !isAppUrl(url) }),
  );
  // Chromium would otherwise download dictionaries.
  defaultSession.setSpellCheckerEnabled(false);
  defaultSession.setSpellCheckerLanguages([]);

  app.on('web-contents-created', (_event, contents) => {
    contents.setWindowOpenHandler(() => ({ action: 'deny' }));
    contents.on('will-attach-webview', (event) => event.preventDefault());
    contents.on('will-navigate', (event) => {
      if (event.url !== APP_URL) event.preventDefault();
    });
  });
}
