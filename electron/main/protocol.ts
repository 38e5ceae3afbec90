// The page is served from a scheme of its own, because a file:// page can read any file.
import { readFile } from 'node:fs/promises';
import { extname, join } from 'node:path';
import { protocol } from 'electron';
import { isInside } from '#engine/files/paths.ts';

const SCHEME = 'winnow';
export const APP_URL = `${SCHEME}://app/`;

const RENDERER_FOLDER = join(import.meta.dirname, '../renderer');

const POLICY = [
  "default-src 'none'",
  "script-src 'self'",
  "worker-src 'self'",
  // Monaco writes its theme into style elements, and draws squiggles from data: images.
  "style-src 'self' 'unsafe-inline'",
  "img-src 'self' data:",
  "font-src 'self'",
  "base-uri 'none'",
  "form-action 'none'",
  "frame-ancestors 'none'",
].join('; ');

const CONTENT_TYPES: Record<string, string> = {
  '.html': 'text/html; charset=utf-8',
  '.js': 'text/javascript',
  '.css': 'text/css',
  '.png': 'image/png',
  '.svg': 'image/svg+xml',
  '.woff2': 'font/woff2',
  '.ttf': 'font/ttf',
};

export function isAppUrl(url: string): boolean {
  return url.startsWith(APP_URL);
}

/** Must run before the application is ready. */
export function registerScheme(): void {
  protocol.registerSchemesAsPrivileged([
    { scheme: SCHEME, privileges: { standard: true, secure: true, codeCache: true } },
  ]);
}

async function respond({ url }: Request): Promise<Response> {
  const path = join(RENDERER_FOLDER, new URL(url).pathname.replace(/^\/$/, 'index.html'));
  const type = CONTENT_TYPES[extname(path)];
  const isServed = type && isAppUrl(url) && isInside(RENDERER_FOLDER, path);
  const body = isServed && (await readFile(path).catch(() => undefined));
  if (!body) return new Response(null, { status: 404 });
  return new Response(body, {
    headers: {
      'Content-Type': type,
      'Content-Security-Policy': POLICY,
      'X-Content-Type-Options': 'nosniff',
    },
  });
}

export function serveRenderer(): void {
  protocol.handle(SCHEME, respond);
}
