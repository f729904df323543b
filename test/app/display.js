import { spawn } from 'node:child_process';
import { once } from 'node:events';

/** Starts Xvfb for the length of the run, on a Linux machine that has no display. */
export default async function provideDisplay() {
  if (process.platform !== 'linux' || process.env.DISPLAY || process.env.WAYLAND_DISPLAY) return undefined;
  const server = spawn('Xvfb', ['-displayfd', '1', '-screen', '0', '3200x2000x24', '-nolisten', 'tcp', '-noreset'], {
    stdio: ['ignore', 'pipe', 'ignore'],
  });
  await once(server, 'spawn').catch(() => {
    throw new Error('There is no display and no Xvfb. Install it (the xvfb package on Debian and Ubuntu).');
  });
  const [number] = await once(server.stdout, 'data');
  process.env.DISPLAY = `:${String(number).trim()}`;
  return () => server.kill();
}
