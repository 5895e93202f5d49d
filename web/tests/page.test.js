// The page in Chromium. No test depends on how fast a method is, except that all-pairs cannot test
// five billion pairs in 100 ms.

import assert from 'node:assert/strict';
import {readFile} from 'node:fs/promises';
import {test} from 'node:test';

import {browse} from './browser.js';

/** @import {BrowserContextOptions, Page} from 'playwright-core' */

const {browser, origin} = await browse(process.env.GRAZE_SITE ?? 'build-web/site');

/**
 * Uses the page, which must raise no error and ask for nothing from elsewhere.
 * @param {BrowserContextOptions} options
 * @param {(page: Page) => Promise<void>} use
 */
async function visit(options, use) {
  const page = await browser.newPage(options);
  page.setDefaultTimeout(120_000);
  /** @type {string[]} */
  const problems = [];
  page.on('pageerror', (error) => problems.push(error.message));
  page.on('console', (message) => message.type() === 'error' && problems.push(message.text()));
  page.on('request', (request) => request.url().startsWith(origin) || problems.push(request.url()));
  try {
    await page.goto(`${origin}/index.html`);
    await use(page);
    assert.deepEqual(problems, []);
  } finally {
    await page.close();
  }
}

/** @type {(page: Page, method: string, text: RegExp) => Promise<void>} */
const waitForPanel = (page, method, text) =>
  page.locator(`.arena.${method}`, {hasText: text}).waitFor();

/**
 * Waits until the mean place of what graze has drawn is on one side of the room.
 * @param {Page} page
 * @param {1 | -1} side Right or left.
 */
function waitForHorde(page, side) {
  const isThere = (/** @type {number} */ sign) => {
    const canvas = /** @type {HTMLCanvasElement} */ (document.querySelector('.graze canvas'));
    const pixels = canvas.getContext('2d')?.getImageData(0, 0, canvas.width, canvas.height).data;
    let ink = 0;
    let moment = 0;
    for (let i = 0; pixels && i < pixels.length / 4; ++i) {
      ink += pixels[4 * i + 3];
      moment += pixels[4 * i + 3] * ((i % canvas.width) / canvas.width - 0.5);
    }
    return (sign * moment) / ink > 0.05;
  };
  return page.waitForFunction(isThere, side, {polling: 200});
}

test('by keyboard alone, each method is timed, led, stopped and saved', () =>
  visit({viewport: {width: 700, height: 700}, reducedMotion: 'reduce'}, async (page) => {
    const press = async (/** @type {string[]} */ ...keys) => {
      for (const key of keys) await page.keyboard.press(key);
    };
    await waitForPanel(page, 'graze', /Paused/);
    await press('Tab', 'Tab', 'Tab', 'Home', 'Tab', 'Tab', 'Enter');
    assert.equal(await page.textContent('#count-text'), '100 bodies make 4,950 pairs');
    for (const method of ['all-pairs', 'rapier', 'graze']) {
      await waitForPanel(page, method, /\d ms.*of the budget/s);
      assert.equal(await page.locator(`#chart .${method} .mark:has(title)`).count(), 1);
    }
    assert.deepEqual(await page.locator('.budget text').allTextContents(), ['budget', '16.7 ms']);
    await press('Tab', ...Array(10).fill('ArrowRight'));
    await waitForHorde(page, 1);

    await press('Shift+Tab', 'Shift+Tab', 'Shift+Tab', 'End');
    await waitForPanel(page, 'all-pairs', /Stopped.*Too slow/s);
    await press('Home');
    await waitForPanel(page, 'all-pairs', /of the budget/);

    const download = page.waitForEvent('download');
    await press('Tab', 'Tab', 'Tab', 'Tab', 'Enter');
    const csv = await readFile(await (await download).path(), 'utf8');
    assert.match(csv, /^scene,method,count,status,time_ms,deepest_overlap\n/);
    assert.equal(csv.match(/^horde,[a-z-]+,100,measured,\d+\.\d+,0\.\d+$/gm)?.length, 3);
    assert.match(csv, /^horde,all-pairs,100000,timed-out,,$/m);
  }));

test('on a phone it fits, the horde follows a touch, and the counts are tried in turn', () =>
  visit({viewport: {width: 320, height: 700}, hasTouch: true}, async (page) => {
    await page.locator('#count').fill('0');
    await page.tap('.rapier .room', {position: {x: 3, y: 45}});
    await waitForHorde(page, -1);
    await page.selectOption('#scene', 'pile');
    await page.tap('#sweep');
    await page.locator('#count-text', {hasText: /^200 /}).waitFor();
    await page.tap('#pause');
    await page.tap('summary');
    assert.match(await page.innerText('tbody'), /^100(\s+[\d.]+ ms){3}\s+150(\s+[\d.]+ ms){3}/);
    assert.equal(await page.evaluate('document.documentElement.scrollWidth'), 320);
  }));
