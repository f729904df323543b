/** Serves the built pages, and holds them to a policy under which nothing can leave the machine. */
import { readFile } from 'node:fs/promises';
import { extname, join } from 'node:path';
import { app, protocol, session, type WebPreferences } from 'electron';

const SCHEME = 'glbscope';
const ORIGIN = `${SCHEME}://app/`;
const ROOT = join(__dirname, '../renderer');

// Monaco and Svelte set styles inline. Workers get the same policy, as it is sent with every file.
const CONTENT_SECURITY_POLICY = [
  "default-src 'none'",
  "script-src 'self' 'wasm-unsafe-eval'",
  "style-src 'self' 'unsafe-inline'",
  "img-src 'self' blob: data:",
  "font-src 'self' data:",
  "connect-src 'self' blob: data:",
  "worker-src 'self'",
  "base-uri 'none'",
  "form-action 'none'",
  "frame-ancestors 'none'",
].join('; ');

const MEDIA_TYPES: Record<string, string> = {
  '.html': 'text/html',
  '.js': 'text/javascript',
  '.css': 'text/css',
  '.svg': 'image/svg+xml',
  '.wasm': 'application/wasm',
};

export const WEB_PREFERENCES: WebPreferences = {
  preload: join(__dirname, '../preload/preload.cjs'),
  sandbox: true,
  contextIsolation: true,
  nodeIntegration: false,
  // It would download dictionaries.
  spellcheck: false,
};

export function pageUrl(name: string): string {
  return ORIGIN + name;
}

export function isOwnUrl(url: string): boolean {
  return url.startsWith(ORIGIN);
}

async function respond({ url }: Request): Promise<Response> {
  // The URL parser has resolved every dot segment, and escapes stay as they are, so this cannot leave the root.
  const { pathname } = new URL(url);
  const body = await readFile(join(ROOT, pathname)).catch(() => null);
  return new Response(body, {
    status: body ? 200 : 404,
    headers: {
      'Content-Type': MEDIA_TYPES[extname(pathname)] ?? 'application/octet-stream',
      'Content-Security-Policy': CONTENT_SECURITY_POLICY,
    },
  });
}

/** Call before Electron is ready. Resolves once a window may load `pageUrl`. */
export async function preparePages(): Promise<void> {
  protocol.registerSchemesAsPrivileged([
    { scheme: SCHEME, privileges: { standard: true, secure: true, supportFetchAPI: true, codeCache: true } },
  ]);
  // Lets WebGL fall back to software. The risk that the name warns of is from foreign shaders, and all ours are our own.
  app.commandLine.appendSwitch('enable-unsafe-swiftshader');
  // In software, one frame of a large model can take longer than the watchdog allows.
  app.commandLine.appendSwitch('disable-gpu-watchdog');
  app.commandLine.appendSwitch('no-proxy-server');
  app.disableDomainBlockingFor3DAPIs();
  app.on('web-contents-created', (_event, contents) => {
    contents.setWindowOpenHandler(() => ({ action: 'deny' }));
    contents.on('will-frame-navigate', (event) => event.preventDefault());
    contents.on('will-attach-webview', (event) => event.preventDefault());
  });

  await app.whenReady();
  const { defaultSession } = session;
  protocol.handle(SCHEME, respond);
  defaultSession.setPermissionRequestHandler((_contents, _permission, answer) => answer(false));
  defaultSession.setPermissionCheckHandler(() => false);
  defaultSession.on('will-download', (event) => event.preventDefault());
  defaultSession.webRequest.onBeforeRequest(
    { urls: ['*://*/*', 'ws://*/*', 'wss://*/*', 'file:///*'] },
    (_details, answer) => answer({ cancel: true }),
  );
}
