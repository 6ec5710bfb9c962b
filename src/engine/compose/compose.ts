import { Matte, type Mattes } from '../person/mattes.ts';
import { clipped, onGrid, type Rect, type Size } from '../raster/geometry.ts';
import { ramp, type Picture } from '../raster/raster.ts';
import { Body, Cover, Light, PIECES, withClosedSeams, type Layers } from './layers.ts';
import { EDGE_WIDTH, NO_SHADOW, SETTLED_LOGIT, WHITE_BOUNCE } from './recipe.ts';
import { Scanline } from './scanline.ts';
import { SlopeField } from './slope-field.ts';
import type { Texture } from './texture.ts';

/** A photo to paint on, with its window and mattes in its own pixels. */
export interface Sitter<Photo = Picture> {
  photo: Photo;
  window: Rect;
  mattes: Mattes;
}

/** The sitter on another photo, which shows `view` of its own. */
export function reframed<Photo extends Size>(
  { window, mattes }: Omit<Sitter, 'photo'>,
  view: Rect,
  photo: Photo,
): Sitter<Photo> {
  return { photo, window: onGrid(window, view, photo), mattes: { ...mattes, span: onGrid(mattes.span, view, photo) } };
}

/** Paints the new top into a copy of the photo. Pixels that nothing touches keep their bytes. */
export function compose(sitter: Sitter, layers: Layers, texture: Texture): Picture {
  const result = { ...sitter.photo, data: sitter.photo.data.slice() };
  const area = clipped(sitter.window, result);
  const painter = new Painter(sitter, layers, texture);
  for (let y = area.y; y < area.y + area.height; y++) {
    const { from, to } = painter.seek(y);
    painter.paint(result.data, y * result.width, Math.max(from, area.x), Math.min(to, area.x + area.width));
  }
  return result;
}

class Painter {
  readonly #texture: Texture;
  readonly #masks: Scanline;
  readonly #oldTop: Scanline;
  readonly #grain: Scanline;
  readonly #backdrop: Scanline;
  readonly #flow: Scanline;
  readonly #cover: Scanline;
  readonly #body: Scanline;
  readonly #light: Scanline;
  readonly #flowSlopes: SlopeField;
  readonly #coverSlopes: SlopeField;
  /** The pixel being painted: RGB from 0 to 255. */
  readonly #colour = new Float64Array(3);

  constructor({ photo: { width }, window, mattes }: Sitter, layers: Layers, texture: Texture) {
    const cover = withClosedSeams(layers.cover);
    this.#texture = texture;
    this.#masks = new Scanline(mattes.masks, mattes.span, width);
    this.#oldTop = new Scanline(mattes.oldTop, mattes.span, width);
    this.#grain = new Scanline(mattes.grain, mattes.span, width);
    this.#backdrop = new Scanline(mattes.backdrop, mattes.span, width);
    this.#flow = new Scanline(layers.flow, window, width);
    this.#cover = new Scanline(cover, window, width);
    this.#body = new Scanline(layers.body, window, width);
    this.#light = new Scanline(layers.light, window, width);
    this.#flowSlopes = new SlopeField(layers.flow, window, width);
    this.#coverSlopes = new SlopeField(cover, window, width);
  }

