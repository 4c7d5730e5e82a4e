import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { Conversation, ConversationInfo } from "../../protocol";
import { useAssistant } from "../context";
import { download, downloadJson } from "../files";
import { formatMoment, siteName } from "../format";
import { countWords } from "../jobs/words";
import { Frame } from "../parts/frame";
import { Empty, Item, SearchBox, SmallButton } from "../parts/items";
import { Alert } from "../parts/problem";
import { useAttempts, useLoaded } from "../ui/use-call";
import { t } from "../words";
import { toExport, toMarkdown } from "./export";

/** How many conversation/list gives at a time. */
const PAGE_SIZE = 50;
const TYPING_PAUSE_MS = 120;

export function HistoryScreen(): JSX.Element {
  const { host, tasks, platform } = useAssistant();
  const empty = platform.embedding ? { ...t.history.empty, text: t.site.historyKept } : t.history.empty;
  const { goHome } = useAssistant().screens;
  const { focusHeading } = useAssistant().focus;
  const { conversationId, resumeConversation, switchConversation } = useAssistant().conversation;
  const [{ query, pages }, setSearch] = useState({ query: "", pages: 1 });
  const search = async (): Promise<ConversationInfo[]> => {
    const asked = Array.from({ length: pages }, (_, page) =>
      host.call("conversation/list", { query: query.trim(), offset: page * PAGE_SIZE }),
    );
    const [lists] = await Promise.all([Promise.all(asked), tasks.load()]);
    return lists.flat();
  };
  const found = useLoaded(`${pages} ${query}`, search, query ? TYPING_PAUSE_MS : 0);
  const { problem, attempt } = useAttempts();

  const item = ({ id, title, origins, updatedAt, job }: ConversationInfo): JSX.Element => {
    const exportAs = (save: (conversation: Conversation) => void) => () =>
      attempt(async () => save(await host.call("conversation/get", { conversation: id })));
    const remove = async (): Promise<void> => {
      await host.call("conversation/delete", { conversation: id });
      if (id === conversationId.value) switchConversation();
      found.reload();
      focusHeading();
    };
    const task = tasks.taskIn(id);
    const state = task ? (task.waiting ? "waiting" : "running") : job && !job.counts && "interrupted";
    return (
      <Item
        key={id}
        title={title}
        detail={[
          formatMoment(updatedAt),
          ...countWords(job?.counts ?? {}),
          ...(origins ?? []).map(siteName),
        ].join(" · ")}
        badge={
          state && (
            <span class={`badge tone-${state === "running" ? "accent" : "warn"}`}>{t.history[state]}</span>
          )
        }
        onOpen={() => attempt(() => resumeConversation(id).then(goHome))}
        onDelete={() => attempt(remove)}
      >
        <SmallButton
          icon="download"
          onClick={exportAs((all) => download(title, "md", "text/markdown", toMarkdown(all)))}
        >
          Markdown
        </SmallButton>
        <SmallButton icon="download" onClick={exportAs((all) => downloadJson(title, "json", toExport(all)))}>
          JSON
        </SmallButton>
      </Item>
    );
  };

  const list = found.value;
  return (
    <Frame title={t.history.title}>
      <SearchBox
        label={t.history.search}
        value={query}
        onSearch={(text) => setSearch({ query: text, pages: 1 })}
      />
      <Alert problem={problem ?? found.problem} />
      <p class="unseen" role="status">
        {query && list && t.history.found(list.length)}
      </p>
      {list?.length === 0 && <Empty icon="clock" {...(query ? t.history.noMatch : empty)} />}
      {!!list?.length && <ul class="list">{list.map(item)}</ul>}
      {list?.length === pages * PAGE_SIZE && (
        <button type="button" class="button" onClick={() => setSearch({ query, pages: pages + 1 })}>
          {t.history.older}
        </button>
      )}
    </Frame>
  );
}
