// Runs first in the own world of a site that has a pack, before its libraries can take the bare `fetch`.
import { fetchHolder } from "../../../runtime/watch/fetch.ts";

fetchHolder();
