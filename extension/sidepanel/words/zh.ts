import type { en } from "./en";

export const zh: typeof en = {
  conversation: "对话",
  newConversation: "新对话",
  dismiss: "关闭",
  reconnect: "重新连接",
  working: "正在处理…",
  callers: { agent: "你的请求：", action: "你运行了操作：", recipe: "你运行了配方：" },
  showInPage: (record) => `在页面中标出“${record}”`,
  problems: new Map(),

  welcome: {
    title: "想让这个页面做什么？",
    text: "直接说出你的需求。Plingside 只会使用页面声明过的操作。",
  },
  undeclared: {
    title: "此页面没有声明任何操作",
    text: "Plingside 只通过网站声明的操作工作，因此不会改动此页面。遇到可用的页面时，工具栏图标会变成蓝色。",
  },

  composer: {
    label: "消息",
    placeholder: "说出需求，或输入 / 选择操作",
    send: "发送",
    stop: "停止",
  },

  step: {
    statuses: {
      running: "运行中",
      confirming: "等待确认",
      handoff: "请你操作",
      done: "已完成",
      unchanged: "无变化",
      failed: "失败",
      refused: "已拒绝",
      unknown: "结果未知",
    },
    advice: {
      confirming: "页面正在请你确认，请在页面中回答。",
      handoff: "这一步需要你在页面中亲自完成，之后任务会继续。",
      unchanged: "操作已运行，但页面没有报告任何变化。",
      unknown: "没有收到页面的回应，无法确定操作是否已运行。重试前请先检查页面。",
    },
    evidence: "发生的变化",
    moreChanges: (count) => `另有 ${count} 处变化`,
    result: "返回结果",
  },

  changes: {
    added: (record) => `已添加“${record}”`,
    removed: (record) => `已移除“${record}”`,
    feedback: (message) => `页面提示：“${message}”`,
    scrolled: (region) => `已滚动 ${region}`,
    page: "已跳转到",
    actions: "新增操作",
    control: "已设置",
    state: "状态",
  },

  question: {
    kinds: {
      site: { title: "在此网站使用 Plingside？", yes: "允许此网站", no: "暂不" },
      approval: { title: "要运行此操作吗？", yes: "批准", no: "拒绝" },
      share: { title: "要发送到另一个网站吗？", yes: "批准", no: "拒绝" },
      continue: { title: "要继续吗？", yes: "继续", no: "到此为止" },
    },
    always: "始终允许",
    site: "网站",
    action: "操作",
    record: "记录",
    input: "输入",
    siteMeans: (model) =>
      `Plingside 将读取此网站声明的内容，并按你的要求使用其操作。执行任务时，这些数据会发送给你的模型${model ? `（${model}）` : ""}。你可以随时在设置中撤销。`,
    stepsTaken: (count) => `任务已执行 ${count} 步，尚未完成。`,
    reasons: {
      destructive: () => "页面将此操作标为高风险，因此每次都会询问你。",
      page: () => "页面要求此操作须经你批准。",
      mode: () => "你选择了每次修改前都询问。",
      crossOrigin: (sources) => `此对话含有来自 ${sources} 的数据，而这些输入将发送到另一个网站。`,
    },
    answers: { yes: "已允许", always: "已始终允许", no: "已拒绝", expired: "未回答" },
    answered: (answer, subject) => `${answer}：${subject}`,
  },

  summary: {
    outcomes: { done: "已完成", incomplete: "未全部完成", stopped: "已停止", failed: "失败" },
    changed: (count) => `页面有 ${count} 处修改`,
    unchanged: "页面没有任何变化",
    unsure: "请检查页面",
    steps: (count) => `${count} 步`,
    tokens: (input, output) => `输入 ${input} / 输出 ${output} token`,
    noTokens: "未消耗 token",
  },
};
