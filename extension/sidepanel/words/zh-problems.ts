const RETRY = "请稍后重新发送。";
const UPDATE = "请更新 plingside 程序，运行 `plingside install`，然后重新加载扩展。";
const CHECK_PAGE = "请查看页面，确认发生了什么。";
const RELOAD = "请刷新页面后重试。如果问题依旧，请告知网站的开发者。";

const byCode: Record<string, [cause: string, remedy: string]> = {
  host_missing: [
    "尚未为此浏览器安装 Plingside 本机程序。",
    "请在终端运行 `plingside install`，然后重新发送。",
  ],
  host_forbidden: [
    "浏览器不允许此扩展启动 Plingside 本机程序。",
    "请运行 `plingside doctor` 查看原因，或请管理员允许 plingside.host。",
  ],
  host_exited: [
    "Plingside 本机程序已停止。",
    "重新连接或再次发送消息即可重启。如果反复停止，请运行 `plingside doctor`。",
  ],
  host_version: ["扩展与本机程序的版本不兼容。", UPDATE],
  unknown_method: ["本机程序不支持此功能。", UPDATE],
  extension_outdated: ["此扩展的版本过旧。", UPDATE],
  store_newer: ["数据由更新版本的 Plingside 写入。", UPDATE],
  not_recorded: [
    "这一步已发送到页面，但未能记录。",
    "不要因此重做这一步。请检查磁盘空间，并运行 plingside audit verify。",
  ],
  store_failed: ["Plingside 无法保存数据。", "请检查磁盘是否还有空间。"],
  policy_refused: ["你的组织的策略不允许此操作。", "如有需要，请联系管理员。"],
  policy_invalid: ["策略有误，所有操作均已停止。", "请联系管理员修正策略。"],
  policy_pending: ["浏览器尚未提供托管策略。", RETRY],
  usage: ["设置或输入有误。", "请按下面的说明修改后重试。"],

  busy: ["此对话中已有任务在运行。", "请等待它结束，或先停止它。"],
  interrupted: ["任务被中断了。", CHECK_PAGE],
  not_asking: ["这个问题已不再等待回答。", "请重新发送请求。"],
  not_running: ["此任务已不在这里运行。", "如果它在另一个浏览器中运行，请使用那里的面板。"],
  repeating: ["模型在重复同一个步骤，任务已结束。", "请检查页面。若要继续，请换一种说法或选择更强的模型。"],
  step_budget: ["任务达到步数上限，已结束。", "再发送一条消息即可继续。"],

  no_page: ["没有可操作的页面。", "请切换到声明了操作的页面，或添加它所在的标签页。"],
  site_not_allowed: ["你尚未允许此网站。", "请重新发送，并在询问时允许此网站。"],
  page_gone: ["页面在回应之前已关闭或跳转。", CHECK_PAGE],
  page_timeout: ["页面没有及时回应。", "请关闭页面上的对话框，或刷新页面。"],
  page_failed: ["页面无法描述自身。", RELOAD],
  page_invalid_request: ["页面拒绝了请求。", RELOAD],
  page_too_large: ["页面的回应太大。", RELOAD],

  no_model: ["尚未设置模型。", "请先设置模型，或输入 / 直接运行页面的操作。"],
  model_unreachable: ["无法连接模型服务。", "请启动模型服务，或在模型设置中检查地址。"],
  model_auth: ["缺少密钥，或密钥未被接受。", "请在模型设置中输入有效的密钥。"],
  model_quota: ["账户的额度已用完。", "请到服务商处充值，或选择其他模型。"],
  model_rate_limited: ["请求过于频繁，服务商已限流。", RETRY],
  model_not_found: ["找不到此模型。", "请在模型设置中检查模型名称和地址。"],
  model_context: ["对话超出了模型的上下文长度。", "请开始新对话，或选择上下文更长的模型。"],
  model_no_tools: ["此模型不支持工具调用。", "请选择支持工具调用的模型。"],
  model_redirected: ["模型服务把请求重定向到了别处。", "请在模型设置中填写最终地址。"],
  model_unavailable: ["模型服务暂时不可用。", RETRY],
  model_refused: ["模型服务拒绝了请求。", "请根据下面的说明检查模型设置。"],
  model_stalled: [
    "模型长时间没有回应。",
    "请重新发送。如果模型较慢，可调大 config.toml 中的 stall_seconds。",
  ],
  model_cut_short: ["模型的回复被截断了。", "请重新发送，或一次少提一些要求。"],
  model_filtered: ["回复被服务商的内容过滤拦截了。", "请换一种说法，或选择其他模型。"],
  model_bad_reply: ["无法理解模型服务的回应。", "请检查地址。代理服务器也可能需要你先登录。"],
  model_silent: ["模型给出了空回复。", "请重新发送，或选择其他模型。"],
  key_unavailable: ["无法读取或保存密钥。", "请按下面的说明处理，然后重新输入密钥。"],
  key_command: ["获取密钥的命令失败了。", "请在终端运行 config.toml 中的 key_command，它应当只输出令牌。"],
  local_missing: ["缺少本机模型或运行它的程序。", "请在模型设置中重新下载本机模型。"],
  local_download: ["模型下载失败。", "请检查网络和磁盘空间后重试。"],
  local_start: ["本机模型无法启动。", "请按下面的说明处理后重试。"],

  recipe_mismatch: ["页面与配方不符，已停止。", "请把页面恢复到保存配方时的状态，或重新保存配方。"],
  recipe_exists: ["已有同名的配方。", "请换一个名称，或先删除那个配方。"],
};

export const problems = new Map(
  Object.entries(byCode).map(([code, [cause, remedy]]) => [code, { cause, remedy }]),
);
