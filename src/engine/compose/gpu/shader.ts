import { Matte } from '../../person/mattes.ts';
import { Body, Cover, Light, PIECES } from '../layers.ts';
import { EDGE_WIDTH, FOOTPRINT, NO_SHADOW, SEAM, SETTLED_LOGIT, WHITE_BOUNCE } from '../recipe.ts';

export const LAYER_GRIDS = ['flow', 'cover', 'body', 'light'] as const;
export const MATTE_GRIDS = ['masks', 'oldTop', 'grain', 'backdrop'] as const;
const GRIDS = [...LAYER_GRIDS, ...MATTE_GRIDS];

/** WGSL cannot pass a buffer to a function, so each grid gets its own `Scanline.at` and `SlopeField`. */
const readers = (name: string, n: number): string => /* wgsl */ `
  @group(0) @binding(${n}) var<storage, read> ${name}Values: array<f32>;

  fn ${name}Cell(cell: vec2f, channel: u32) -> f32 {
    return ${name}Values[offset(places.grids[${n}], cell, channel)];
  }

  fn ${name}(channel: u32) -> f32 {
    let exact = position(places.grids[${n}]);
    let low = floor(exact);
    let high = ceil(exact);
    let share = exact - low;
    let left = lerp(${cellOf(name)}(low, channel), ${cellOf(name)}(vec2f(low.x, high.y), channel), share.y);
    let right = lerp(${cellOf(name)}(vec2f(high.x, low.y), channel), ${cellOf(name)}(high, channel), share.y);
    return lerp(left, right, share.x);
  }

  fn ${name}Rgb(first: u32) -> vec3f {
    return vec3f(${name}(first), ${name}(first + 1), ${name}(first + 2));
  }

  fn ${name}Slope(channel: u32) -> vec2f {
    let grid = places.grids[${n}];
    let cell = floor(position(grid) + 0.5);
    let low = max(cell - 1, vec2f(0));
    let high = min(cell + 1, grid.size - 1);
    let across = ${cellOf(name)}(vec2f(high.x, cell.y), channel) - ${cellOf(name)}(vec2f(low.x, cell.y), channel);
    let down = ${cellOf(name)}(vec2f(cell.x, high.y), channel) - ${cellOf(name)}(vec2f(cell.x, low.y), channel);
    return vec2f(across, down) * grid.size / grid.span.zw / (high - low);
  }`;

const cellOf = (name: string): string => (name === 'cover' ? 'withClosedSeams' : `${name}Cell`);

