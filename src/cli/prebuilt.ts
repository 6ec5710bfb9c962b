import path from 'node:path';
import type * as builds from './builds.ts';
import type { Signatures } from './models/signature.ts';

// The package has this module in place of `builds.ts`. It builds and writes nothing, so it runs from a read-only folder.

/** Set when the package is built. */
declare const SHIPPED_SIGNATURES: Signatures;

const inPackage = (folder: string): Promise<string> => Promise.resolve(path.join(import.meta.dirname, folder));

export const builtRunner: typeof builds.builtRunner = () => inPackage('../browser');
export const builtSite: typeof builds.builtSite = () => inPackage('../browser/site');
export const builtLauncher: typeof builds.builtLauncher = () => inPackage('../launcher');
export const shippedSignatures: typeof builds.shippedSignatures = () => Promise.resolve(SHIPPED_SIGNATURES);
