import { CATALOG_FILE, parseCatalog } from '../catalog/catalog.ts';
import { valueOf } from '../engine/errors.ts';
import { Engine, type Backend, type Timings } from '../engine/index.ts';
import { BACKENDS } from '../engine/network/backend.ts';
import './page.css';
import { timeEngine } from './time-engine.ts';

/** Filled in by vite.config.ts from the files in `public/demo/models`. */
declare const DEMO_MODELS: string[];

const RUNS = 5;

/** `/?bench`: times the engine on this device, on each back end. */
export function showBench(root: HTMLElement): void {
  document.title = 'Weft: speed on this device';
  const buttons = BACKENDS.map((backend) =>
    element('button', [`Measure ${backend}`], { onclick: () => void run(backend) }),
  );
  const status = element('p', [], { role: 'status' });
  const results = element('div', []);
  const about = `Times each stage on a built-in model, as medians of ${RUNS} runs. Keep this tab in front. Nothing is sent anywhere.`;
  const parts = [
    element('h1', ['Speed on this device']),
    element('p', [about]),
    element('p', buttons),
    status,
    results,
  ];
  root.replaceChildren(element('main', parts, { className: 'bench' }));

  async function run(backend: Backend): Promise<void> {
    for (const button of buttons) button.disabled = true;
    try {
      const timings = await measure(backend, (words) => (status.textContent = words));
      results.append(table(await describeDevice(backend), timings));
      status.textContent = 'Done.';
    } catch (error) {
      status.textContent = (error as Error).message;
    }
    for (const button of buttons) button.disabled = false;
  }
}

async function measure(backend: Backend, say: (words: string) => void): Promise<Timings> {
  const engine = new Engine({
    backend,
    onProgress: ({ loaded, total }) => {
      say(`Loading the models: ${Math.round((100 * loaded) / total)}%`);
    },
  });
  try {
    const [photo, top] = await Promise.all([fetchFile(DEMO_MODELS[0]), firstTop()]);
    valueOf(await engine.load());
    say('Measuring…');
    return await timeEngine(engine, photo, top, RUNS);
  } finally {
    engine.dispose();
  }
}

async function firstTop(): Promise<Blob> {
  const { products } = parseCatalog(JSON.parse(await (await fetchFile(`catalog/${CATALOG_FILE}`)).text()));
  if (products.length === 0) throw new Error('The catalogue has no top to measure with.');
  return fetchFile(`catalog/${products[0].variants[0].cutout}`);
}

async function fetchFile(url: string): Promise<Blob> {
  const response = await fetch(url);
  if (!response.ok) throw new Error(`${url} answered ${response.status}.`);
  return response.blob();
}

async function describeDevice(backend: Backend): Promise<string> {
  if (backend === 'wasm') {
    return `wasm, ${navigator.hardwareConcurrency} cores, threads ${crossOriginIsolated ? 'allowed' : 'off'}`;
  }
  const info = (await navigator.gpu.requestAdapter({ powerPreference: 'high-performance' }))?.info;
  return ['webgpu', info?.vendor, info?.architecture, info?.isFallbackAdapter && 'software'].filter(Boolean).join(', ');
}

function table(caption: string, timings: Timings): HTMLElement {
  const rows = Object.entries(timings).map(([name, ms]) =>
    element('tr', [element('th', [name], { scope: 'row' }), element('td', [`${ms.toFixed(1)} ms`])]),
  );
  return element('table', [element('caption', [caption]), element('tbody', rows)]);
}

function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  children: (Node | string)[],
  properties: Partial<HTMLElementTagNameMap[Tag]> = {},
): HTMLElementTagNameMap[Tag] {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}
