// A shell with no extension: the assistant in a shadow root, on a client and a platform that the test plays.
import { render } from "preact";
import { Assistant } from "../../assistant/assistant";
import { languageChoice } from "../../assistant/ui/language";
import { ProblemError } from "../../protocol/problem";

const events = new EventTarget();
window.emit = (type, detail) => events.dispatchEvent(new CustomEvent(type, { detail }));

function on(type, listener) {
  const relay = ({ detail }) => listener(detail);
  events.addEventListener(type, relay);
  return () => events.removeEventListener(type, relay);
}

const client = {
  async call(method, params) {
    const { result, problem } = await window.askHost(method, params);
    if (problem) throw new ProblemError(problem);
    return result;
  },
  on,
  onLost: (listener) => on("lost", listener),
};

const platform = {
  logo: "data:image/svg+xml,%3Csvg xmlns='http://www.w3.org/2000/svg'/%3E",
  release: "0.0.0",
  followTabs: (onChange) =>
    on("tabs", ({ active, open }) =>
      onChange({
        active,
        places: new Map(open.map((tab, index) => [tab, { position: index + 1, isInOtherWindow: false }])),
      }),
    ),
  showTab: (tab) => window.askHost("showTab", tab),
  openPage() {},
  recall: async () => window.remembered ?? {},
  remember(now) {
    window.remembered = now;
  },
  chooseLanguage(choice) {
    languageChoice.value = choice;
  },
};

const root = document.querySelector("#assistant").attachShadow({ mode: "open" });

window.mount = (language) => {
  languageChoice.value = language;
  render(null, root);
  render(
    <>
      <link rel="stylesheet" href="/shell.css" />
      <Assistant client={client} platform={platform} />
    </>,
    root,
  );
};
