import { useState, type ReactElement } from 'react';

/** A picture for decoration. An upload may be no picture at all, and then nothing shows. */
export function Preview({ url }: { url: string }): ReactElement | null {
  const [broken, setBroken] = useState<string>();
  if (broken === url) return null;
  return (
    <img
      src={url}
      alt=""
      decoding="async"
      onError={() => {
        setBroken(url);
      }}
    />
  );
}
