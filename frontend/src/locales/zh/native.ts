export const native = {
  about: {
    open: "关于与快捷键",
    version: "版本 {{version}}",
    palette: "搜索操作、服务器和工具",
    run: "运行",
    filter: "跳到筛选框",
    screens: "切换页面（从概览到历史）",
  },
  news: {
    state: "{{name}}：{{state}}",
    changed: "{{count, number}} 个服务器的状态有变化",
    down: "{{count, number}} 个服务器已断开",
    why: "原因见 MCP Desk 中的服务器日志。",
  },
} as const;
