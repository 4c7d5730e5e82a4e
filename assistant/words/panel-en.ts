import { counted } from "./counted";

export const panelEn = {
  damage: {
    startAfresh: "Start a new database",
    warning: "The new one has no history, permissions or recipes. Your model and keys stay.",
    kept: "A new database was started. The damaged one is kept as",
  },

  packs: {
    title: "Site packs",
    detail: "Actions for sites that declare none",
    teach: "Teach Plingside this site",
    teachMore: "Teach this page too",
    inUse: (name: string) =>
      `This page’s actions come from the pack “${name}”. Ask for something, or type / to pick one.`,
    trying: "You are trying a pack that is not saved yet.",
  },

  attaching: {
    title: "This page is built with Pling",
    text: "It declares actions for its own assistant, but the site has not opened itself to outside agents.",
    screen: "Connect to a site",
    nothing: "This tab has no page that needs connecting.",
    skipped: "Extra checks in the site’s own assistant will not apply.",
    kept: "Only declared actions run, and every change asks you first.",
    connect: "Connect to this site",
    connecting: "Connecting…",
    connected: "Connected.",
    attachedLine: "Connected without the site’s own checks.",
    disconnect: "Disconnect",
    disconnectFrom: (origin: string) => `Disconnect from ${origin}`,
    optedOut: "This site has opted out, so Plingside will not connect to it.",
    unreachable: "Plingside cannot reach this page’s Pling instance.",
    unknownShape: "This page uses a version of Pling that Plingside does not know.",
    bridge: "The site’s developer can open it to agents with the bridge:",
  },

  noModel: {
    short: "No model",
    title: "No model is set up",
    text: "Asking in your own words needs one, on this computer or from a provider. Without one, type / to run the page’s actions yourself.",
    setUp: "Set up a model",
  },

  tabs: {
    label: "Tabs:",
    title: "Tabs for this task",
    help: "A task uses the tab that you send it from, and those that you tick.",
    noOthers: "No other open tab declares actions.",
    none: "No actions here",
    away: (tab: string) => `The task stays in “${tab}”.`,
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
    csv: "CSV file or Excel workbook",
    columns: (names: string[]) => `Its header must name these columns: ${names.join(", ")}`,
    ranBefore: "Rows that ran before",
    finished: {
      skip: { label: "Resume", help: "Skip finished rows, so that no write is repeated." },
      again: { label: "Start over", help: "Run every row again." },
    },
    wait: "Wait for the running task to end, or stop it.",
    opening: "Open its address",
    openings: {
      never: { label: "No", help: "Use the page as it is." },
      run: { label: "At the start", help: "And again after a row that leaves something open." },
      row: { label: "For each row", help: "For a task that ends on another page." },
    },
    dryRun: { label: "Dry run", help: "List what would happen to each row, and change nothing." },
    rename: "Name for the imported recipe",
    saveRenamed: "Save",
  },

  settings: {
    title: "Settings",
    language: "Language",
    browserLanguage: "Same as the browser",
    shortcut: "Shortcut that opens the panel",
    noShortcut: "None",
    changeShortcut: "Change",
  },

  policy: {
    blockedSite: { title: "This site is blocked", text: "Plingside does not read or use this page." },
    detail: "See the rules that apply",
    about: "Your administrator set these rules. Where two differ, the stricter applies.",
    alsoApplies: "Your organisation's rules apply as well.",
  },

  inspector: { title: "Inspector", detail: "For site developers: what an agent sees in this tab" },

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
    cancelTest: "Cancel test",
    save: "Save",
    works: (time: string) => `It works. The model called a tool in ${time}.`,
    noTools: "The model answered, but did not call the test’s tool. It may not be able to act on pages.",
    configPath: "Settings file:",
  },

  sharing: {
    off: "Off",
    on: (tabs: number, clients: number) => `${counted(tabs, "tab")} shared, ${clients} connected`,
    enable: "Let other agents connect",
    opens:
      "Opens a local socket that only programs running as you can use, and no network port. An agent can then read the tabs that you share and run their actions. Approvals still come to you, here.",
    tabs: "Tabs",
    tabsHelp: "Sharing a tab allows its site. What an agent reads there goes to that agent’s own model.",
    noTabs: "No open tab declares actions.",
    share: "Share",
    paused: "Paused while the tab shows another page.",
    clients: "Connected",
    clientsHelp: "Each agent chooses its own name.",
    noClients: "No agent is connected.",
    activity: "Activity",
    disconnect: "Disconnect",
    setUp: "Set up an agent",
    setUpHelp: "Add this to its MCP settings.",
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

  undeclared: {
    text: "Plingside works only through actions that a site declares, so it leaves this page alone. You can declare some for it yourself, in a site pack.",
  },

  welcome: {
    text: "Ask in your own words. Plingside uses only the actions that the page declares.",
    suggest: "See this page’s suggestions",
  },
};
