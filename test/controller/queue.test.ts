import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { Lanes } from '../../engine/controller/lanes.js';
import { Queue, type Retry } from '../../engine/controller/queue.js';

beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());

test('slow jobs make way, and one tenant cannot take every lane', async () => {
  const lanes = new Lanes({ width: 1, patienceMs: 100, most: 4, mostPerTenant: 2 });
  const started: string[] = [];
  for (const tenant of ['wild', 'wild', 'wild', 'wild', 'tame']) {
    void lanes.run(tenant, () => new Promise(() => started.push(tenant)));
  }
  await vi.advanceTimersByTimeAsync(1000);
  expect(started).toEqual(['wild', 'wild', 'tame']);
});

test('failures back off, and a change is seen to at once', async () => {
  const reconcile = vi.fn(async (): Promise<Retry> => 'soon');
  const queue = new Queue(reconcile);
  queue.changed('shop/app');
  await vi.advanceTimersByTimeAsync(20_000);
  expect(reconcile).toHaveBeenCalledTimes(6);
  queue.changed('shop/app');
  await vi.advanceTimersByTimeAsync(0);
  expect(reconcile).toHaveBeenCalledTimes(7);
});

test('a fight over an object slows down', async () => {
  const reconcile = vi.fn(async (): Promise<Retry> => {
    setTimeout(() => queue.drifted('shop/app'), 10);
    return 'never';
  });
  const queue = new Queue(reconcile);
  queue.changed('shop/app');
  await vi.advanceTimersByTimeAsync(60_000);
  expect(reconcile.mock.calls.length).toBeGreaterThan(11);
  expect(reconcile.mock.calls.length).toBeLessThan(20);
});
