// Runs a playbook on this machine, and prints each task's name, status and number of round trips as JSON.
//   node count-round-trips.mjs PLAYBOOK
import childProcess from 'node:child_process';
import { syncBuiltinESMExports } from 'node:module';

let trips = 0;
let isWaiting = false;
let awaitedMarker = '';

// A round trip starts with the first write after the last one's first answer. What is written while the answers of
// an earlier trip still come in would share a trip on a slow link.
const { spawn } = childProcess;
childProcess.spawn = (...args) => {
  const child = spawn(...args);
  const [write, push] = [child.stdin?.write, child.stdout?.push];
  if (!write || !push) return child;
  child.stdin.write = (...data) => {
    if (!isWaiting) {
      trips++;
      awaitedMarker = /%[\da-f-]{36}/.exec(data[0])?.[0] ?? '';
    }
    isWaiting = true;
    return write.apply(child.stdin, data);
  };
  child.stdout.push = (...data) => {
    if (data[0]?.includes(awaitedMarker) ?? true) isWaiting = false;
    return push.apply(child.stdout, data);
  };
  return child;
};
syncBuiltinESMExports();

const { run } = await import('../../dist/index.mjs');
const counts = [];
await run({
  playbooks: [process.argv[2]],
  inventory: ['here,'],
  connection: { connection: 'local' },
  onEvent({ type, task, status, result }) {
    if (type !== 'host-result') return;
    if (status === 'failed') {
      console.error(`${task.action} failed: ${result.get('msg')}`);
      process.exitCode = 1;
    }
    counts.push([task.name || task.action, status, trips]);
    trips = 0;
  },
});
console.log(JSON.stringify(counts));
