import { Builder, ByteBuffer } from 'flatbuffers';

/** What MediaPipe subtracts from each 0..255 input value, and what it then divides by. */
export interface Normalization {
  mean: number;
  std: number;
}

// Field numbers of the `Model` table in TFLite's schema.
const MODEL = { version: 0, operatorCodes: 1, subgraphs: 2, description: 3, buffers: 4, metadata: 6, signatures: 7 };
const IMAGE_PROPERTIES = 2;
const NORMALIZATION_OPTIONS = 1;
const RGB = 1;

/**
 * A TFLite model with the `TFLITE_METADATA` buffer that tasks-vision requires.
 *
 * Flatbuffer offsets only point forward, so the model is kept whole and a new root table is written in front of it.
 */
export function withImageMetadata(model: Uint8Array, normalization: Normalization): Uint8Array {
  const old = new ByteBuffer(model);
  const root = old.readInt32(0);
  const builder = new Builder(model.length + 65536);
  const start = alignedBytes(builder, model) - 4;

  const position = (field: number): number | undefined => {
    const offset = old.__offset(root, 4 + 2 * field);
    return offset ? root + offset : undefined;
  };
  const kept = (field: number): [number, Field] => {
    const at = position(field);
    return [field, at === undefined ? 0 : start - old.__indirect(at)];
  };
  const keptItems = (field: number): number[] => {
    const at = position(field);
    if (at === undefined) return [];
    return Array.from({ length: old.__vector_len(at) }, (_, n) => start - old.__indirect(old.__vector(at) + 4 * n));
  };

  const buffers = keptItems(MODEL.buffers);
  const buffer = table(builder, [0, alignedBytes(builder, describeInput(normalization))]);
  const entry = table(builder, [0, builder.createString('TFLITE_METADATA')], [1, { int: buffers.length }]);
  const newRoot = table(
    builder,
    [MODEL.version, { int: 3 }],
    ...[MODEL.operatorCodes, MODEL.subgraphs, MODEL.description, MODEL.signatures].map(kept),
    [MODEL.buffers, vector(builder, [...buffers, buffer])],
    [MODEL.metadata, vector(builder, [...keptItems(MODEL.metadata), entry])],
  );
  builder.finish(newRoot, 'TFL3');
  return builder.asUint8Array();
}

/** A `ModelMetadata` flatbuffer that declares one normalised RGB input. */
function describeInput({ mean, std }: Normalization): Uint8Array {
  const builder = new Builder();
  const float = (value: number): number => {
    builder.startVector(4, 1, 4);
    builder.addFloat32(value);
    return builder.endVector();
  };
  const content = table(builder, [0, { byte: IMAGE_PROPERTIES }], [1, table(builder, [0, { byte: RGB }])]);
  const options = table(builder, [0, float(mean)], [1, float(std)]);
  const processUnit = table(builder, [0, { byte: NORMALIZATION_OPTIONS }], [1, options]);
  const tensor = table(builder, [0, builder.createString('image')], [3, content], [4, vector(builder, [processUnit])]);
  const subgraph = table(builder, [2, vector(builder, [tensor])]);
  builder.finish(table(builder, [3, vector(builder, [subgraph])]), 'M001');
  return builder.asUint8Array();
}

/** A bare number is an offset to something already written; 0 leaves the field out. */
type Field = number | { int: number } | { byte: number };

function table(builder: Builder, ...fields: [number, Field][]): number {
  builder.startObject(Math.max(...fields.map(([slot]) => slot)) + 1);
  for (const [slot, value] of fields) {
    if (typeof value === 'number') builder.addFieldOffset(slot, value, 0);
    else if ('int' in value) builder.addFieldInt32(slot, value.int, 0);
    else builder.addFieldInt8(slot, value.byte, 0);
  }
  return builder.endObject();
}

function vector(builder: Builder, offsets: number[]): number {
  builder.startVector(4, offsets.length, 4);
  for (const offset of offsets.toReversed()) builder.addOffset(offset);
  return builder.endVector();
}

function alignedBytes(builder: Builder, bytes: Uint8Array): number {
  builder.prep(16, bytes.length);
  return builder.createByteVector(bytes);
}
