import { type Loaded, useLoaded } from "../../ui/use-call";
import { host } from "../state/host";
import { isAllowed } from "../state/settings";
import { activePages } from "../state/tabs";
import type { DescribedPage } from "./offers";

/** Describes the active tab's allowed pages, while `wanted`. One frame that fails does not hide the rest. */
export function useDescribed(wanted: boolean): Loaded<DescribedPage[]> {
  const allowed = wanted ? activePages.value.filter(({ origin }) => isAllowed(origin)) : [];
  const loaded = useLoaded(allowed.map(({ key, url }) => key + url).join(), async () => {
    const asked = allowed.map(async (page) => {
      const { snapshot } = await host.call("page/describe", { page: page.key });
      return { page, snapshot };
    });
    const described = (await Promise.allSettled(asked)).flatMap((one) => ("value" in one ? [one.value] : []));
    return described.length > 0 ? described : Promise.all(asked);
  });
  return loaded.loading ? { loading: true, reload: loaded.reload } : loaded;
}
