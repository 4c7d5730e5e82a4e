import browser from "./messages/browser.zh-CN.json";
import host from "./messages/host.zh-CN.json";
import { zh } from "./zh";

export const chinese = { words: zh, catalogs: [host, browser] };
