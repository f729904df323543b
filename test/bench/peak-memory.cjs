// Loaded before each measured command, ours and the peers', to report its peak resident memory in kB.
if (require('node:worker_threads').isMainThread) {
  process.on('exit', () => require('node:fs').writeSync(3, String(process.resourceUsage().maxRSS)));
}
