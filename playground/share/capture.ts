// Pictures and clips of the stage, with its overlay.
import { cssColor } from '../draw/theme.ts';
import type { Stage } from '../stage.ts';

export const CLIP_SECONDS = 10;
const CLIP_TYPES = ['video/webm;codecs=vp9', 'video/webm', 'video/mp4'];
/** Thousands of small moving things smear at the browsers' own rate. */
const CLIP_BITS_A_SECOND = 8e6;
const CLIP_LONGEST_SIDE = 1600;

type Context = CanvasRenderingContext2D | OffscreenCanvasRenderingContext2D;

export interface Recording {
  readonly clip: Promise<Blob>;
  stop(): void;
}

/** Call in the task that drew the view: after that a WebGL canvas reads as blank. */
function compose(context: Context, stage: Stage): void {
  const { width, height } = context.canvas;
  context.fillStyle = cssColor('--bg');
  context.fillRect(0, 0, width, height);
  // A clip keeps its size if the window's changes.
  const scale = Math.min(width / stage.canvas.width, height / stage.canvas.height);
  const [across, down] = [stage.canvas.width * scale, stage.canvas.height * scale];
  for (const layer of [stage.canvas, stage.pen.context.canvas]) {
    context.drawImage(layer, (width - across) / 2, (height - down) / 2, across, down);
  }
}

export function takePicture(stage: Stage): Promise<Blob> {
  stage.view.draw();
  const canvas = new OffscreenCanvas(stage.canvas.width, stage.canvas.height);
  compose(canvas.getContext('2d') as Context, stage);
  return canvas.convertToBlob();
}

/** Records until it is stopped, or for `CLIP_SECONDS`. */
export function record(stage: Stage): Recording {
  const mimeType = CLIP_TYPES.find((type) => globalThis.MediaRecorder?.isTypeSupported(type));
  if (!mimeType) throw new Error('This browser cannot record video. Save the scene, and use `turnwise render`.');
  const { width, height } = stage.canvas;
  const scale = Math.min(1, CLIP_LONGEST_SIDE / Math.max(width, height));
  // Video encoders need even sides.
  const even = (side: number): number => 2 * Math.ceil((side * scale) / 2);
  const canvas = Object.assign(document.createElement('canvas'), { width: even(width), height: even(height) });
  const context = canvas.getContext('2d') as Context;
  const stream = canvas.captureStream();
  const recorder = new MediaRecorder(stream, { mimeType, videoBitsPerSecond: CLIP_BITS_A_SECOND });
  const chunks: Blob[] = [];
  recorder.ondataavailable = ({ data }): void => void chunks.push(data);
  recorder.start();

  const stop = (): void => recorder.stop();
  const stopDrawing = stage.on('frame', () => compose(context, stage));
  const timer = setTimeout(stop, CLIP_SECONDS * 1000);
  const clip = new Promise((resolve) => recorder.addEventListener('stop', resolve)).then(() => {
    stopDrawing();
    clearTimeout(timer);
    for (const track of stream.getTracks()) track.stop();
    const blob = new Blob(chunks, { type: mimeType.split(';')[0] });
    if (blob.size === 0) throw new Error('The clip has no frames. Record for longer.');
    return blob;
  });
  return { clip, stop };
}
