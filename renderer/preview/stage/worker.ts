import { createBirpc } from 'birpc';
import type { StageEvents } from '../protocol';
import { Stage } from './stage';

const stage: Stage = new Stage({
  progressed: (...news) => page.progressed(...news),
  drawn: (readout) => void page.drawn.asEvent(readout),
  failed: (message) => void page.failed.asEvent(message),
  contextLost: () => void page.contextLost.asEvent(),
});

const page = createBirpc<StageEvents, Stage>(stage, {
  post: (message) => postMessage(message),
  on: (listener) => addEventListener('message', (event) => void listener(event.data)),
  bind: 'functions',
  timeout: -1,
});
