/** Sent with every file. Isolation allows wasm threads; the policy binds the worker too, which a `<meta>` tag cannot. */
export const HEADERS = {
  'Cross-Origin-Opener-Policy': 'same-origin',
  'Cross-Origin-Embedder-Policy': 'require-corp',
  'Content-Security-Policy': "connect-src 'self'",
};
