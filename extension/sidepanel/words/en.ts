import type { StepStatus } from "../../../protocol";

const counted = (count: number, noun: string): string =>
  `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;

export const en = {
  conversation: "Conversation",
  newConversation: "New conversation",
  dismiss: "Dismiss",
  reconnect: "Reconnect",
  working: "Working…",
  callers: { agent: "You asked:", action: "You ran the action:", recipe: "You ran the recipe:" },
  showInPage: (record: string) => `Show “${record}” in the page`,
  /** Translations of the host's problems by code. Its own words are English already. */
  problems: new Map<string, { cause: string; remedy: string }>(),

  welcome: {
    title: "What should this page do?",
    text: "Ask in your own words. Plingside uses only the actions that the page declares.",
  },
  undeclared: {
    title: "This page declares no actions",
    text: "Plingside works only through actions that a site declares, so it leaves this page alone. Its toolbar icon turns blue on pages that have some.",
  },

  composer: {
    label: "Message",
    placeholder: "Ask, or type / for actions",
    send: "Send",
    stop: "Stop",
  },

  step: {
    statuses: {
      running: "Running",
      confirming: "Waiting",
      handoff: "Your turn",
      done: "Done",
      unchanged: "No change",
      failed: "Failed",
      refused: "Refused",
      unknown: "Unknown",
    },
    advice: {
      confirming: "The page is asking you to confirm. Answer it there.",
      handoff: "Do this step yourself, in the page. The task then goes on.",
      unchanged: "It ran, and the page reported no change.",
      unknown: "The answer was lost, so this may or may not have run. Check the page before you try again.",
    } as Partial<Record<StepStatus, string>>,
    evidence: "What changed",
    moreChanges: (count: number) => `and ${counted(count, "more change")}`,
    result: "Result",
  },

  changes: {
    added: (record: string) => `Added “${record}”`,
    removed: (record: string) => `Removed “${record}”`,
    feedback: (message: string) => `The page says “${message}”`,
    scrolled: (region: string) => `Scrolled ${region}`,
    page: "Went to",
    actions: "New actions",
    control: "Set",
    state: "State",
  },

  question: {
    kinds: {
      site: { title: "Use Plingside on this site?", yes: "Allow this site", no: "Not now" },
      approval: { title: "Run this action?", yes: "Approve", no: "Refuse" },
      share: { title: "Send this to another site?", yes: "Approve", no: "Refuse" },
      continue: { title: "Keep going?", yes: "Keep going", no: "End here" },
    },
    always: "Always allow",
    site: "Site",
    action: "Action",
    record: "Record",
    input: "Input",
    siteMeans: (model?: string) =>
      `Plingside will read what this site declares and use its actions when you ask. A task sends that data to your model${model ? ` at ${model}` : ""}. You can revoke this in Settings.`,
    stepsTaken: (count: number) => `The task has taken ${counted(count, "step")} and is not finished.`,
    reasons: {
      destructive: () => "The page marks this action as destructive, so you are asked every time.",
      page: () => "The page wants your approval for this action.",
      mode: () => "You chose to be asked before every change.",
      crossOrigin: (sources: string) =>
        `This conversation holds data from ${sources}. This input goes to a different site.`,
    },
    answers: { yes: "Allowed", always: "Always allowed", no: "Refused", expired: "Not answered" },
    answered: (answer: string, subject: string) => `${answer}: ${subject}`,
  },

  summary: {
    outcomes: { done: "Done", incomplete: "Not finished", stopped: "Stopped", failed: "Failed" },
    changed: (count: number) => `${counted(count, "change")} on the page`,
    unchanged: "Nothing on the page changed",
    unsure: "Check the page",
    steps: (count: number) => counted(count, "step"),
    tokens: (input: string, output: string) => `${input} tokens in, ${output} out`,
    noTokens: "no tokens",
  },
};
