// Runs a playbook on this machine, and prints each task's name, status and number of round trips as JSON.
//   node count-round-trips.mjs PLAYBOOK
import childProcess from 'node:child_process';
import { syncBuiltinESMExports } from 'node:module';

let trips = 0;
let isWaiting = false;

// A round trip starts with the first write after an answer.
const { spawn } = childProcess;
childProcess.spawn = (...args) => {
  const child = spawn(...args);
  const [write, push] = [child.stdin?.write, child.stdout?.push];
  if (!write || !push) return child;
  child.stdin.write = (...data) => {
    if (!isWaiting) trips++;
    isWaiting = true;
    return write.apply(child.stdin, data);
  };
  child.stdout.push = (...data) => {
    isWaiting = false;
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
  onEvent({ type, task, status }) {
    if (type !== 'host-result') return;
    counts.push([task.name || task.action, status, trips]);
    trips = 0;
  },
});
console.log(JSON.stringify(counts));
