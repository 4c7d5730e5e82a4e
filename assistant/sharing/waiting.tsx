import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { Client } from "../../protocol";
import { useAssistant } from "../context";
import { PendingQuestion } from "../conversation/question-card";
import { StepCard } from "../conversation/step-card";
import { visible } from "../ui/values";
import { t } from "../words";

// A client chooses when its card appears, which may be under a click that was meant for something else.
const UNANSWERABLE_MS = 600;

function Waiting({ client: { name, conversation, waiting } }: { client: Client }): JSX.Element {
  const { waitingClients } = useAssistant().sharing;
  const [early, setEarly] = useState(true);
  useEffect(() => {
    const timer = setTimeout(() => setEarly(false), UNANSWERABLE_MS);
    return () => clearTimeout(timer);
  }, []);
  const others = waitingClients.value.length - 1;
  return (
    <div class="stack tight" data-client-waiting>
      <p class="row">
        <span class="badge tone-warn">{t.sharing.otherAgent}</span>{" "}
        <strong class="clip">{visible(name)}</strong>
      </p>
      {waiting?.step && <StepCard step={waiting.step} showSite />}
      {waiting?.question && (
        <>
          <PendingQuestion
            conversation={conversation}
            seq={waiting.seq}
            question={waiting.question}
            disabled={early}
          />
          <p class="note">{t.sharing.expires}</p>
        </>
      )}
      {others > 0 && <p class="note">{t.sharing.moreWaiting(others)}</p>}
    </div>
  );
}

/** What an MCP client waits for, above every screen and one at a time. */
export function ClientWaiting(): JSX.Element {
  const { waitingClients } = useAssistant().sharing;
  const [client] = waitingClients.value;
  return (
    <aside class="client-waiting" aria-live="assertive" aria-label={t.sharing.title}>
      {client && <Waiting key={`${client.conversation} ${client.waiting?.seq}`} client={client} />}
    </aside>
  );
}
