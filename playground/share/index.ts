import type { Scene } from 'turnwise/world';
import type { Stage } from '../stage.ts';
import { CLIP_SECONDS, type Recording, record, takePicture } from './capture.ts';
import { toTypeScript } from './code.ts';
import { acceptDrops, download } from './files.ts';
import { showRefusal } from './gate.ts';
import { checkPlayable } from './limits.ts';
import { writeLink } from './link.ts';
import { prettyJson } from './print.ts';
import { readFile } from './read.ts';
import { pauseIfStalling } from './watchdog.ts';
import './share.css';

export { checkPlayable } from './limits.ts';
export { readLink } from './link.ts';

const RECORD = 'Record a clip';
/** Chat and mail programs begin to cut links at about this length. */
const LONG_LINK_CHARACTERS = 2000;

function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  properties: Partial<HTMLElementTagNameMap[Tag]>,
  ...children: (Node | string)[]
): HTMLElementTagNameMap[Tag] {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

/** A row of buttons, and under it what came of the last press. */
class Group {
  readonly element: HTMLElement;
  readonly #buttons = element('div', { className: 'share-buttons' });
  readonly #status = element('p', { className: 'share-status', role: 'status' });

  constructor(title: string, about: string) {
    const head = [element('h3', {}, title), element('p', {}, about)];
    this.element = element('section', {}, ...head, this.#buttons, this.#status);
  }

  /** `act` gives the message to show. */
  button(label: string, act: () => Promise<string> | string): HTMLButtonElement {
    const onclick = async (): Promise<void> => {
      this.say('');
      try {
        this.say(await act());
      } catch (error) {
        this.say((error as Error).message, true);
      }
    };
    return this.#buttons.appendChild(element('button', { type: 'button', onclick }, label));
  }

  say(text: string, failed = false): void {
    this.#status.textContent = text;
    this.#status.classList.toggle('failed', failed);
  }
}

function copyGroup(stage: Stage): Group {
  const group = new Group('Pass it on', 'The whole scene, from its first step.');
  const output = element('textarea', { readOnly: true, hidden: true, spellcheck: false });
  group.element.append(output);

  async function copy(what: 'link' | 'code', text: string): Promise<string> {
    Object.assign(output, { value: text, hidden: false, className: `share-${what}`, ariaLabel: `The ${what} to copy` });
    try {
      await navigator.clipboard.writeText(text);
      return `Copied the ${what}.`;
    } catch {
      // Plain HTTP has no clipboard, and a browser may refuse it.
      output.select();
      return `Copy the ${what} from here.`;
    }
  }

  group.button('Copy link', async () => {
    checkPlayable(stage.scene);
    const link = new URL(location.pathname + (await writeLink(stage.scene)), location.origin).href;
    const warning = link.length > LONG_LINK_CHARACTERS ? ' Some apps cut one this long; a file is safer.' : '';
    return (await copy('link', link)) + warning;
  });
  group.button('Copy TypeScript', () => copy('code', toTypeScript(stage.scene)));
  stage.on('scene', () => {
    output.hidden = true;
    group.say('');
  });
  return group;
}

function fileGroup(stage: Stage): Group {
  const group = new Group('Scene file', 'JSON, as the library and the command line read it. Or drop one on the page.');
  let latest: File | undefined;

  async function open(files: File[]): Promise<void> {
    if (files.length === 0) return;
    const [file] = files;
    latest = file;
    group.say(`Checking ${file.name}…`);
    const play = (scene: Scene): void => {
      stage.open(scene, file.name.replace(/\.\w+$/, ''));
      stage.say('');
      group.say(`Opened ${file.name}.`);
    };
    try {
      if (files.length > 1) throw new Error(`Open one scene file at a time; got ${files.length}.`);
      const scene = await readFile(file);
      if (file === latest) play(scene);
    } catch (error) {
      if (file !== latest) return;
      group.say('');
      // A drop can come while this panel is out of sight.
      showRefusal(error as Error, play);
    }
  }

  const picker = element('input', { type: 'file', accept: '.json,.jsonc,application/json', hidden: true });
  picker.onchange = (): void => {
    void open([...(picker.files ?? [])]);
    // Or choosing the same file again, after an edit, would not count as a change.
    picker.value = '';
  };
  group.element.append(picker);
  acceptDrops(open);
  group.button('Save file', () => {
    const blob = new Blob([prettyJson(stage.scene)], { type: 'application/json' });
    return `Saved ${download(blob, stage.name, 'json')}.`;
  });
  group.button('Open file', () => {
    picker.click();
    return '';
  });
  return group;
}

function pictureGroup(stage: Stage): Group {
  const group = new Group('Picture', 'What you see, with its overlay.');
  let recording: Recording | undefined;
  group.button('Save PNG', async () => `Saved ${download(await takePicture(stage), stage.name, 'png')}.`);
  const button = group.button(RECORD, async () => {
    if (recording) {
      recording.stop();
      return '';
    }
    recording = record(stage);
    button.textContent = 'Stop and save';
    button.classList.add('share-recording');
    group.say(`Recording, for up to ${CLIP_SECONDS} seconds.`);
    try {
      const clip = await recording.clip;
      return `Saved ${download(clip, stage.name, clip.type.replace('video/', ''))}.`;
    } finally {
      recording = undefined;
      button.textContent = RECORD;
      button.classList.remove('share-recording');
    }
  });
  return group;
}

export function mountShare(container: HTMLElement, stage: Stage): void {
  pauseIfStalling(stage);
  const groups = [copyGroup(stage), fileGroup(stage), pictureGroup(stage)];
  container.append(element('div', { className: 'share' }, ...groups.map((group) => group.element)));
}
