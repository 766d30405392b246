// Serves the built page, and drives it in Chromium as a user does.

import assert from 'node:assert/strict';
import { existsSync, readFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';

import { chromium } from 'playwright-core';
import { preview } from 'vite';

/** It only bounds a failure: a machine with no graphics card and much else to do is slow. */
const TIMEOUT = 120_000;

function findChromium() {
  const names = ['chromium', 'chromium-browser', 'google-chrome'];
  const paths = process.env.PATH.split(delimiter).flatMap((folder) =>
    names.map((name) => join(folder, name)),
  );
  const found = process.env.CHROMIUM ?? paths.find(existsSync);
  assert.ok(found, 'put chromium on PATH, or its path in CHROMIUM');
  return found;
}

export class Inspector {
  /** Errors in the page, and requests to anywhere but its own server. */
  mishaps = [];

  static async start({ viewport = { width: 1280, height: 720 }, deviceScaleFactor = 1 } = {}) {
    const self = new Inspector();
    self.server = await preview({
      root: 'inspector',
      logLevel: 'warn',
      preview: { host: '127.0.0.1', port: 0 },
    });
    self.url = self.server.resolvedUrls.local[0];
    const args = ['--enable-unsafe-swiftshader', '--use-angle=swiftshader', '--disable-quic'];
    self.browser = await chromium.launch({ executablePath: findChromium(), args, timeout: TIMEOUT });
    const page = (self.page = await self.browser.newPage({ viewport, deviceScaleFactor }));
    page.setDefaultTimeout(TIMEOUT);
    page.on('pageerror', (error) => self.mishaps.push(error.stack));
    page.on('console', (message) => message.type() === 'error' && self.mishaps.push(message.text()));
    page.context().on('request', (request) => {
      if (!request.url().startsWith(self.url) || request.method() !== 'GET') self.mishaps.push(request.url());
    });
    return self;
  }

  async stop() {
    await this.browser.close();
    await this.server.close();
  }

  async load() {
    await this.page.goto(this.url);
    await this.labelled('Length').waitFor();
  }

  labelled(label) {
    return this.page.getByLabel(label, { exact: true });
  }

  button(name) {
    return this.page.getByRole('button', { name, exact: true });
  }

  /** The number that is shown under a label. */
  async figure(label) {
    const text = await this.page.locator(`dd[aria-label="${label}"]`).textContent();
    return Number.parseFloat(text.replaceAll(',', ''));
  }

  /** Waits until nothing is being read, baked or asked, and what came of it has been drawn. */
  async settle() {
    await this.frames();
    await this.page.waitForFunction(() => !document.querySelector('[aria-busy=true]'));
    await this.frames();
  }

  frames() {
    return this.page.evaluate(
      () => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))),
    );
  }

  /** Drops files on the page, and waits until they have been taken or refused. */
  async drop(files) {
    const encoded = Object.entries(files).map(([name, content]) => [
      name,
      Buffer.from(content).toString('base64'),
    ]);
    await this.page.evaluate(async (entries) => {
      const dataTransfer = new DataTransfer();
      for (const [name, text] of entries) {
        dataTransfer.items.add(new File([Uint8Array.from(atob(text), (it) => it.charCodeAt(0))], name));
      }
      const taken = new Promise((done) => {
        const watch = { subtree: true, childList: true, characterData: true };
        new MutationObserver(done).observe(document.querySelector('[aria-label=Status]'), watch);
        const problems = document.querySelector('.problems');
        new MutationObserver(() => problems.childElementCount > 0 && done()).observe(problems, watch);
      });
      document.body.dispatchEvent(new DragEvent('drop', { dataTransfer, bubbles: true, cancelable: true }));
      await taken;
    }, encoded);
    await this.settle();
  }

  async choose(option) {
    await this.page.getByRole('radio', { name: option, exact: true }).check();
  }

  async enter(label, text) {
    await this.labelled(label).fill(String(text));
    await this.labelled(label).press('Enter');
    await this.settle();
  }

  /** Uses the tool at typed points. */
  async type(...points) {
    for (const point of points) await this.enter('Point', point.join(', '));
  }

  /** Where a pin's point is on the screen. */
  async pin(label) {
    const { x, y, width, height } = await this.page.locator('.pin', { hasText: label }).boundingBox();
    return [x + width / 2, y + height / 2];
  }

  /** Where some points of the level are on the screen, as the pin of a link's first end shows. */
  async pixels(...points) {
    const pixels = [];
    await this.choose('Link');
    for (const point of points) {
      await this.type(point);
      pixels.push(await this.pin('From here'));
      await this.page.locator('canvas').press('Escape');
    }
    return pixels;
  }

  async click(...pixels) {
    for (const pixel of pixels) {
      await this.page.mouse.click(...pixel);
      await this.settle();
    }
  }

  async download(label) {
    const [download] = await Promise.all([this.page.waitForEvent('download'), this.button(label).click()]);
    return { name: download.suggestedFilename(), bytes: readFileSync(await download.path()) };
  }

  /** What the middle of the view shows, clear of the tools and their card. */
  async picture() {
    await this.settle();
    const png = await this.page.screenshot({ clip: { x: 300, y: 110, width: 700, height: 400 } });
    return png.toString('base64');
  }
}
