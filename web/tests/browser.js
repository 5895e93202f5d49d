import {execFileSync} from 'node:child_process';
import {once} from 'node:events';
import {readFile} from 'node:fs/promises';
import {createServer} from 'node:http';
import {extname, join} from 'node:path';
import {after} from 'node:test';

import {chromium} from 'playwright-core';

/** @type {Record<string, string>} */
const types = {'.html': 'text/html', '.js': 'text/javascript', '.css': 'text/css'};

/**
 * Serves a folder on localhost, and starts Chromium. Both end with the file's tests.
 * @param {string} folder
 */
export async function browse(folder) {
  const server = createServer(async (request, response) => {
    const path = join(folder, new URL(request.url ?? '', 'http://localhost').pathname);
    const body = await readFile(path).catch(() => undefined);
    const type = types[extname(path)] ?? 'application/octet-stream';
    response.writeHead(body ? 200 : 404, {'content-type': type}).end(body);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const {port} = /** @type {import('node:net').AddressInfo} */ (server.address());
  const executablePath = execFileSync('sh', ['-c', 'command -v chromium']).toString().trim();
  const browser = await chromium.launch({executablePath, args: ['--disable-gpu', '--disable-quic']});
  after(async () => {
    await browser.close();
    server.close();
  });
  return {browser, origin: `http://127.0.0.1:${port}`};
}