/** Each function does what its namesake does in compose.ts, layers.ts, scanline.ts or texture.ts, with colours 0 to 1. */
export const SHADER = /* wgsl */ `
  struct Grid { span: vec4f, size: vec2f, pixelStride: f32, channelStride: f32 }
  struct Places { garmentFrame: vec4f, grids: array<Grid, ${GRIDS.length}> }

  ${GRIDS.map(readers).join('\n')}
  @group(0) @binding(${GRIDS.length}) var<uniform> places: Places;
  @group(0) @binding(${GRIDS.length + 1}) var photo: texture_2d<f32>;
  @group(0) @binding(${GRIDS.length + 2}) var cutout: texture_2d<f32>;
  @group(0) @binding(${GRIDS.length + 3}) var linear: sampler;

  /** The centre of the pixel being painted. */
  var<private> pixel: vec2f;

  fn offset(grid: Grid, cell: vec2f, channel: u32) -> u32 {
    return u32(cell.y * grid.size.x + cell.x) * u32(grid.pixelStride) + channel * u32(grid.channelStride);
  }

  fn position(grid: Grid) -> vec2f {
    return clamp((pixel - grid.span.xy) / grid.span.zw * grid.size - 0.5, vec2f(0), grid.size - 1);
  }

  /** Unlike mix, it is exact between equal values. */
  fn lerp(a: f32, b: f32, share: f32) -> f32 { return a + (b - a) * share; }

  fn ramp(value: f32, low: f32, high: f32) -> f32 { return saturate((value - low) / max(high - low, 1e-9)); }

  fn sigmoid(value: f32) -> f32 { return 1 / (1 + exp(-clamp(value, -30, 30))); }

  fn withClosedSeams(cell: vec2f, channel: u32) -> f32 {
    let value = coverCell(cell, channel);
    if (channel != ${Cover.torso} || abs(value) > ${SETTLED_LOGIT}) { return value; }
    let torso = sigmoid(value);
    let sleeve = sigmoid(max(coverCell(cell, ${Cover.leftSleeve}), coverCell(cell, ${Cover.rightSleeve})));
    let closed = min(sigmoid(${SETTLED_LOGIT}), torso + sleeve * ramp(torso, ${SEAM.from}, ${SEAM.to}));
    return log(closed / (1 - closed));
  }

  fn coverage(channel: u32) -> f32 {
    let value = cover(channel);
    if (abs(value) >= ${SETTLED_LOGIT}) { return step(0, value); }
    let half = min(${SETTLED_LOGIT}, ${EDGE_WIDTH} * 0.5 * length(coverSlope(channel)));
    return ramp(value, -half, half);
  }

  fn bilinear(texel: vec2f, level: f32) -> vec4f {
    let at = texel / vec2f(textureDimensions(cutout));
    let colour = textureSampleLevel(cutout, linear, at, level);
    return vec4f(colour.rgb, select(0, colour.a, all(at == saturate(at))));
  }

  fn sample(piece: u32) -> vec4f {
    let scale = places.garmentFrame.zw / 2;
    let texel = places.garmentFrame.xy + (vec2f(flow(2 * piece), flow(2 * piece + 1)) + 1) * scale;
    let steps = transpose(mat2x2f(flowSlope(2 * piece) * scale.x, flowSlope(2 * piece + 1) * scale.y));
    let footprint = max(length(steps[0]), length(steps[1]));
    if (footprint <= ${FOOTPRINT.single}) { return bilinear(texel, 0); }

    let level = clamp(ceil(log2(footprint / ${FOOTPRINT.widest})), 0, f32(textureNumLevels(cutout) - 1));
    let reach = 0.25 * ramp(footprint / exp2(level), ${FOOTPRINT.single}, ${FOOTPRINT.spread});
    let d = reach * (steps[0] + steps[1]);
    let e = reach * (steps[0] - steps[1]);
    return (bilinear(texel + d, level) + bilinear(texel - d, level)
      + bilinear(texel + e, level) + bilinear(texel - e, level)) / 4;
  }

  /** The lit cloth, and in w what still shows past it. */
  fn paintCloth() -> vec4f {
    var cloth = vec3f(0);
    var showing = 1.0;
    for (var piece = ${PIECES - 1}; piece >= 0 && showing > 0; piece--) {
      let covered = coverage(u32(piece));
      if (covered == 0) { continue; }
      let texel = sample(u32(piece));
      var share = showing * covered;
      if (piece == ${Cover.torso} && texel.a < 1) { share *= max(texel.a, coverage(${Cover.solid})); }
      cloth += share * texel.rgb;
      showing -= share;
    }
    let gain = lerp(light(${Light.gain}), 1, ${WHITE_BOUNCE} * min(cloth.r, min(cloth.g, cloth.b)));
    return vec4f(cloth * gain + (1 - showing) * light(${Light.sheen}), showing);
  }

  fn paintBeneath(original: vec3f) -> vec3f {
    let shadow = light(${Light.shadow});
    let lit = select(1, shadow, shadow < ${NO_SHADOW});
    let hole = masks(${Matte.hole});
    if (hole == 0) { return lit * original; }

    let skin = coverage(${Cover.skin});
    let lower = (1 - skin) * coverage(${Cover.lower});
    let behind = backdropRgb(0) + (1 - backdrop(3)) * bodyRgb(${Body.background});
    let colours = mat3x3f(behind, bodyRgb(${Body.skin}), bodyRgb(${Body.lower}));
    return lit * mix(original, colours * vec3f(1 - skin - lower, skin * grain(0), lower * grain(1)), hole);
  }

  /** One triangle that covers the target. */
  @vertex fn corner(@builtin(vertex_index) n: u32) -> @builtin(position) vec4f {
    return vec4f(f32(n & 1) * 4 - 1, f32(n >> 1) * 4 - 1, 0, 1);
  }

  @fragment fn paint(@builtin(position) at: vec4f) -> @location(0) vec4f {
    pixel = at.xy;
    let original = textureLoad(photo, vec2u(pixel), 0).rgb;
    let window = places.grids[0].span;
    if (any(pixel < floor(window.xy)) || any(pixel > ceil(window.xy + window.zw))) { return vec4f(original, 1); }

    let cloth = paintCloth();
    var colour = cloth.rgb;
    if (cloth.w > 0) { colour += cloth.w * paintBeneath(original); }
    let front = masks(${Matte.front});
    var result = colour + (original - colour) * front;
    if (front > 0) { result += masks(${Matte.spill}) * (colour - oldTopRgb(0)); }
    return vec4f(result, 1);
  }
`;
