import type { CDPSession, Page } from 'playwright-core';

interface Inner {
  _connection: { toImpl(page: Page): { delegate: { _mainFrameSession: { _client: CDPSession } } } };
}

/**
 * Playwright has the page's inspector keep every response, in the page's own process and for good. That is not the app's
 * memory. No option turns it off, and only Playwright's own session can, so this reaches inside it.
 */
export async function stopNetworkLog(page: Page): Promise<void> {
  await (page as unknown as Inner)._connection.toImpl(page).delegate._mainFrameSession._client.send('Network.disable');
}
