import type { ComponentChildren, JSX } from 'preact';
import { useReading, useStage } from '../ui/hooks.ts';
import { type Entry, SHELVES } from './entries.ts';
import './gallery.css';

function Card({ name, title, line, isCurrent }: Entry & { isCurrent: boolean }): JSX.Element {
  return (
    <a href={`?scene=${name}`} aria-current={isCurrent ? 'page' : undefined}>
      {/* `loading` comes before `src`, which would start the download. */}
      <img loading="lazy" alt="" src={new URL(`./thumbnails/${name}.webp`, import.meta.url).href} />
      <strong>{title}</strong>
      <span class="caption">{line}</span>
    </a>
  );
}

export function Gallery({ children }: { children: ComponentChildren }): JSX.Element {
  const stage = useStage();
  const current = useReading(() => stage.name);
  return (
    <div class="gallery">
      <h2 id="gallery-title">Gallery</h2>
      {children}
      {SHELVES.map(({ heading, entries }) => (
        <>
          <h3 class="caption">{heading}</h3>
          <nav aria-label={heading}>
            {entries.map((entry) => (
              <Card {...entry} isCurrent={entry.name === current} />
            ))}
          </nav>
        </>
      ))}
    </div>
  );
}
