// Where Firefox's extension API differs from Chromium's.
interface Firefox {
  sidebarAction: { toggle(): Promise<void> };
  commands: { openShortcutSettings(): Promise<void> };
}

const firefox = "sidebarAction" in chrome ? (chrome as unknown as Firefox) : undefined;

export const isFirefox = firefox !== undefined;

export function openPanelFromIcon(): void {
  if (firefox) chrome.action.onClicked.addListener(() => firefox.sidebarAction.toggle());
  else void chrome.sidePanel.setPanelBehavior({ openPanelOnActionClick: true });
}

export function openShortcutSettings(): void {
  if (firefox) void firefox.commands.openShortcutSettings();
  else void chrome.tabs.create({ url: "chrome://extensions/shortcuts" });
}

/** Call it from the port's `onDisconnect`. */
export function whyClosed(port: chrome.runtime.Port & { error?: Error }): string | undefined {
  return (port.error ?? chrome.runtime.lastError)?.message;
}
