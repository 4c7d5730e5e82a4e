import { PanelState } from "../../../assistant/panel/state";
import { connect } from "../../common/client";
import { extensionPlatform } from "../../common/platform";

/** What the assistant's own cards and forms need. It is never started: the inspector follows its tab by itself. */
export const assistant = new PanelState(connect(), extensionPlatform(-1));

export const { host } = assistant;
