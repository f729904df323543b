// Loaded before each measured command, ours and the peers', to report its peak resident memory in kB.
const { readFileSync, writeSync } = require('node:fs');

function peak() {
  if (process.platform !== 'linux') return process.resourceUsage().maxRSS;
  // On Linux, maxRSS starts at the size of the parent, which is large once it has made the inputs.
  return /VmHWM:\s*(\d+)/.exec(readFileSync('/proc/self/status', 'utf8'))[1];
}

if (require('node:worker_threads').isMainThread) process.on('exit', () => writeSync(3, String(peak())));
