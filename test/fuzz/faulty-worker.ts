// Stands in for worker.ts, to show that supervise.ts notices a hang and a crash.

const [first, end] = process.argv.slice(2).map(Number);
for (let seed = first; seed < end; seed++) {
  if (seed === 13) Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0);
  if (seed === 11) process.exit(7);
  await new Promise((sent) => process.send({ outcomes: ['ran'] }, sent));
}
process.disconnect();
