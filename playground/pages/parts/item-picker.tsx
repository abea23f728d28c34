import type { JSX } from 'preact';
import { Button } from '../../ui/controls.tsx';
import { useStage } from '../../ui/hooks.ts';
import { ITEM_TOOLS, type Items } from './items.ts';

/** Chooses what a press does, since a finger has no right button and no Delete key. */
export function ItemPicker({ items }: { items: Items }): JSX.Element {
  const stage = useStage();
  function choose(tool: Items['tool']): void {
    items.tool = tool;
    stage.tool = 'play';
  }
  return (
    <div class="item-picker" role="radiogroup" aria-label="What a press does">
      {ITEM_TOOLS.map((tool) => (
        <label class={`${tool.toLowerCase()} row muted`}>
          <input type="radio" name="item-tool" checked={tool === items.tool} onChange={() => choose(tool)} />
          {tool}
        </label>
      ))}
      <Button onClick={() => items.clear()}>Clear items</Button>
    </div>
  );
}
