import { useLayoutEffect, useRef, type ReactElement } from 'react';
import type { Look } from '../state/fitting-room.ts';

export function LookCanvas({ look: { photo, top, bitmap } }: { look: Look }): ReactElement {
  const canvas = useRef<HTMLCanvasElement>(null);
  useLayoutEffect(() => {
    if (!canvas.current) return;
    canvas.current.width = bitmap.width;
    canvas.current.height = bitmap.height;
    canvas.current.getContext('2d')?.drawImage(bitmap, 0, 0);
  }, [bitmap]);
  return <canvas ref={canvas} role="img" aria-label={`Try-on: ${top.title} on ${photo.title.toLowerCase()}`} />;
}
