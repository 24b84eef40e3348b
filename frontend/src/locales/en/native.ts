export const native = {
  about: {
    open: "About and shortcuts",
    version: "Version {{version}}",
    palette: "Search actions, servers and tools",
    run: "Run",
    filter: "Jump to the filter",
    screens: "Go to a screen, from Overview to History",
  },
  news: {
    state: "{{name}}: {{state}}",
    changed: "{{count, number}} servers changed their state",
    down: "{{count, number}} servers went down",
    why: "Its Server log in MCP Desk says why.",
  },
} as const;
