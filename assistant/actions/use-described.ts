import { useAssistant } from "../context";
import { type Loaded, useLoaded } from "../ui/use-call";
import type { DescribedPage } from "./offers";

/** Describes the active tab's allowed pages, while `wanted`. One frame that fails does not hide the rest. */
export function useDescribed(wanted: boolean): Loaded<DescribedPage[]> {
  const { host } = useAssistant();
  const { activePages } = useAssistant().tabs;
  const { isAllowed, managed } = useAssistant().settings;
  const allowed = wanted ? activePages.value.filter(isAllowed) : [];
  const loaded = useLoaded(
    JSON.stringify([allowed.map(({ key, url }) => key + url), managed.value]),
    async () => {
      const asked = allowed.map(async (page) => {
        const { snapshot, withheld } = await host.call("page/describe", { page: page.key });
        return { page, snapshot, withheld };
      });
      const described = (await Promise.allSettled(asked)).flatMap((one) =>
        "value" in one ? [one.value] : [],
      );
      return described.length > 0 ? described : Promise.all(asked);
    },
  );
  return loaded.loading ? { loading: true, reload: loaded.reload } : loaded;
}
