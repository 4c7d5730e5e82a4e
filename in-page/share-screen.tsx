import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { useAssistant } from "../assistant/context";
import { formatMoment } from "../assistant/format";
import { Frame } from "../assistant/parts/frame";
import { SmallButton } from "../assistant/parts/items";
import { Alert } from "../assistant/parts/problem";
import { useAttempts } from "../assistant/ui/use-call";
import { t } from "../assistant/words";

/** The token is kept nowhere but in this screen. */
export function ShareScreen({ url }: { url: string }): JSX.Element {
  const { host } = useAssistant();
  const { focusHeading } = useAssistant().focus;
  const isShared = !!useAssistant().sharing.sharing.value?.enabled;
  const { problem, attempt } = useAttempts();
  const [made, setMade] = useState<{ settings: string; end: number; isCopied?: boolean }>();
  const share = async (): Promise<void> => {
    const { token, expiresInMs } = await host.call("gateway/share", {});
    const plingside = { type: "http", url, headers: { Authorization: `Bearer ${token}` } };
    setMade({
      settings: JSON.stringify({ mcpServers: { plingside } }, null, 2),
      end: Date.now() + expiresInMs,
    });
  };
  const revoke = async (): Promise<void> => {
    await host.call("gateway/unshare", {});
    setMade(undefined);
    focusHeading();
  };
  const copy = async (): Promise<void> => {
    await navigator.clipboard.writeText(made?.settings ?? "");
    setMade(made && { ...made, isCopied: true });
  };
  return (
    <Frame title={t.site.share.title}>
      <p class="muted">{t.site.share.about}</p>
      <Alert problem={problem} />
      <div class="buttons">
        <button type="button" class={`button ${isShared ? "" : "primary"}`} onClick={() => attempt(share)}>
          {isShared ? t.site.share.again : t.site.share.begin}
        </button>
        {isShared && (
          <button type="button" class="button harmful" onClick={() => attempt(revoke)}>
            {t.sharing.unshare}
          </button>
        )}
      </div>
      {isShared && made && (
        <div class="stack tight">
          <p role="status">{t.site.share.settings}</p>
          <pre class="card snippet">{made.settings}</pre>
          <div class="row">
            <p class="note grow">{t.site.share.until(formatMoment(made.end))}</p>
            {navigator.clipboard && (
              <SmallButton onClick={() => attempt(copy)}>
                {made.isCopied ? t.site.share.copied : t.site.share.copy}
              </SmallButton>
            )}
          </div>
        </div>
      )}
    </Frame>
  );
}
