import { createBirpc, type BirpcReturn } from 'birpc';
import type { HostApi } from '../../main/host/api';

export type Host = BirpcReturn<HostApi>;

/** Works in the page and in its workers. Requests have no deadline, and reject when the host goes away. */
export function hostOver(port: MessagePort): Host {
  const host = createBirpc<HostApi>(
    {},
    {
      post: (message) => {
        port.postMessage(message);
      },
      on: (listener) => {
        port.onmessage = (event) => void listener(event.data);
      },
      off: () => {
        port.close();
      },
      timeout: -1,
    },
  );
  port.addEventListener('close', () => {
    host.$close(new Error('The process that reads this file has stopped.'));
  });
  return host;
}
