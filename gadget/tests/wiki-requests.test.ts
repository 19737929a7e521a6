import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { ask, askSlowly } from '../src/patrol/wiki';

const page = { hidden: false };
const fetch = vi.fn();

beforeEach(() => {
  vi.useFakeTimers();
  page.hidden = false;
  fetch.mockReset().mockImplementation(async () => ({ ok: true, json: async () => ({}) }));
  vi.stubGlobal('fetch', fetch);
  vi.stubGlobal('document', page);
  vi.stubGlobal('mw', { storage: new Map(), util: { wikiScript: () => '/w/api.php' } });
});
afterEach(() => void vi.useRealTimers());

test('three busy tabs together use half of the 200 requests a minute', async () => {
  const tab = async () => {
    for (let request = 0; request < 200; request++) await askSlowly({});
  };
  void Promise.all([tab(), tab(), tab()]);
  await vi.advanceTimersByTimeAsync(60_000);
  expect(fetch.mock.calls.length).toBeGreaterThan(90);
  expect(fetch.mock.calls.length).toBeLessThanOrEqual(100);
});

test('a window of rows is asked about without a wait, but at under five a second', async () => {
  vi.advanceTimersByTime(600_000);
  const times: number[] = [];
  void (async () => {
    while (times.length < 30) times.push(await askSlowly({}).then(Date.now));
  })();
  await vi.advanceTimersByTimeAsync(7000);
  expect(times).toHaveLength(30);
  times.slice(1).forEach((time, index) => expect(time - Number(times[index])).toBeGreaterThan(200));
});

test('a hidden tab asks nothing until it is shown', async () => {
  page.hidden = true;
  void askSlowly({});
  await vi.advanceTimersByTimeAsync(600_000);
  expect(fetch).not.toHaveBeenCalled();
  page.hidden = false;
  await vi.advanceTimersByTimeAsync(2000);
  expect(fetch).toHaveBeenCalledOnce();
});

test.each([
  [new Response('Slow down', { status: 429, headers: { 'Retry-After': '7' } }), 'wiki', 7],
  [new Response('Slow down', { status: 429 }), 'wiki', 60],
  [new Response('<html>'), 'wiki', 0],
  [Response.json({ error: { code: 'missingcontent' } }), 'hidden', 0],
])('a failure is never taken for an answer (%#)', async (response, code, retryAfterS) => {
  fetch.mockResolvedValue(response);
  await expect(ask({})).rejects.toMatchObject({ code, retryAfterS });
});
