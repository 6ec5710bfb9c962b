import type { Sitter } from '../compose/compose.ts';
import { cpuScreen, type Screen } from '../compose/screen.ts';
import { Texture } from '../compose/texture.ts';
import { drawn, readPixels } from '../decode/canvas.ts';
import { NETWORK_NAMES, type NetworkName } from '../delivery/served-file.ts';
import { whole } from '../raster/geometry.ts';
import { toPicture, type Raster } from '../raster/raster.ts';
import { releaseFeatures } from './features.ts';
import type { Values } from './layout.ts';
import type { Networks } from './networks.ts';
import type { Features, Network } from './runtime.ts';

/** Of the mean value. Rounding stays far below this, and a wrong kernel goes far above it. */
const TOLERANCE = 0.01;
/** Values below this count as this: the two back ends round the far tail of a sigmoid differently. */
const FAINTEST = 1e-3;
const PICTURE = { width: 48, height: 64 };

/**
 * Runs every network on a test pattern, and throws unless the GPU gives what the CPU is known to give. Drivers go wrong
 * at particular shapes, so only the real networks are a fair test. It also compiles every shader while the shopper
 * chooses a photo.
 *
 * Returns `screen` if it draws the right picture too, and else the CPU's: some browsers compute on WebGPU, but show
 * nothing on its canvas.
 */
export async function checkGpu(
  networks: Networks,
  screen: Screen,
  openOnCpu: (name: NetworkName) => Promise<Network>,
): Promise<Screen> {
  let known: Features = {};
  let drawsRight = false;
  for (const name of NETWORK_NAMES) {
    const reference = await openOnCpu(name);
    const patterned = Object.entries(reference.inputs).filter(([input]) => !(input in known));
    const inputs = Object.fromEntries(patterned.map(([input, dims]) => [input, pattern(dims)]));
    const expected = await reference.run(inputs, known);
    await reference.release();
    const found = await networks[name].run(inputs, known);
    if (name === 'tryon') drawsRight = agree(await testPicture(screen, found), await testPicture(cpuScreen, expected));
    for (const [output, { data }] of Object.entries(expected)) {
      const computed = (await found[output].getData()) as Float32Array;
      if (!agree(computed, data as Float32Array)) throw new Error(`this GPU computes ${output} wrongly`);
    }
    releaseFeatures(found);
    known = { ...known, ...expected };
  }
  return drawsRight ? screen : cpuScreen;
}

/** A wavy box on a pale ground, from 0 to 1. A network that saw no shape at all would give next to nothing to compare. */
function pattern(dims: number[]): Values {
  const [height, width] = dims.slice(-2);
  const data = new Float32Array(dims.reduce((a, b) => a * b));
  for (let i = 0; i < data.length; i++) {
    const [x, y] = [(i % width) / width, i / width / height];
    const inBox = Math.abs(x - 0.5) < 0.3 && Math.abs((y % 1) - 0.5) < 0.35;
    data[i] = inBox ? 0.4 + 0.2 * (Math.sin(9 * x) + Math.sin(16 * y)) : 0.9 - 0.2 * x * (y % 1);
  }
  return { dims, data };
}

async function testPicture(screen: Screen, layers: Features): Promise<Uint8ClampedArray> {
  const raster = (channels: number): Raster => {
    const { data } = pattern([PICTURE.height, PICTURE.width * channels]);
    return { ...PICTURE, channels, data };
  };
  const [span, colours] = [whole(PICTURE), raster(3)];
  const mattes = { span, masks: colours, oldTop: colours, grain: raster(2), backdrop: raster(4) };
  const sitter: Sitter = { photo: toPicture(colours), window: span, mattes };
  const bitmap = await screen.draw(sitter, layers, new Texture(toPicture(raster(4)), span));
  const { data } = readPixels(drawn(bitmap, PICTURE), span);
  bitmap.close();
  screen.forget();
  return data;
}

function agree(found: ArrayLike<number>, expected: ArrayLike<number>): boolean {
  let error = 0;
  let size = 0;
  for (let i = 0; i < expected.length; i++) {
    error += Math.abs(found[i] - expected[i]);
    size += Math.max(FAINTEST, Math.abs(expected[i]));
  }
  // NaN fails this too.
  return error <= TOLERANCE * size;
}
