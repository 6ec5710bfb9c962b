import { LRUCache } from 'lru-cache';
import type { Picture, Raster } from '../../raster/raster.ts';

/** The GPU's copies of pictures and rasters. Each is uploaded once, and freed when others have pushed it out. */
export class Uploads {
  readonly #device: GPUDevice;
  // A photo, its thumbnail and a few tops; the mattes of two photos.
  readonly #textures = new LRUCache<object, GPUTexture>({ max: 6, dispose: destroy });
  readonly #buffers = new LRUCache<Raster, GPUBuffer>({ max: 8, dispose: destroy });
  #frame: GPUTexture | undefined;

  constructor(device: GPUDevice) {
    this.#device = device;
  }

  /** `owner` stands for the `levels`, each of which is half the size of the one before. */
  texture(owner: object, levels: readonly Picture[]): GPUTexture {
    const known = this.#textures.get(owner);
    if (known) return known;
    const texture = this.#device.createTexture({
      size: [levels[0].width, levels[0].height],
      mipLevelCount: levels.length,
      format: 'rgba8unorm',
      usage: GPUTextureUsage.TEXTURE_BINDING | GPUTextureUsage.COPY_DST,
    });
    levels.forEach(({ width, height, data }, mipLevel) => {
      this.#device.queue.writeTexture({ texture, mipLevel }, data, { bytesPerRow: 4 * width }, [width, height]);
    });
    this.#textures.set(owner, texture);
    return texture;
  }

  /** A camera's frame, copied without leaving the GPU. Each takes the place of the last. The bitmap is closed. */
  frame(source: ImageBitmap): GPUTexture {
    const size = [source.width, source.height];
    if (this.#frame?.width !== source.width || this.#frame.height !== source.height) {
      this.#frame?.destroy();
      const usage = GPUTextureUsage.TEXTURE_BINDING | GPUTextureUsage.COPY_DST | GPUTextureUsage.RENDER_ATTACHMENT;
      this.#frame = this.#device.createTexture({ size, format: 'rgba8unorm', usage });
    }
    this.#device.queue.copyExternalImageToTexture({ source }, { texture: this.#frame }, size);
    source.close();
    return this.#frame;
  }

  buffer(raster: Raster): GPUBuffer {
    const known = this.#buffers.get(raster);
    if (known) return known;
    const { data } = raster;
    const buffer = this.#device.createBuffer({
      size: data.byteLength,
      usage: GPUBufferUsage.STORAGE | GPUBufferUsage.COPY_DST,
    });
    this.#device.queue.writeBuffer(buffer, 0, data.buffer, data.byteOffset, data.byteLength);
    this.#buffers.set(raster, buffer);
    return buffer;
  }

  clear(): void {
    this.#textures.clear();
    this.#buffers.clear();
    this.#frame?.destroy();
    this.#frame = undefined;
  }
}

function destroy(resource: GPUTexture | GPUBuffer): void {
  resource.destroy();
}
