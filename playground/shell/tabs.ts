import { byId } from '../dom.ts';

/** Works a tab list as ARIA describes it. Returns a function that shows the panel with a given id. */
export function mountTabs(list: HTMLElement, onShow: (panel: string) => void): (panel: string) => void {
  const tabs = [...list.querySelectorAll<HTMLElement>('[role=tab]')];
  const panelOf = (tab: HTMLElement): string => tab.getAttribute('aria-controls') as string;

  function show(panel: string): void {
    if (!byId(panel).hidden) return;
    for (const tab of tabs) {
      const chosen = panelOf(tab) === panel;
      Object.assign(tab, { ariaSelected: String(chosen), tabIndex: chosen ? 0 : -1 });
      byId(panelOf(tab)).hidden = !chosen;
    }
    onShow(panel);
  }

  tabs.forEach((tab, index) => {
    tab.addEventListener('click', () => show(panelOf(tab)));
    tab.addEventListener('keydown', (event) => {
      const place = { ArrowLeft: index - 1, ArrowRight: index + 1, Home: 0, End: -1 }[event.key];
      const next = place === undefined ? undefined : tabs.at(place % tabs.length);
      if (!next) return;
      event.preventDefault();
      next.focus();
      show(panelOf(next));
    });
  });
  return show;
}