  /** Moves to a row, and returns the columns of it that may change. */
  seek(y: number): { from: number; to: number } {
    for (const line of [this.#masks, this.#cover, this.#light]) line.seek(y);
    const range = { from: Infinity, to: -Infinity };
    this.#masks.include(range, Matte.hole, 0);
    this.#masks.include(range, Matte.spill, 0);
    this.#light.include(range, Light.shadow, -NO_SHADOW, -1);
    for (let piece = 0; piece < PIECES; piece++) this.#cover.include(range, piece, -SETTLED_LOGIT);
    if (range.from >= range.to) return { from: 0, to: 0 };
    for (const line of [this.#oldTop, this.#grain, this.#backdrop, this.#flow, this.#body]) line.seek(y);
    for (const slopes of [this.#flowSlopes, this.#coverSlopes]) slopes.seek(y);
    return range;
  }

  paint(bytes: Uint8ClampedArray, rowStart: number, from: number, to: number): void {
    const colour = this.#colour;
    for (let x = from, i = 4 * (rowStart + from); x < to; x++, i += 4) {
      const front = this.#masks.at(x, Matte.front);
      const spill = front > 0 ? this.#masks.at(x, Matte.spill) : 0;
      if (front === 1 && spill === 0) continue;

      const showing = this.#paintCloth(x);
      if (showing > 0) this.#paintBeneath(x, showing, bytes, i);
      for (let c = 0; c < 3; c++) {
        // Where the old top showed through hair, its colour is traded for what is behind the hair now.
        const trade = spill > 0 ? spill * (colour[c] - 255 * this.#oldTop.at(x, c)) : 0;
        bytes[i + c] = colour[c] + (bytes[i + c] - colour[c]) * front + trade;
      }
    }
  }

  /** Starts the pixel with the top's pieces, front to back so that hidden ones cost nothing. Returns what still shows. */
  #paintCloth(x: number): number {
    let red = 0;
    let green = 0;
    let blue = 0;
    let showing = 1;
    for (let piece = PIECES - 1; piece >= 0 && showing > 0; piece--) {
      const covered = this.#coverage(x, piece);
      if (covered === 0) continue;
      const u = this.#flow.at(x, 2 * piece);
      const v = this.#flow.at(x, 2 * piece + 1);
      const texel = this.#texture.sample(u, v, this.#flowSlopes.data, this.#flowSlopes.offset(x, 2 * piece));
      const alpha = (texel >>> 24) / 255;
      // The cut-out draws the torso's neckline, straps and hem. Elsewhere, a flow that strays off it must tear no hole.
      const opacity = piece === Cover.torso && alpha < 1 ? Math.max(alpha, this.#coverage(x, Cover.solid)) : 1;
      const share = showing * covered * opacity;
      red += share * (texel & 255);
      green += share * ((texel >> 8) & 255);
      blue += share * ((texel >> 16) & 255);
      showing -= share;
    }
    const lit = this.#light.at(x, Light.gain);
    const gain = lit + (1 - lit) * (WHITE_BOUNCE / 255) * Math.min(red, green, blue);
    const sheen = 255 * (1 - showing) * this.#light.at(x, Light.sheen);
    this.#colour[0] = red * gain + sheen;
    this.#colour[1] = green * gain + sheen;
    this.#colour[2] = blue * gain + sheen;
    return showing;
  }

  /** Adds what shows past the new top: the photo, or the body layers where the old top was, under the new top's shadow. */
  #paintBeneath(x: number, showing: number, bytes: Uint8ClampedArray, i: number): void {
    const hole = this.#masks.at(x, Matte.hole);
    const shadow = this.#light.at(x, Light.shadow);
    const lit = shadow < NO_SHADOW ? showing * shadow : showing;
    for (let c = 0; c < 3; c++) this.#colour[c] += lit * (1 - hole) * bytes[i + c];
    if (hole === 0) return;

    const skin = this.#coverage(x, Cover.skin);
    const lower = (1 - skin) * this.#coverage(x, Cover.lower);
    const behind = lit * hole * (1 - skin - lower);
    this.#add(this.#backdrop, x, 0, behind);
    this.#add(this.#body, x, Body.background, behind * (1 - this.#backdrop.at(x, 3)));
    this.#add(this.#body, x, Body.skin, lit * hole * skin * this.#grain.at(x, 0));
    this.#add(this.#body, x, Body.lower, lit * hole * lower * this.#grain.at(x, 1));
  }

  #add(layer: Scanline, x: number, first: number, share: number): void {
    if (share === 0) return;
    for (let c = 0; c < 3; c++) this.#colour[c] += 255 * share * layer.at(x, first + c);
  }

  /** A logit over its own slope is the distance to its edge, so every edge comes out equally crisp at any size. */
  #coverage(x: number, channel: number): number {
    const value = this.#cover.at(x, channel);
    if (value <= -SETTLED_LOGIT) return 0;
    if (value >= SETTLED_LOGIT) return 1;
    const { data } = this.#coverSlopes;
    const at = this.#coverSlopes.offset(x, channel);
    const half = Math.min(SETTLED_LOGIT, (EDGE_WIDTH / 2) * Math.sqrt(data[at] ** 2 + data[at + 1] ** 2));
    return ramp(value, -half, half);
  }
}
