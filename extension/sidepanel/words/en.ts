import type { StepStatus } from "../../../protocol";

const counted = (count: number, noun: string): string =>
  `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;

export const en = {
  conversation: "Conversation",
  newConversation: "New conversation",
  dismiss: "Dismiss",
  reconnect: "Reconnect",
  back: "Back",
  cancel: "Cancel",
  delete: "Delete",
  deleteForGood: "Delete for good?",
  show: "Show",
  run: "Run",
  previous: "Previous",
  next: "Next",
  optionsFor: (title: string) => `Options for ${title}`,
  questionWaiting: "The task is waiting for your answer.",
  leftRunning: "A task is still running in another conversation.",
  fileTooLarge: (name: string, megabytes: number) => ({
    message: `${name} is larger than ${megabytes} MB.`,
    hint: "Split it into smaller files.",
  }),
  working: "Working…",
  callers: { agent: "You asked:", action: "You ran the action:", recipe: "You ran the recipe:" },
  showInPage: (record: string) => `Show “${record}” in the page`,
  /** Translations of the host's problems by code. Its own words are English already. */
  problems: new Map<string, { cause: string; remedy: string }>(),

  welcome: {
    title: "What should this page do?",
    text: "Ask in your own words. Plingside uses only the actions that the page declares.",
    starters: "This page suggests",
    suggest: "See this page’s suggestions",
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
      unknown: "Check the page before you try again.",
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

  noModel: {
    short: "No model",
    title: "No model is set up",
    text: "Asking in your own words needs one, on this computer or from a provider. Without one, type / to run the page’s actions yourself.",
    setUp: "Set up a model",
  },

  actions: {
    title: "Actions",
    loading: "Reading the page’s actions…",
    noMatch: "No action matches. To send this as a message, start it with a space.",
    unavailable: (reason?: string) => (reason ? `Unavailable: ${reason}` : "Unavailable"),
    rows: (count: number) => counted(count, "record"),
    searchRows: "Search records",
    noRows: "No record matches.",
    range: (first: string, last: string, total: string) => `${first}–${last} of ${total}`,
  },

  tabs: {
    label: "Tabs:",
    title: "Tabs for this task",
    help: "A task uses the tab that you send it from, and those that you tick.",
    noOthers: "No other open tab declares actions.",
    none: "No actions here",
    undeclared: "A tab with no actions",
    away: (tab: string) => `The task stays in “${tab}”.`,
  },

  rows: {
    statuses: { done: "Done", skipped: "Skipped", failed: "Failed", check: "To check" },
    line: (line: number) => `Line ${line}`,
    progress: (finished: string, total: string) => `${finished} of ${total} rows`,
    count: (count: string, status: string) => `${count} ${status.toLowerCase()}`,
    showAll: "Show earlier rows",
  },

  history: {
    title: "History",
    search: "Search conversations",
    found: (count: number) => `${counted(count, "conversation")} found`,
    older: "Show older",
    empty: { title: "No conversations yet", text: "They are kept on this computer, until you delete them." },
    noMatch: { title: "Nothing matches", text: "Try fewer or other words." },
  },

  recipes: {
    title: "Recipes",
    about: "A recipe repeats a task with no model and no tokens.",
    empty: { title: "No recipes yet", text: "When a task is done, choose “Save as recipe” under it." },
    import: "Import",
    export: "Export",
    inputs: (count: number) => counted(count, "input"),
    saveAs: "Save as recipe",
    save: "Save recipe",
    name: "Name",
    turnIntoInputs: "Inputs",
    inputsHelp:
      "Tick each value that should change from run to run, and name it. The name is also its CSV column.",
    inputName: (value: string) => `Input name for ${value}`,
    steps: "Steps",
    addedBy: (step: number) => `the one that step ${step} adds`,
    wrongSite: (site: string) => `This recipe runs on ${site}.`,
    open: "Open its page",
    source: "Values",
    sources: { once: { label: "Once" }, csv: { label: "For each CSV row" } },
    csv: "CSV file",
    columns: (names: string[]) => `Its header must name these columns: ${names.join(", ")}`,
    ranBefore: "Rows that ran before",
    finished: {
      skip: { label: "Resume", help: "Skip finished rows, so that no write is repeated." },
      again: { label: "Start over", help: "Run every row again." },
    },
    wait: "Wait for the running task to end, or stop it.",
    resume: "Resume",
    report: "Download report",
  },

  settings: {
    title: "Settings",
    language: "Language",
    browserLanguage: "Same as the browser",
    shortcut: "Shortcut that opens the panel",
    noShortcut: "None",
    changeShortcut: "Change",
  },

  sites: {
    title: "Sites and permissions",
    count: (count: number) => `${counted(count, "site")} allowed`,
    everywhere: "On every site",
    modes: {
      standard: {
        label: "Ask when it matters",
        help: "Before destructive actions, and where the page wants it.",
      },
      ask: { label: "Ask before every change", help: "Reading needs no approval." },
      readOnly: { label: "Read only", help: "Plingside answers questions and changes nothing." },
    },
    allowed: "Allowed sites",
    none: "None yet. Plingside asks the first time you use it on a site.",
    modeOf: (origin: string) => `Mode for ${origin}`,
    stricter: (mode: string) => `“${mode}” is set for every site, and the stricter mode applies.`,
    always: "Runs without asking",
    revoke: "Revoke",
    revokeOne: (what: string) => `Revoke ${what}`,
  },

  model: {
    title: "Model",
    settings: "Model settings",
    inUse: (model: string) => `Using ${model}`,
    overridden:
      "The browser’s environment chose this model, so one that you save here is not used while that is set.",
    savedUnused: "Saved. The environment’s model stays in use in this browser.",
    keySources: {
      environment: "The key comes from the environment.",
      command: "The key comes from a command.",
      keychain: "The key is in the system keychain.",
      file: "The key is in a file that only you can read.",
    },
    connect: "Connect to a provider",
    provider: "Provider",
    chooseProvider: "Choose a provider…",
    local: "On this computer",
    remote: "Online",
    address: "Address",
    key: "API key",
    optional: "optional",
    keyKept: "Leave empty to keep the current key",
    keyHelp: "Kept outside the browser, and sent only to this address.",
    model: "Model",
    modelName: "Model name",
    chooseModel: (count: number) => `Choose from ${counted(count, "model")}…`,
    another: "Type another name…",
    listing: "Listing models…",
    unlisted: "This provider lists no models. Type the name.",
    listAgain: "List again",
    test: "Test connection",
    save: "Save",
    works: (time: string) => `It works. The model called a tool in ${time}.`,
    noTools: "The model answered, but did not call the test’s tool. It may not be able to act on pages.",
    configPath: "Settings file:",
  },

  local: {
    title: "Or run a model on this computer",
    none: "Install Ollama or llama.cpp, and Plingside can fetch and start a small model for you here.",
    offer: (engine: string, size?: string) =>
      `Runs with ${engine}${size ? `, after a download of about ${size}` : ""}. Page data stays on this computer.`,
    start: "Download and start",
    stages: { downloading: "Downloading…", starting: "Starting…" },
    amount: (completed: string, total: string) => `${completed} of ${total}`,
  },
};
